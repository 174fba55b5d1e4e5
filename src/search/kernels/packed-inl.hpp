// The packed kernel: a row is a run of words. It takes tables of any size that are not too sparse.
#if defined(CLOSURA_PACKED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_PACKED_INL
#undef CLOSURA_PACKED_INL
#else
#define CLOSURA_PACKED_INL
#endif

#include "search/kernels/columns-inl.hpp"
#include "search/kernels/frequent-inl.hpp"
#include "search/kernels/merging-inl.hpp"
#include "search/kernels/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

// Hands a few rows to the mask kernel. `live` has the columns that take part.
HWY_INLINE void packed_to_masks(Miner& miner, const PackedTable& table,
                                std::span<const Index> extent, Index first_candidate,
                                const Word* live, Path path) {
  Arena& arena = miner.arena();
  const std::size_t width = table.width();
  const Word* const weights = weights_of(arena, table, extent);
  const Index count = count_bits({live, width});
  const Index guard_count = count_before(live, first_candidate);

  miner.take(Route::packed_to_masks);
  const std::size_t block_count = words_for(count);
  Word* const blocks = arena.take<Word>((block_count + 1) * RowBlocks::kStride);
  for (std::size_t i = 0; i < block_count * RowBlocks::kStride; i += kLanes<Word>)
    store<Word>(splat<Word>(0), blocks + i);
  const Index* const attributes =
      compact_rows(miner, table, extent, live, count, {blocks, 1, RowBlocks::kStride});
  Word* const guards = arena.take<Word>(block_count);
  Word* const candidates = arena.take<Word>(block_count);
  for (std::size_t place = 0; place < block_count; ++place) {
    candidates[place] = columns_from(guard_count, place);
    guards[place] = ~candidates[place];
  }
  start_masks(miner, {blocks, weights, static_cast<Index>(extent.size())}, {guards, block_count},
              {candidates, block_count}, attributes, path);
}

// Hands some rows to the word kernel. `live` has at most 64 columns.
inline void packed_to_words(Miner& miner, const PackedTable& table, std::span<const Index> extent,
                            Index first_candidate, const Word* live, Index support, Path path) {
  miner.take(Route::packed_to_words);
  const Index count = count_bits({live, table.width()});
  const auto [rows, weights, row_count, column_count, attributes] =
      compacted(miner, table, extent, live, count);
  const Word guards = low_bits(count_before(live, first_candidate));
  const Word candidates = low_bits(count) & ~guards;
  const Index size =
      merge_narrow<1>(miner, rows, weights, first_rows(row_count), &candidates, rows, weights);
  HWY_ALIGN Index supports[64];
  const Word frequent =
      count_columns(rows, 1, weights, first_rows(size), support, miner.min_support(), supports);
  if ((candidates & frequent) == 0) return;
  expand_words(miner, {rows, weights, size, attributes},
               {candidates & frequent, guards & frequent, support}, supports, path);
}

inline void expand_packed(Miner& miner, const PackedTable& table, const Word* columns,
                          Expansion node, Path path);

// Finds the concepts below a node that has been reported. `live` has the columns outside its
// intent. The rare ones go before rows are merged, since the fewer there are, the more rows agree.
inline void continue_packed(Miner& miner, const PackedTable& parent, std::span<const Index> extent,
                            Index first_candidate, Word* live, Index support, Path path) {
  Arena& arena = miner.arena();
  std::size_t width = parent.width();
  miner.tick(2 * extent.size() * width);
  if (width > 1 && !keep_frequent(miner, parent, extent, first_candidate, support, live)) return;
  // Words beat masks on dense rows, and will hand over the others.
  if (extent.size() <= kMaskRows<Word> && width > 1)
    return packed_to_masks(miner, parent, extent, first_candidate, live, path);
  const Index count = count_bits({live, width});
  if (count <= 64)
    return packed_to_words(miner, parent, extent, first_candidate, live, support, path);
  PackedTable table = parent;
  if (3 * words_for(count) <= 2 * width) {
    miner.take(Route::packed_compacted);
    table = compacted(miner, parent, extent, live, count);
    extent = every_row(arena, table.row_count);
    first_candidate = count_before(live, first_candidate);
    live = all_columns(arena, count);
    width = table.width();
  }
  table = merge_packed(miner, table, extent, first_candidate, live);

  Index* const supports = arena.take<Index>(64 * width);
  for (std::size_t place = 0; place < width; ++place) {
    if (live[place] == 0) continue;
    live[place] &=
        count_columns(table.cells + place, width, table.weights, first_rows(table.row_count),
                      support, miner.min_support(), supports + 64 * place);
  }
  LiveColumns columns(arena, 64 * width);
  for (Index i = 0; i < 64 * width; i += kLanes<Index>) {
    const Word chosen = live[i / 64] >> i % 64 & kAllLanes<Index>;
    append<Index>(load(supports + i), chosen, columns.supports + columns.count);
    columns.count +=
        append<Index>(hn::Iota(Tag<Index>(), 0) + splat(i), chosen, columns.ids + columns.count);
  }
  columns.guard_count = count_before(live, first_candidate);
  if (columns.count == columns.guard_count) return;

  if (columns.count <= 64)
    return packed_to_words(miner, table, every_row(arena, table.row_count), first_candidate, live,
                           support, path);
  if (table.row_count <= kMaskRows<Word>)
    return packed_to_masks(miner, table, every_row(arena, table.row_count), first_candidate, live,
                           path);

  // Transposing, and back, drops the dead columns and sorts the others.
  miner.take(Route::packed_to_packed);
  sort_candidates(arena, columns);
  const std::size_t pitch = words_for(table.row_count);
  Word* const sorted = arena.take<Word>(columns.count * pitch);
  {
    const Arena::Scope scope(arena);
    const Word* const unsorted = columns_of(arena, table);
    for (Index i = 0; i < columns.count; ++i) {
      for (std::size_t place = 0; place < pitch; place += kLanes<Word>)
        store<Word>(load(unsorted + columns.ids[i] * pitch + place), sorted + i * pitch + place);
    }
  }
  const PackedTable own{table.cells, table.weights, table.row_count, columns.count,
                        columns.attributes(arena, table.attributes)};
  transpose_matrix([&](Index i) { return sorted + i * pitch; }, own.column_count, own.row_count,
                   own.cells, own.width());
  Expansion expansion = plan_expansion(columns, support);
  expansion.has_exact_supports = true;
  expand_packed(miner, own, sorted, expansion, path);
}

// The columns of `start` that all of the rows have. They are known to have `certain`, if there is
// such a column, so most closures are settled after a few rows.
HWY_INLINE void intersect_rows(const PackedTable& table, std::span<const Index> rows,
                               const Word* start, Index certain, Word* common) {
  constexpr std::size_t kRowsBetweenTests = 8;
  const std::size_t width = table.width();
  for (std::size_t place = 0; place < width; place += kLanes<Word>) {
    const Vec<Word> known = hn::IfThenElseZero(
        hn::Iota(Tag<Word>(), 0) + splat<Word>(place) == splat<Word>(certain / 64),
        splat(bit(certain)));
    const Word lanes = first_lanes<Word>(width - place);
    Vec<Word> all = load(start + place);
    for (std::size_t i = 0;
         i < rows.size() && (overlapping<Word>(all, hn::Not(known)) & lanes) != 0;) {
      for (const std::size_t end = std::min(rows.size(), i + kRowsBetweenTests); i < end; ++i)
        all &= load(table.cells + rows[i] * width + place);
    }
    store<Word>(all, common + place);
  }
}

// Counts the columns of a child that has nearly all rows, by taking off the few that it lacks.
// Fills in those that cover the child, and returns those that are frequent in it.
inline const Word* subtract_missing_rows(Miner& miner, const PackedTable& table, const Word* column,
                                         Expansion node, Index support, Word* common) {
  Arena& arena = miner.arena();
  const std::size_t width = table.width();
  const auto missing = list_rows(
      arena, node.support - support, words_for(table.row_count),
      [&](std::size_t place) { return ~(column[place] | columns_from(table.row_count, place)); });
  miner.tick((missing.size() + 16) * width);
  Word* const cells = arena.take<Word>(missing.size() * width);
  Word* const weights = arena.take<Word>(missing.size());
  for (std::size_t i = 0; i < missing.size(); ++i) {
    std::copy_n(table.row(missing[i]), width, cells + i * width);
    weights[i] = table.weights[missing[i]];
  }
  Word* const frequent = arena.take_zeroed<Word>(width);
  for (std::size_t place = 0; place < width; ++place) {
    HWY_ALIGN Index lost[64];
    count_columns(cells + place, width, weights, first_rows(missing.size()), node.support - support,
                  1, lost);
    common[place] = 0;
    for (Index i = 0; i < 64 && 64 * place + i < table.column_count; i += kLanes<Index>) {
      const Vec<Index> left = load(node.supports + 64 * place + i) - load(lost + i);
      const Word lanes = first_lanes<Index>(table.column_count - 64 * place - i);
      common[place] |= (bits_of<Index>(left == splat(support)) & lanes) << i;
      frequent[place] |= (bits_of<Index>(left > splat(miner.min_support() - 1)) & lanes) << i;
    }
  }
  return frequent;
}

// Reports a node unless a guard is among its common columns. Returns the others of `wanted`, or
// null if there is nothing to search below it.
HWY_INLINE Word* close_packed(Miner& miner, const PackedTable& table, const Word* common,
                              const Word* wanted, Index first_candidate, Index support,
                              Path& path) {
  const std::size_t width = table.width();
  Word* const live = miner.arena().take<Word>(width + 1);
  Word guards = 0;
  Word candidates = 0;
  for (std::size_t place = 0; place < width; ++place) {
    const Word later = columns_from(first_candidate, place);
    live[place] = wanted[place] & ~common[place];
    guards |= common[place] & ~later;
    candidates |= live[place] & later;
  }
  if (guards != 0) return nullptr;
  for_each_bit({common, width}, [&](Index column) { path.push(table.attributes[column]); });
  return miner.report(path, support) && candidates != 0 ? live : nullptr;
}

inline void expand_packed(Miner& miner, const PackedTable& table, const Word* columns,
                          Expansion node, Path path) {
  static std::atomic<std::uint64_t> tables_made = 0;
  const std::size_t width = table.width();
  const std::size_t pitch = words_for(table.row_count);
  const std::uint64_t serial = table.row_count > 256 ? ++tables_made : 0;
  const Word* const all = all_columns(miner.arena(), table.column_count);

  const Index child_count = node.stop - node.guard_count + (node.resumes ? 1 : 0);
  miner.for_each_child(child_count, path, [&](Miner& worker, Index child, Path own) {
    Arena& arena = worker.arena();
    const Arena::Scope scope(arena);
    const Index added = node.guard_count + child;
    if (added == node.stop) {
      worker.take(Route::packed_resumed);
      return continue_packed(worker, table, every_row(arena, table.row_count), added,
                             all_columns(arena, table.column_count), node.support, own);
    }
    const Index support = node.supports[added];
    if (support < worker.min_support()) return;
    const Word* const column = columns + added * pitch;
    const Index most = std::min(support, table.row_count);
    const auto list_extent = [&] {
      return list_rows(arena, most, pitch, [column](std::size_t place) { return column[place]; });
    };

    Miner::LastClosure& last = worker.last_closure();
    Word* const common = arena.take<Word>(width);
    const Word* wanted = all;
    std::span<const Index> extent;
    if (serial != 0 && last.table == serial && test_bit(last.common.data(), added)) {
      // On an ordinal scale each extent holds the one before, so only its new rows can shrink the
      // closure.
      worker.take(Route::packed_nested);
      const Word* const inner = columns + last.column * pitch;
      const auto rows = list_rows(arena, most, pitch,
                                  [=](std::size_t place) { return column[place] & ~inner[place]; });
      intersect_rows(table, rows, last.common.data(), added, common);
      worker.tick(rows.size() * width / 8);
    } else if (node.has_exact_supports && support > node.support - node.support / 8) {
      worker.take(Route::packed_subtracted);
      wanted = subtract_missing_rows(worker, table, column, node, support, common);
    } else {
      extent = list_extent();
      intersect_rows(table, extent, all, added, common);
    }
    worker.tick(20 + pitch + width + extent.size() * (1 + width / 8));
    if (serial != 0) {
      last.table = serial;
      last.column = added;
      last.common.assign(common, common + width + kLanes<Word>);
    }
    if (Word* const live = close_packed(worker, table, common, wanted, added, support, own)) {
      continue_packed(worker, table, extent.empty() ? list_extent() : extent, added, live, support,
                      own);
    }
  });
}

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
