// The search is Close-by-One (Kuznetsov, 1993). A node is a concept together with its conditional
// table: the rows of its extent, restricted to two kinds of live column.
//   candidate  may still be added to the intent below this node;
//   guard      belongs to another branch: an extent that it covers is reported there, not here.
// A column is live while it is frequent and does not cover the node's whole extent. Rows that agree
// on the candidates are merged: weights add up, and guards are intersected.
//
// Each node goes to the kernel that suits its table, and a branch only ever moves down this list:
//   lists    sparse                    a row is a list of columns
//   packed   not so sparse             a row is a run of words
//   words    at most 64 live columns   a row is one word, and the last candidates go to the cube
//   masks    at most 63 rows           a column is one word, and small subtrees go to the sweep
// They look for supports of 2 or more. Concepts of one object are found apart, as singles.
#include "bits/dispatch.hpp"
#include "search/root.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/miner_kernels.cpp"
#include <hwy/foreach_target.h>

#include "search/kernels/lists-inl.hpp"
#include "search/kernels/singles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

// If the subtree asks for one of some columns, it is made of their children alone.
Expansion children_of_one_of(Arena& arena, const Root& root, Index support) {
  const Index stop = root.guard_count + root.one_of_count;
  Index* const supports = arena.take_zeroed<Index>(root.attributes.size());
  for (Index row = 0; row < root.rows.size(); ++row) {
    root.row(row).for_each([&](Index column) { supports[column] += root.weights[row]; });
  }
  return {root.guard_count, stop, false, support, supports};
}

void mine_list_root(Miner& miner, const Root& root, Index support, Path path) {
  Arena& arena = miner.arena();
  const Index row_count = root.rows.size();
  ListRow* const rows = arena.take<ListRow>(row_count);
  for (Index row = 0; row < row_count; ++row) rows[row] = list_row(arena, root, row);
  const ListTable table{rows, row_count, root.matrix().column_count(), root.attributes.data()};
  if (root.one_of_count != 0)
    return expand_lists(miner, table, children_of_one_of(arena, root, support), path);
  mine_lists(miner, {table, every_row(arena, row_count), root.guard_count, support, false}, path);
}

void mine_packed_root(Miner& miner, const Root& root, Index support, Path path) {
  Arena& arena = miner.arena();
  const Index row_count = root.rows.size();
  const Index column_count = root.matrix().column_count();
  const std::size_t width = words_for(column_count);
  const PackedTable table{arena.take<Word>(row_count * width), arena.take<Word>(row_count),
                          row_count, column_count, root.attributes.data()};
  for (Index row = 0; row < row_count; ++row) {
    const Word* const words = root.row(row).words().data();
    for (std::size_t place = 0; place < width; ++place)
      table.cells[row * width + place] = words[place];
    table.weights[row] = root.weights[row];
  }
  if (root.one_of_count != 0)
    return expand_packed(miner, table, columns_of(arena, table),
                         children_of_one_of(arena, root, support), path);
  const std::span<const Index> extent = every_row(arena, row_count);
  const Word* const all = all_columns(arena, column_count);
  Word* const common = arena.take<Word>(width);
  intersect_rows(table, extent, all, column_count, common);
  if (Word* const live = close_packed(miner, table, common, all, root.guard_count, support, path)) {
    continue_packed(miner, table, extent, root.guard_count, live, support, path);
  }
}

void mine_root(Miner& miner, const Root& root, bool wants_singles, Path path) {
  const Index support = root.matrix().row_count();
  if (support == 0) return;
  miner.tick(root.matrix().count());
  miner.for_each_child(wants_singles ? 2 : 1, path, [&](Miner& worker, Index child, Path own) {
    const Arena::Scope scope(worker.arena());
    if (child == 1) return Singles(worker.arena(), root).mine(worker, own);
    if (support < worker.min_support()) return;
    (root.matrix().is_packed() ? mine_packed_root : mine_list_root)(worker, root, support, own);
  });
}

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace closura::engine {

void mine(Miner& miner, const Root& root, bool wants_singles, Path path) {
  CLOSURA_DISPATCH(mine_root)(miner, root, wants_singles, path);
}

}  // namespace closura::engine
#endif
