#include "closura/search/agreement.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "closura/bits/counting.hpp"
#include "closura/error.hpp"
#include "closura/run/parallel.hpp"

namespace closura {
namespace {

const Context& context_for_agreement(const View& view) {
  if (view.kind() == Kind::formal || view.kind() == Kind::three_way) return view.context();
  throw InputError(
      fmt::format("agreement counts what all of a group share, which is not the intent of {} "
                  "concepts. Leave --kind out, or choose three-way to count what they all lack too",
                  name_of(view.kind())));
}

struct AgreesMore {
  bool operator()(const Agreement& a, const Agreement& b) const {
    return std::pair(std::uint64_t{a.shared} * b.chosen, a.shared) >
           std::pair(std::uint64_t{b.shared} * a.chosen, b.shared);
  }
};

// The best of the pairs that it is offered in file order. Degrees are few, so it keeps a list for
// each and never sorts.
class PairRanking {
 public:
  explicit PairRanking(std::size_t capacity) : capacity_(capacity) {}

  void offer(const PairAgreement& pair) {
    if (size_ == capacity_) {
      if (!AgreesMore()(pair.agreement, worst_)) return;
      drop_worst();
    }
    lists_[pair.agreement].push_back(pair);
    if (++size_ == capacity_) worst_ = lists_.rbegin()->first;
  }

  // What a pair must share to be taken, if one of its rows has this size.
  Index least_shared(Index size) const {
    return std::uint64_t{worst_.shared} * size / std::max<Index>(worst_.chosen, 1);
  }

  // Each ranking must have been offered rows that no other was.
  static Buffer<PairAgreement> merge(std::span<PairRanking> rankings, const RunControl& control) {
    Lists all;
    std::size_t total = 0;
    for (PairRanking& ranking : rankings) {
      total += ranking.size_;
      for (auto& [agreement, more] : ranking.lists_) {
        control.check();
        auto& list = all[agreement];
        const auto middle = list.insert(list.end(), more.begin(), more.end());
        std::ranges::inplace_merge(list, middle, {}, &PairAgreement::first);
        more = List();
      }
    }
    Buffer<PairAgreement> best;
    best.reserve(total);
    for (const auto& [agreement, list] : all) best.insert(best.end(), list.begin(), list.end());
    best.resize(std::min(total, rankings.front().capacity_));
    return best;
  }

 private:
  using List = std::vector<PairAgreement>;
  using Lists = std::map<Agreement, List, AgreesMore>;

  void drop_worst() {
    const auto last = std::prev(lists_.end());
    last->second.pop_back();
    if (last->second.empty()) lists_.erase(last);
    --size_;
  }

  std::size_t capacity_;
  std::size_t size_ = 0;
  Agreement worst_;  // Once it is full.
  Lists lists_;
};

// The best of the pairs that agree in full. A tall table seldom needs any others.
Buffer<PairAgreement> pairs_of_equal_rows(const BinaryMatrix& rows, const Indices& sizes,
                                          std::size_t count) {
  const Index end = rows.row_count();
  const DistinctRows distinct = find_distinct_rows(rows);
  Indices next_equal(end);
  Indices earliest(distinct.first.size(), end);
  for (Index g = end; g-- > 0;)
    next_equal[g] = std::exchange(earliest[distinct.group_of_row[g]], g);
  Buffer<PairAgreement> pairs;
  for (const Index g : by_falling_count(sizes)) {
    if (sizes[g] == 0) break;
    for (Index h = next_equal[g]; h != end && pairs.size() < count; h = next_equal[h])
      pairs.push_back({g, h, {sizes[g], sizes[g]}});
  }
  return pairs;
}

// Sets shared[h] to the number of attributes that h shares with g, for each h after g.
void count_shared_after(const Context& context, Index g, std::span<Index> shared) {
  const BinaryMatrix& rows = context.rows();
  if (!rows.is_packed()) {
    std::ranges::fill(shared.subspan(g), 0);
    for (const Index a : rows.row(g).list())
      context.columns().row(a).for_each([&](Index h) { ++shared[h]; });
    return;
  }
  const std::span<const Word> own = rows.row(g).words();
  for (std::size_t h = g + 1; h < shared.size(); ++h)
    shared[h] = count_common(own, {own.data() + (h - g) * own.size(), own.size()});
}

}  // namespace

Agreement agreement_of(const View& view, std::span<const Index> group) {
  const Context& context = context_for_agreement(view);
  if (group.empty()) throw InputError("the group is empty: name at least one object");
  BitSet chosen(context.attribute_count());
  for (const Index g : group) context.rows().row(g).add_to(chosen.words().data());
  return {static_cast<Index>(context.intent_of(group).size()), static_cast<Index>(chosen.count())};
}

Buffer<PairAgreement> rank_pairs(const View& view, std::size_t count, const RunControl& control) {
  const Context& context = context_for_agreement(view);
  const std::size_t n = context.object_count();
  count = std::min(count, n * (n - 1) / 2);
  if (count == 0) return {};
  control.check_room_for(2 * count * sizeof(PairAgreement));
  Indices sizes(n);
  for (Index g = 0; g < n; ++g) sizes[g] = context.rows().row(g).size();
  if (auto equal = pairs_of_equal_rows(context.rows(), sizes, count); equal.size() == count)
    return equal;

  std::vector<PairRanking> rankings(control.thread_count(), PairRanking(count));
  std::vector<Indices> scratch(rankings.size(), Indices(n));
  parallel_for(control, n, [&](Index g, unsigned worker) {
    const std::span<Index> shared = scratch[worker];
    count_shared_after(context, g, shared);
    PairRanking& ranking = rankings[worker];
    const Index least = ranking.least_shared(sizes[g]);
    for (Index h = g + 1; h < n; ++h) {
      if (shared[h] >= least) ranking.offer({g, h, {shared[h], sizes[g] + sizes[h] - shared[h]}});
    }
  });
  return PairRanking::merge(rankings, control);
}

}  // namespace closura
