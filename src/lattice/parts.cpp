#include "lattice/parts.hpp"

#include <array>
#include <numeric>

#include "bits/radix_sort.hpp"
#include "bits/row_order.hpp"
#include "closura/run/parallel.hpp"

namespace closura {
namespace {

constexpr std::size_t kConceptsWorthThreads = 1 << 13;

// Each concept's present number, in the order wanted.
Buffer<Keyed> sorted_concepts(const Lattice::Parts& parts, const RunControl& control) {
  const Index count = parts.supports.size();
  const Index most = count == 0 ? 0 : *std::ranges::max_element(parts.supports);
  Indices ends(std::size_t{most} + 1);
  for (const Index support : parts.supports) ++ends[most - support];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), Index{0});
  Buffer<Keyed> entries(count);
  for (ConceptId id = 0; id < count; ++id) {
    entries[ends[most - parts.supports[id]]++] = {leading_key(parts.intents.row(id)), id};
  }
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  RunControl sorting = control;
  if (count < kConceptsWorthThreads) sorting.threads = 1;
  parallel_for(sorting, ends.size(), [&](std::size_t item, unsigned) {
    const Index begin = item == 0 ? 0 : ends[item - 1];
    radix_sort(std::span(entries).subspan(begin, ends[item] - begin),
               [&](ConceptId left, ConceptId right) {
                 return row_precedes(parts.intents.row(left), parts.intents.row(right));
               });
  });
  return entries;
}

// Counting ranks spares a short list every branch.
void write_ascending(std::span<const Word> ids, ConceptId* result) {
  constexpr std::size_t kShort = 16;
  if (ids.size() > kShort) return std::sort(result, std::ranges::copy(ids, result).out);
  std::array<int, kShort> padded{};
  std::array<int, kShort> ranks{};
  std::ranges::copy(ids, padded.begin());
  for (const int id : ids) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kShort; ++i) ranks[i] += id < padded[i];
  }
  for (std::size_t i = 0; i < ids.size(); ++i) result[ranks[i]] = padded[i];
}

}  // namespace

Buffer<ConceptId> renumber_concepts(Lattice::Parts& parts, std::span<const Index> lower_counts,
                                    const RunControl& control) {
  const Index count = parts.supports.size();
  const BinaryMatrix& intents = parts.intents;
  const std::size_t intent_bytes =
      intents.is_packed() ? words_for(intents.column_count()) * count * 8 : 4 * intents.count();
  control.check_room_for(36 * std::size_t{count} + intent_bytes);

  Buffer<ConceptId> old_ids(count);
  std::ranges::transform(sorted_concepts(parts, control), old_ids.begin(), &Keyed::item);
  Buffer<ConceptId> new_ids(count);
  Buffer<Index> supports(count);
  Buffer<std::size_t>& starts = parts.lower_starts;
  starts.resize(std::size_t{count} + 1);
  parallel_ranges(control, count, kLongRange, [&](ConceptId begin, ConceptId end, unsigned) {
    for (ConceptId id = begin; id < end; ++id) {
      const ConceptId old = old_ids[id];
      new_ids[old] = id;
      supports[id] = parts.supports[old];
      starts[id + 1] = lower_counts[old];
    }
  });
  starts[0] = 0;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  parts.supports = std::move(supports);
  parts.intents = intents.select_rows(old_ids);
  return new_ids;
}

void place_edges(std::span<const ConceptId> ids, std::span<const Index> lower_counts,
                 const Word* lowers, Lattice::Parts& parts) {
  constexpr std::size_t kLookAhead = 8;
  const auto place_of = [&](std::size_t i) {
    return parts.lower.data() + parts.lower_starts[ids[i]];
  };
  for (std::size_t i = 0; i < ids.size(); lowers += lower_counts[i++]) {
    if (i + 2 * kLookAhead < ids.size()) {
      __builtin_prefetch(&parts.lower_starts[ids[i + 2 * kLookAhead]]);
      __builtin_prefetch(place_of(i + kLookAhead), 1);
    }
    write_ascending({lowers, lower_counts[i]}, place_of(i));
  }
}

void renumber(Lattice::Parts& parts, const RunControl& control) {
  Buffer<Index> lower_counts(parts.supports.size());
  std::transform(parts.lower_starts.begin() + 1, parts.lower_starts.end(),
                 parts.lower_starts.begin(), lower_counts.begin(), std::minus());
  const Buffer<ConceptId> ids = renumber_concepts(parts, lower_counts, control);
  control.check_room_for(sizeof(Word) * parts.lower.size());
  Buffer<Word> lowers(parts.lower.size());
  std::ranges::transform(parts.lower, lowers.begin(), [&](ConceptId old) { return ids[old]; });
  place_edges(ids, lower_counts, lowers.data(), parts);
}

Lattice::Parts slice(const Lattice::Parts& parts, Index least, Index most) {
  const auto count_if = [&](auto test) -> ConceptId {
    return std::ranges::count_if(parts.supports, test);
  };
  const ConceptId begin = count_if([&](Index support) { return support > most; });
  const ConceptId end = count_if([&](Index support) { return support >= least; });
  Lattice::Parts kept{.min_support = std::max(least, parts.min_support),
                      .max_support = std::min(most, parts.max_support),
                      .is_aoc_poset = parts.is_aoc_poset,
                      .lower_starts = {0}};
  BinaryMatrix::Builder intents(parts.intents.column_count());
  for (ConceptId id = begin; id < end; ++id) {
    intents.add_row(parts.intents.row(id));
    kept.supports.push_back(parts.supports[id]);
    for (std::size_t i = parts.lower_starts[id]; i < parts.lower_starts[id + 1]; ++i) {
      if (parts.lower[i] < end) kept.lower.push_back(parts.lower[i] - begin);
    }
    kept.lower_starts.push_back(kept.lower.size());
  }
  kept.intents = std::move(intents).finish();
  return kept;
}

Indices concepts_of_rows(const Lattice& lattice) {
  BinaryMatrix::Builder both(lattice.context().attribute_count());
  both.add_rows(lattice.parts().intents);
  both.add_rows(lattice.context().rows());
  const Indices groups = find_distinct_rows(std::move(both).finish()).group_of_row;
  return {groups.begin() + lattice.size(), groups.end()};
}

void reverse_edges(const Lattice::Parts& parts, Buffer<std::size_t>& starts,
                   Buffer<ConceptId>& ends) {
  // starts[c + 1] is where c's next edge goes, and so ends up where those of c + 1 start.
  starts.assign(parts.lower_starts.size(), 0);
  for (const ConceptId lower : parts.lower) ++starts[lower + 1];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
  ends.resize(parts.lower.size());
  for (ConceptId upper = 0; upper < parts.supports.size(); ++upper) {
    for (std::size_t i = parts.lower_starts[upper]; i < parts.lower_starts[upper + 1]; ++i) {
      ends[starts[parts.lower[i] + 1]++] = upper;
    }
  }
}

}  // namespace closura
