// A table whose rows are lists of columns, and the tallies of a node's columns.
#if defined(CLOSURA_LIST_TABLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_LIST_TABLE_INL
#undef CLOSURA_LIST_TABLE_INL
#else
#define CLOSURA_LIST_TABLE_INL
#endif

#include "search/kernels/supports-inl.hpp"
#include "search/miner.hpp"
#include "search/root.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

// A whole vector may be read from any of its ids.
struct ListRow {
  const Index* ids;
  Index size;
  Index weight;

  const Index* begin() const { return ids; }
  const Index* end() const { return ids + size; }
};

// A distinct row of a root that holds lists.
HWY_INLINE ListRow list_row(Arena& arena, const Root& root, Index row) {
  const BinaryMatrix& matrix = root.matrix();
  const std::span<const Index> ids = root.row(row).list();
  const ListRow result{ids.data(), static_cast<Index>(ids.size()), root.weights[row]};
  if (matrix.row(0).list().data() + matrix.count() - result.end() >= kLanes<Index> || ids.empty())
      [[likely]]
    return result;
  // The matrix has no vector to spare behind its last cells.
  Index* const copy = arena.take<Index>(ids.size());
  std::ranges::copy(ids, copy);
  return {copy, result.size, result.weight};
}

struct ListTable {
  const ListRow* rows;
  Index row_count;
  Index column_count;
  const Index* attributes;
};

struct ListNode {
  const ListTable& table;
  std::span<const Index> extent;  // Indices of rows.
  Index first_candidate;          // Lower columns are guards.
  Index support;
  bool is_reported;
};

// Lays the rows of a node end to end, so that a loop over their cells does not stop at each row.
class CellRuns {
 public:
  CellRuns(Miner& miner, const ListNode& node) : node_(node) {
    for (const Index index : node.extent) count_ += node.table.rows[index].size;
    miner.tick(20 + count_);
    for (const Index index : node.extent.first(std::min(kLookAhead, node.extent.size())))
      __builtin_prefetch(node.table.rows[index].ids);
    const std::size_t room = std::min<std::size_t>(count_, kRun + node.table.column_count);
    ids_ = miner.arena().take<Index>(room);
    values_ = miner.arena().take<Index>(room);
  }

  std::size_t count() const { return count_; }

  // Calls visit(ids, values, size) for runs of whole rows, which it may overwrite. A cell of the
  // extent's i-th row has the value value_of(i, row).
  template <class ValueOf, class Visit>
  HWY_INLINE void for_each(const ValueOf& value_of, const Visit& visit) const {
    const ListRow* const rows = node_.table.rows;
    const std::span<const Index> extent = node_.extent;
    Index* const ids = ids_;
    Index* const values = values_;
    for (Index i = 0; i < extent.size();) {
      Index size = 0;
      for (; i < extent.size() && size < kRun; ++i) {
        const ListRow row = rows[extent[i]];
        const ListRow ahead =
            rows[extent[std::min<std::size_t>(i + kLookAhead, extent.size() - 1)]];
        __builtin_prefetch(ahead.ids);
        __builtin_prefetch(ahead.ids + kLanes<Index>);
        const Vec<Index> value = splat<Index>(value_of(i, row));
        for (Index k = 0; k < row.size; k += kLanes<Index>) {
          store<Index>(load(row.ids + k), ids + size + k);
          store<Index>(value, values + size + k);
        }
        size += row.size;
      }
      visit(ids, values, size);
    }
  }

 private:
  static constexpr Index kRun = 1024;
  static constexpr std::size_t kLookAhead = 12;

  const ListNode& node_;
  std::size_t count_ = 0;
  Index* ids_;
  Index* values_;
};

// Some columns of a node, and the sum for each.
template <class T>
struct Tallies {
  T* ids;
  T* sums;
  Index count = 0;
};

// Adds up amount_of(value) for each cell, and keeps the lanes that wanted(sums) gives. No step
// waits for the one before, which is worth a second pass.
template <class T, class ValueOf, class AmountOf, class Wanted>
HWY_INLINE Tallies<T> tally_columns(Miner& miner, const ListNode& node, const CellRuns& cells,
                                    const ValueOf& value_of, const AmountOf& amount_of,
                                    const Wanted& wanted) {
  constexpr std::size_t kCellsPerScan = 4;  // That cost as much as a vector of columns.
  const Index column_count = node.table.column_count;
  const bool scans_columns = column_count <= cells.count() * kLanes<T> / kCellsPerScan;
  const std::size_t most = scans_columns ? column_count : cells.count();
  T* const ids = miner.arena().take<T>(most);
  T* const sums = miner.arena().take<T>(most);
  T* const tallies = miner.tallies<T>();
  std::size_t listed = 0;
  cells.for_each(value_of, [&](const Index* columns, const Index* values, Index size) {
    for (Index k = 0; k < size; ++k) tallies[columns[k]] += amount_of(values[k]);
    if (!scans_columns) listed = std::copy_n(columns, size, ids + listed) - ids;
  });

  Index count = 0;
  const auto keep = [&](Vec<T> columns, Vec<T> totals, Word lanes) {
    const Word chosen = wanted(totals) & lanes;
    append<T>(columns, chosen, ids + count);
    count += append<T>(totals, chosen, sums + count);
  };
  miner.take(scans_columns ? Route::tallies_scanned : Route::tallies_listed);
  if (scans_columns) {
    for (Index i = 0; i < column_count; i += kLanes<T>) {
      keep(hn::Iota(Tag<T>(), 0) + splat<T>(i), load(tallies + i), kAllLanes<T>);
      store<T>(splat<T>(0), tallies + i);
    }
  } else {
    for (std::size_t k = 0; k < listed; ++k) sums[k] = std::exchange(tallies[ids[k]], 0);
    for (std::size_t k = 0; k < listed; k += kLanes<T>)
      keep(load(ids + k), load(sums + k), first_lanes<T>(listed - k));
  }
  return {ids, sums, count};
}

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
