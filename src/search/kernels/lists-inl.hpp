// The list kernel: a row is a list of columns, in no order. It takes sparse tables of any size.
#if defined(CLOSURA_LISTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_LISTS_INL
#undef CLOSURA_LISTS_INL
#else
#define CLOSURA_LISTS_INL
#endif

#include "search/kernels/list_table-inl.hpp"
#include "search/kernels/packed-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

// Reports the node unless a guard covers it, and keeps the other tallies, guards first. `whole` is
// the sum of a column that covers the extent. Returns the number of guards, or nothing if there is
// nothing to search below the node.
template <class T>
HWY_INLINE std::optional<Index> close_lists(Miner& miner, const ListNode& node, T whole,
                                            Tallies<T>& tallies, Path& path) {
  T* const later_ids = miner.arena().take<T>(tallies.count);
  T* const later_sums = miner.arena().take<T>(tallies.count);
  Index* const closure = path.end;
  Index guard_count = 0;
  Index later_count = 0;
  for (Index i = 0; i < tallies.count; ++i) {
    const Index id = tallies.ids[i];
    const T sum = tallies.sums[i];
    const bool is_guard = id < node.first_candidate;
    if (sum == whole) [[unlikely]] {
      if (is_guard) return std::nullopt;
      path.push(node.table.attributes[id]);
      // The added column goes first, as it is the quickest way to the extent.
      if (id == node.first_candidate) std::swap(*closure, path.end[-1]);
      continue;
    }

    tallies.ids[guard_count] = later_ids[later_count] = id;
    tallies.sums[guard_count] = later_sums[later_count] = sum;
    guard_count += Index{is_guard};
    later_count += Index{!is_guard};
  }
  if ((!node.is_reported && !miner.report(path, node.support)) || later_count == 0)
    return std::nullopt;
  std::copy_n(later_ids, later_count, tallies.ids + guard_count);
  std::copy_n(later_sums, later_count, tallies.sums + guard_count);
  tallies.count = guard_count + later_count;
  return guard_count;
}

// With few rows, a column's tally is its mask.
template <class T>
HWY_INLINE void lists_to_masks(Miner& miner, const ListNode& node, Path path) {
  const Index row_count = node.extent.size();
  Word* const row_weights = miner.arena().take<Word>(row_count);
  for (Index i = 0; i < row_count; ++i) row_weights[i] = node.table.rows[node.extent[i]].weight;
  const RowWeights<T> weights(miner, row_weights, row_count);
  const T whole = low_bits(row_count);
  const auto is_live = [&, least = miner.min_support()](Vec<T> rows) {
    return bits_of<T>(rows == splat(whole)) |
           (least > 2 ? weights.frequent(rows, least)
                      : may_be_frequent<T>(rows, splat(weights.heavy_rows)));
  };
  Tallies<T> tallies = tally_columns<T>(
      miner, node, CellRuns(miner, node), [](Index i, ListRow) { return i; },
      [](Index i) { return T{1} << i; }, is_live);
  const auto guard_count = close_lists(miner, node, whole, tallies, path);
  if (!guard_count) return;

  miner.take(Route::lists_to_masks);
  MaskTable<T> table(miner.arena(), tallies.count, weights, row_count);
  table.guard_count = *guard_count;
  table.count = tallies.count;
  std::copy_n(tallies.sums, table.count, table.masks);
  for (Index i = table.guard_count; i < table.count; ++i)
    table.attributes[i] = node.table.attributes[tallies.ids[i]];
  mine_masks(miner, table, path);
}

// While it lives, maps each live column to code(its new number), and every other to 0.
template <class T>
class ColumnCodes {
 public:
  template <class Code>
  ColumnCodes(Miner& miner, const LiveColumns& live, const Code& code)
      : codes_(miner.tallies<T>()), live_(live) {
    for (Index i = 0; i < live.count; ++i) codes_[live.ids[i]] = code(i);
  }
  ColumnCodes(const ColumnCodes&) = delete;
  ~ColumnCodes() {
    for (Index i = 0; i < live_.count; ++i) codes_[live_.ids[i]] = 0;
  }

  T operator[](Index id) const { return codes_[id]; }

 private:
  T* const codes_;
  const LiveColumns& live_;
};

// Packs the live columns of the extent's rows.
inline PackedTable pack_lists(Miner& miner, const ListNode& node, const CellRuns& cells,
                              const LiveColumns& live) {
  Arena& arena = miner.arena();
  const std::size_t width = words_for(live.count);
  PackedTable table{arena.take_zeroed<Word>(node.extent.size() * width),
                    arena.take<Word>(node.extent.size()), 0, live.count,
                    live.attributes(arena, node.table.attributes)};
  const ColumnCodes<Index> codes(miner, live, [](Index i) { return i + 1; });
  Word* const words = table.cells;

  cells.for_each([](Index i, ListRow) { return i; },
                 [&](Index* ids, Index* rows, Index size) {
                   for (Index k = 0; k < size; ++k) ids[k] = codes[ids[k]];
                   Index kept = 0;
                   for (Index k = 0; k < size; k += kLanes<Index>) {
                     const Vec<Index> code = load(ids + k);
                     const Word chosen =
                         overlapping<Index>(code, code) & first_lanes<Index>(size - k);
                     append<Index>(load(rows + k), chosen, rows + kept);
                     kept += append<Index>(code - splat<Index>(1), chosen, ids + kept);
                   }
                   for (Index k = 0; k < kept; ++k) set_bit(words + rows[k] * width, ids[k]);
                 });
  for (const Index index : node.extent)
    table.weights[table.row_count++] = node.table.rows[index].weight;
  return table;
}

// Folds `row` into `twin` if both have the same candidates. `marks` is all zero before and after.
HWY_INLINE bool merge_list_row(ListRow& twin, Index* twin_ids, const ListRow& row,
                               Index guard_count, std::uint8_t* marks) {
  int unmatched = 0;
  for (const Index id : row) {
    marks[id] = 1;
    unmatched += id >= guard_count;
  }
  bool is_twin = true;
  for (const Index id : twin) {
    unmatched -= id >= guard_count;
    is_twin &= (id < guard_count) | (marks[id] != 0);
  }
  is_twin &= unmatched == 0;
  if (is_twin) {
    Index size = 0;
    for (const Index id : twin) {
      twin_ids[size] = id;
      size += marks[id];
    }
    twin.size = size;
    twin.weight += row.weight;
  }
  for (const Index id : row) marks[id] = 0;
  return is_twin;
}

// Copies and renumbers the live columns of the extent's rows, merging rows with equal candidates
// and dropping rows with none.
inline ListTable project_lists(Miner& miner, const ListNode& node, const LiveColumns& live,
                               std::size_t cell_count) {
  Arena& arena = miner.arena();
  const Index guard_count = live.guard_count;
  // The high half of a candidate's code is its hash, which is odd.
  const ColumnCodes<Word> codes(miner, live, [=](Index i) {
    return (i < guard_count ? 0 : (mix(i + 1) >> 32 | 1) << 32) | (i + 1);
  });
  const Index* const attributes = live.attributes(arena, node.table.attributes);
  ListRow* const kept = arena.take<ListRow>(node.extent.size());
  Index* const cells = arena.take<Index>(cell_count);
  const Arena::Scope scope(arena);
  Index* const hashes = arena.take<Index>(node.extent.size());
  auto* const marks = arena.take_zeroed<std::uint8_t>(live.count);
  const int shift = Miner::merge_shift(node.extent.size()) - 32;
  Index* const slots = miner.merge_slots(node.extent.size());
  Index* free = cells;
  Index kept_count = 0;
  for (const Index index : node.extent) {
    const ListRow source = node.table.rows[index];
    ListRow row{free, 0, source.weight};
    Word sum = 0;
    for (const Index id : source) {
      const Word code = codes[id];
      free[row.size] = code - 1;
      row.size += code != 0;
      sum += code >> 32;
    }
    if (sum == 0) continue;
    const Index hash = sum;
    Index& slot = slots[hash >> shift];
    if (slot < kept_count && hashes[slot] == hash &&
        merge_list_row(kept[slot], cells + (kept[slot].ids - cells), row, guard_count, marks)) {
      continue;
    }
    slot = kept_count++;
    hashes[slot] = hash;
    kept[slot] = row;
    free += row.size;
  }
  return {kept, kept_count, live.count, attributes};
}

inline void mine_lists(Miner& miner, const ListNode& node, Path path);

// One sweep over the rows collects the extents of all the children.
inline void expand_lists(Miner& miner, const ListTable& table, Expansion node, Path path) {
  Arena& arena = miner.arena();
  const Index count = node.stop - node.guard_count;
  std::size_t* const starts = arena.take<std::size_t>(count + 1);
  starts[0] = 0;
  for (Index i = 0; i < count; ++i)
    starts[i + 1] = starts[i] + std::min(node.supports[node.guard_count + i], table.row_count);
  std::size_t* const ends = arena.take<std::size_t>(count + 1);
  std::copy_n(starts, count + 1, ends);
  Index* const extents = arena.take<Index>(starts[count]);
  for (Index index = 0; index < table.row_count; ++index) {
    for (const Index id : table.rows[index]) {
      // Other columns write to a spare place behind the last extent, which saves a branch.
      const Index child = std::min(id - node.guard_count, count);
      extents[ends[child]] = index;
      ends[child] += child < count;
    }
  }
  miner.for_each_child(
      count + (node.resumes ? 1 : 0), path, [&](Miner& worker, Index child, Path own) {
        const Index added = node.guard_count + child;
        if (child == count) {
          const Arena::Scope scope(worker.arena());
          worker.take(Route::lists_resumed);
          mine_lists(worker,
                     {table, every_row(worker.arena(), table.row_count), added, node.support, true},
                     own);
        } else if (node.supports[added] >= worker.min_support()) {
          mine_lists(worker,
                     {table,
                      {extents + starts[child], extents + ends[child]},
                      added,
                      node.supports[added],
                      false},
                     own);
        }
      });
}

// Closes a node, reports it, and hands it to the kernel that fits.
inline void mine_lists(Miner& miner, const ListNode& node, Path path) {
  Arena& arena = miner.arena();
  const Arena::Scope scope(arena);
  const std::size_t row_count = node.extent.size();
  if (!node.is_reported && row_count <= kMaskRows<std::uint32_t>)
    return lists_to_masks<std::uint32_t>(miner, node, path);
  if (!node.is_reported && row_count <= kMaskRows<Word>)
    return lists_to_masks<Word>(miner, node, path);

  const CellRuns cells(miner, node);
  const Vec<Index> too_few = splat(std::min(miner.min_support(), node.support) - 1);
  Tallies<Index> tallies = tally_columns<Index>(
      miner, node, cells, [](Index, ListRow row) { return row.weight; }, std::identity(),
      [&](Vec<Index> supports) { return bits_of<Index>(supports > too_few); });
  const auto guard_count = close_lists(miner, node, node.support, tallies, path);
  if (!guard_count) return;
  LiveColumns live(arena, tallies.count);
  live.guard_count = *guard_count;
  live.count = tallies.count;
  std::size_t cell_count = 0;  // An upper bound.
  for (Index i = 0; i < live.count; ++i) {
    live.ids[i] = tallies.ids[i];
    live.supports[i] = tallies.sums[i];
    cell_count += std::min<std::size_t>(tallies.sums[i], row_count);
  }

  if (live.count <= 64) {
    miner.take(Route::lists_to_words);
    const PackedTable table = pack_lists(miner, node, cells, live);
    const Word guards = low_bits(live.guard_count);
    return expand_words(miner, {table.cells, table.weights, table.row_count, table.attributes},
                        {low_bits(live.count) & ~guards, guards, node.support}, live.supports,
                        path);
  }
  sort_candidates(arena, live);
  const Expansion expansion = plan_expansion(live, node.support);
  // A resumed node stays in lists, where its rows are merged.
  constexpr std::size_t kWordsPerCell = 3;
  if (row_count * words_for(live.count) <= kWordsPerCell * cell_count && !node.is_reported) {
    miner.take(Route::lists_to_packed);
    const PackedTable table = pack_lists(miner, node, cells, live);
    expand_packed(miner, table, columns_of(arena, table), expansion, path);
  } else {
    miner.take(Route::lists_to_lists);
    expand_lists(miner, project_lists(miner, node, live, cell_count), expansion, path);
  }
}

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
