#include "lattice/stability.hpp"

#include <cmath>
#include <deque>
#include <utility>

namespace closura {
namespace {

// 2^-exponent, or 0 where that is too small for a normal double.
double half_to_the(Index exponent) {
  return exponent < 1023 ? std::bit_cast<double>(Word{1023 - exponent} << 52) : 0;
}

// The chance that a random subset misses some gap altogether, by inclusion and exclusion: the sum,
// over each gap, of the chance to miss that one and no earlier one. Groups of gaps that share no
// object are independent, and terms too small to change a double are skipped. Where many gaps each
// hold most objects, as in a wide and sparse table, the sum goes over the objects instead.
class MissCounter {
 public:
  MissCounter(std::size_t width, const RunControl& control) : width_(width), pacer_(control) {}

  struct Gap {
    const Word* objects;
    Index size;
  };

  // The chance times 2^exponent, where no gap is smaller than `exponent`. Gaps of more than
  // `largest` objects are negligible.
  double scaled_chance(std::vector<Gap>& gaps, Index exponent, Index largest, std::size_t depth) {
    if (levels_.size() == depth) levels_.emplace_back();
    if (are_crowded(gaps, levels_[depth].objects)) {
      return scaled_chance_by_objects(gaps, exponent, largest, depth);
    }
    keep_minimal(gaps);
    double total = 0;
    for (std::span<Gap> rest = gaps; !rest.empty();) {
      const std::span<Gap> group = rest.first(gather_group(rest, levels_[depth].objects));
      rest = rest.subspan(group.size());
      double chance = 0;
      for (std::size_t i = 0; i < group.size(); ++i) {
        chance += half_to_the(group[i].size - exponent) *
                  (1 - chance_given_miss(group.first(i), group[i], largest - group[i].size, depth));
      }
      total += chance * (1 - total * half_to_the(exponent));
    }
    return total;
  }

 private:
  struct Level {
    std::vector<Word> objects;
    std::vector<Word> words;
    std::vector<Gap> gaps;
  };

  // Whether any one object would settle most of many gaps. If so, it leaves their union.
  bool are_crowded(std::span<const Gap> gaps, std::vector<Word>& objects) const {
    constexpr std::size_t kManyGaps = 8;
    if (gaps.size() < kManyGaps) return false;
    objects.assign(width_, 0);
    std::size_t cells = 0;
    for (const Gap gap : gaps) {
      row_of(gap).add_to(objects.data());
      cells += gap.size;
    }
    const std::size_t count = count_bits(objects);
    return count <= kManyGaps * gaps.size() && 3 * cells > 2 * count * gaps.size();
  }

  // The sum, over each object, of the chance that it is the subset's first, and that the later ones
  // miss a gap which lacks it.
  double scaled_chance_by_objects(std::span<const Gap> gaps, Index exponent, Index largest,
                                  std::size_t depth) {
    Level& level = levels_[depth];
    level.words.resize(gaps.size() * width_);
    Word* const later = level.objects.data();
    Index settled = 0;
    double total = 0;
    for_each_bit(level.objects, [&](Index object) {
      later[object / 64] &= ~bit(object);
      ++settled;
      pacer_.tick(gaps.size());
      level.gaps.clear();
      for (const Gap gap : gaps) {
        if (test_bit(gap.objects, object)) continue;
        Word* const rest = level.words.data() + level.gaps.size() * width_;
        for (std::size_t w = 0; w < width_; ++w) rest[w] = gap.objects[w] & later[w];
        const Index size = count_bits({rest, width_});
        if (settled + size <= largest) level.gaps.push_back({rest, size});
      }
      if (level.gaps.empty()) return;
      const Index least = std::ranges::min(level.gaps, {}, &Gap::size).size;
      const bool is_plain = least == 0 || level.gaps.size() == 1;
      total += half_to_the(settled + least - exponent) *
               (is_plain ? 1 : scaled_chance(level.gaps, least, largest - settled, depth + 1));
    });
    return total + half_to_the(settled - exponent);  // The subset has none of them.
  }

  double chance_given_miss(std::span<const Gap> earlier, Gap missed, Index largest,
                           std::size_t depth) {
    Level& level = levels_[depth];
    level.words.resize(earlier.size() * width_);
    level.gaps.clear();
    pacer_.tick(level.words.size() + 1);
    for (const Gap gap : earlier) {
      Word* const rest = level.words.data() + level.gaps.size() * width_;
      for (std::size_t w = 0; w < width_; ++w) rest[w] = gap.objects[w] & ~missed.objects[w];
      const Index size = count_bits({rest, width_});
      if (size <= largest) level.gaps.push_back({rest, size});
    }
    if (level.gaps.size() <= 1) return level.gaps.empty() ? 0 : half_to_the(level.gaps[0].size);
    return scaled_chance(level.gaps, 0, largest, depth + 1);
  }

  // Leaves the smallest first.
  void keep_minimal(std::vector<Gap>& gaps) {
    std::ranges::sort(gaps, {}, [](Gap gap) { return std::pair(gap.size, gap.objects); });
    std::size_t count = 0;
    for (const Gap gap : gaps) {
      pacer_.tick(count);
      const bool is_minimal = std::ranges::none_of(std::span(gaps).first(count), [&](Gap smaller) {
        return row_of(smaller).is_subset_of(row_of(gap));
      });
      if (is_minimal) gaps[count++] = gap;
    }
    gaps.resize(count);
  }

  // Moves to the front the gaps that shared objects link to the first, and counts them.
  std::size_t gather_group(std::span<Gap> gaps, std::vector<Word>& objects) const {
    objects.assign(gaps[0].objects, gaps[0].objects + width_);
    std::size_t count = 1;
    for (std::size_t before = 0; before != count;) {
      before = count;
      for (std::size_t i = count; i < gaps.size(); ++i) {
        Word shared = 0;
        for (std::size_t w = 0; w < width_; ++w) shared |= objects[w] & gaps[i].objects[w];
        if (shared == 0) continue;
        row_of(gaps[i]).add_to(objects.data());
        std::swap(gaps[count++], gaps[i]);
      }
    }
    return count;
  }

  Row row_of(Gap gap) const { return Row(std::span(gap.objects, width_)); }

  const std::size_t width_;
  Pacer pacer_;
  std::deque<Level> levels_;
};

// A canonical step of Close-by-One: to a concept whose first new attribute has this rank.
struct StabilityStep {
  Index rank;
  ConceptId to;
  // The share of the subsets of the extent, not empty, that no step up to this one accounts for.
  double share_left;
};

}  // namespace

Stability stability_from_loss(double scaled, Index exponent) {
  return {1 - scaled * half_to_the(exponent), exponent - std::log2(scaled)};
}

Stability stability_from_gaps(std::span<const Word> gaps, std::size_t width,
                              const RunControl& control) {
  std::vector<MissCounter::Gap> list;
  for (std::size_t start = 0; start < gaps.size(); start += width) {
    list.push_back({&gaps[start], static_cast<Index>(count_bits(gaps.subspan(start, width)))});
  }
  const Index least = std::ranges::min(list, {}, &MissCounter::Gap::size).size;
  const Index largest = least + kNegligibleObjects;

  return stability_from_loss(MissCounter(width, control).scaled_chance(list, least, largest, 0),
                             least);
}

// A subset of an extent that loses the intent gains some first attribute, and so belongs to just
// one canonical step. There it is one of the subsets that the target's earlier steps leave. The
// steps of a concept are found among its edges and its lower neighbours' steps.
std::vector<Stability> stabilities_from_covers(const Lattice& lattice, const RunControl& control) {
  const Index count = lattice.size();
  const BinaryMatrix& intents = lattice.parts().intents;
  // With the commonest attributes first, few steps are not edges.
  const Indices order = by_falling_count(lattice.context().supports());
  Indices ranks(order.size());
  for (Index rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;

  control.check_room_for(24 * std::size_t{count} + sizeof(StabilityStep) * lattice.edge_count());
  std::vector<Stability> result(count, {1, INFINITY});
  Buffer<StabilityStep> steps;
  steps.reserve(2 * lattice.edge_count());
  Buffer<std::size_t> ends(std::size_t{count} + 1, 0);  // Those of c start at ends[c + 1].
  const auto steps_of = [&](ConceptId id) {
    return std::span(steps.data() + ends[id + 1], steps.data() + ends[id]);
  };
  Indices targets(order.size(), count);
  Indices found;
  const auto offer = [&](Index rank, ConceptId to) {
    if (targets[rank] == count) found.push_back(rank);
    targets[rank] = std::min(targets[rank], to);
  };
  Pacer pacer(control);
  for (ConceptId id = count; id-- > 0;) {
    const Index support = lattice.support(id);
    Index least_gap = support;
    found.clear();
    for (const ConceptId lower : lattice.lower_neighbours(id)) {
      if (lattice.support(lower) == 0) continue;
      least_gap = std::min(least_gap, support - lattice.support(lower));
      Index first = order.size();
      intents.row(lower).for_each_beyond(intents.row(id),
                                         [&](Index a) { first = std::min(first, ranks[a]); });
      offer(first, lower);
      for (const StabilityStep& step : steps_of(lower)) {
        if (step.rank >= first) break;
        offer(step.rank, step.to);
      }
    }
    pacer.tick(1 + found.size() * lattice.lower_neighbours(id).size());
    std::ranges::sort(found);
    double loss = half_to_the(support - least_gap);  // The empty subset.
    for (const Index rank : found) {
      const ConceptId to = std::exchange(targets[rank], count);
      double share = 1 - half_to_the(lattice.support(to));
      for (const StabilityStep& step : steps_of(to)) {
        if (step.rank >= rank) break;
        share = step.share_left;
      }
      loss += share * half_to_the(support - lattice.support(to) - least_gap);
      steps.push_back({rank, to, 1 - loss * half_to_the(least_gap)});
    }
    ends[id] = steps.size();
    if (intents.row(id).size() != order.size()) result[id] = stability_from_loss(loss, least_gap);
  }
  return result;
}

}  // namespace closura
