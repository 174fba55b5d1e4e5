// With the empty set and each single attribute as premises too, the candidates are complete. For
// let Z respect them all. Z holds all that is below its members, and if it lies in no row it holds
// every attribute. Otherwise, were Z not closed, it would hold all that is below a lowest attribute
// t of its closure that it lacks, hence a candidate for t, hence t.
//
// So each pseudo-intent holds a candidate with the same closure. Taking smaller closures first, the
// pseudo-intents are the minimal sets short of their closure that the candidates saturate to.
#include "implications/reduction.hpp"

#include <numeric>

#include "bits/radix_sort.hpp"
#include "closura/run/parallel.hpp"
#include "implications/store.hpp"

namespace closura {
namespace {

Implications trivial_candidates(const PremiseContext& context) {
  Implications candidates(context.attribute_count());
  const Indices& weights = context.table.weights;
  const Indices shared = context.context.closure_of({});
  if (!shared.empty()) candidates.add({}, shared, std::reduce(weights.begin(), weights.end()));
  const Indices supports = column_supports(context.table);
  for (Index a = 0; a < context.attribute_count(); ++a) {
    if (supports[a] == 0) {
      candidates.add_impossible({&a, 1});
      continue;
    }
    Indices conclusion = context.implied.row(a).indices();
    std::erase(conclusion, a);
    if (!conclusion.empty()) candidates.add({&a, 1}, conclusion, supports[a]);
  }
  return candidates;
}

// Several lists as one, without the copy. An item holds a place, and below it the list's number.
class Candidates {
 public:
  struct Candidate {
    std::span<const Index> premise;
    std::span<const Index> listed;
    Index support;
    bool implies_all;
  };

  explicit Candidates(std::vector<Implications> lists)
      : lists_(std::move(lists)), list_bits_(std::bit_width(lists_.size())) {}

  Index attribute_count() const { return lists_[0].attribute_count(); }

  Candidate operator[](std::size_t item) const {
    const Implications& list = lists_[item & low_bits(list_bits_)];
    const std::size_t i = item >> list_bits_;
    return {list.premise(i), list.listed(i), list.support(i), list.implies_all(i)};
  }

  // By the size of the closure, which is the upper half of the key.
  Buffer<Keyed> sorted(const RunControl& control) const {
    std::size_t count = 0;
    for (const Implications& list : lists_) count += list.size();
    control.check_room_for(count * sizeof(Keyed));
    Buffer<Keyed> order(count);
    Keyed* part = order.data();
    for (std::size_t list = 0; list < lists_.size(); part += lists_[list++].size()) {
      parallel_ranges(control, lists_[list].size(), kLongRange,
                      [&](std::size_t begin, std::size_t end, unsigned) {
                        for (std::size_t i = begin; i < end; ++i)
                          part[i] = keyed(i << list_bits_ | list);
                      });
    }
    radix_sort(order, std::less(), control);
    return order;
  }

 private:
  Keyed keyed(std::size_t item) const {
    const auto [premise, listed, support, implies_all] = (*this)[item];
    const Word closure_size = implies_all ? attribute_count() : premise.size() + listed.size();
    // Premises that start alike use the same part of the store, so they stay together.
    const Word start = premise.empty() ? 0 : premise[0] % 256;
    return {closure_size << 32 | start << 24 | hash_of(premise) >> 40, item};
  }

  std::vector<Implications> lists_;
  int list_bits_;
};

class Reduction {
 public:
  Reduction(const Candidates& candidates, const BinaryMatrix& implied, const RunControl& control)
      : candidates_(candidates),
        implied_(implied),
        control_(control),
        store_(candidates.attribute_count(), control),
        sets_(control.thread_count(), {AttributeStack(candidates.attribute_count())}) {}

  // Takes all candidates whose closures have one size.
  void reduce(std::span<const Keyed> group) {
    const Index attribute_count = candidates_.attribute_count();
    // What each saturates to under the smaller closures. It is keyed by its size, or is redundant.
    std::vector<Implications> saturated(group.size() / kBatch + 1, Implications(attribute_count));
    Buffer<Keyed> order(group.size());
    const auto candidate_of = [&](Keyed entry) { return candidates_[group[entry.item].item]; };
    for_each_batch(group.size(), [&](std::size_t i, AttributeStack& set) {
      if (i + kLookAhead < group.size()) {
        __builtin_prefetch(candidates_[group[i + kLookAhead].item].premise.data());
      }
      const Candidate candidate = candidates_[group[i].item];
      // A premise comes once for each attribute that it was found for.
      const bool is_repeat =
          i > 0 && group[i].key == group[i - 1].key &&
          std::ranges::equal(candidate.premise, candidates_[group[i - 1].item].premise);
      const bool is_needed = !is_repeat && falls_short(store_, candidate.premise, candidate, set);
      order[i] = {is_needed ? Word{set.size()} << 32 | (i & low_bits(32)) : kRedundant, i};
      saturated[i / kBatch].add(set.members().first(is_needed ? set.size() : 0), {}, 0);
    });
    std::erase_if(order, [](Keyed entry) { return entry.key == kRedundant; });
    radix_sort(order, std::less(), control_);

    // Smallest first, a set is minimal unless it holds an earlier one with the same closure.
    ImplicationStore minimal(attribute_count, control_);
    const auto is_minimal = [&](Keyed entry, AttributeStack& set) {
      return falls_short(minimal, saturated[entry.item / kBatch].premise(entry.item % kBatch),
                         candidate_of(entry), set);
    };
    const std::size_t stride = 16 * kBatch * sets_.size();
    for (std::size_t first = 0; first < order.size(); first += stride) {
      control_.check();
      const auto some = std::span(order).subspan(first, std::min(stride, order.size() - first));
      if (sets_.size() > 1 && first > 0) {
        for_each_batch(some.size(), [&](std::size_t i, AttributeStack& set) {
          if (!is_minimal(some[i], set)) some[i].key = kRedundant;
        });
      }
      for (const Keyed entry : some) {
        AttributeStack& set = sets_[0].set;
        if (entry.key == kRedundant || !is_minimal(entry, set)) continue;
        const Candidate candidate = candidate_of(entry);
        minimal.add(set, candidate.listed, candidate.support);
        if (!candidate.implies_all) remember(candidate, set);
      }
    }
    basis_.append(std::move(minimal).finish());
  }

  Implications finish() && { return std::move(basis_); }

 private:
  using Candidate = Candidates::Candidate;

  static constexpr std::size_t kLookAhead = 8;
  static constexpr Word kRedundant = ~Word{0};
  static constexpr std::size_t kBatch = 256;

  struct alignas(64) Scratch {
    AttributeStack set;
  };

  // The candidate says the same as its pseudo-intent, and applies sooner. Its highest members are
  // enough, since a set that has them has what they imply.
  void remember(const Candidate& candidate, AttributeStack& set) {
    BitSet implied(set.bits().universe());
    set.truncate(0);
    for (const Index attribute : candidate.premise) {
      if (implied.contains(attribute)) continue;
      set.push(attribute);
      implied_.row(attribute).add_to(implied.words().data());
    }
    store_.add(set, candidate.listed, candidate.support);
  }

  static bool falls_short(const ImplicationStore& store, std::span<const Index> start,
                          const Candidate& candidate, AttributeStack& set) {
    set.assign(start);
    return store.saturate(set, candidate.listed).falls_short;
  }

  // One thread goes through each batch, in order.
  template <class Visit>
  void for_each_batch(std::size_t count, Visit visit) {
    parallel_ranges(control_, count, kBatch,
                    [&](std::size_t begin, std::size_t end, unsigned worker) {
                      for (std::size_t i = begin; i < end; ++i) visit(i, sets_[worker].set);
                    });
  }

  const Candidates& candidates_;
  const BinaryMatrix& implied_;
  const RunControl& control_;
  ImplicationStore store_;
  std::vector<Scratch> sets_;
  Implications basis_{candidates_.attribute_count()};
};

}  // namespace

Implications reduce_to_basis(const PremiseContext& context, std::vector<Implications> found,
                             const RunControl& control) {
  found.push_back(trivial_candidates(context));
  const Candidates candidates(std::move(found));
  const Buffer<Keyed> order = candidates.sorted(control);
  Reduction reduction(candidates, context.implied, control);
  for (auto begin = order.begin(); begin != order.end();) {
    const auto end =
        std::ranges::upper_bound(begin, order.end(), begin->key | low_bits(32), {}, &Keyed::key);
    reduction.reduce({begin, end});
    begin = end;
  }
  return std::move(reduction).finish();
}

}  // namespace closura
