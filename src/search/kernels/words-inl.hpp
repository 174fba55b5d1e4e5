// The word kernel: at most 64 live columns, any number of rows.
#if defined(CLOSURA_WORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_WORDS_INL
#undef CLOSURA_WORDS_INL
#else
#define CLOSURA_WORDS_INL
#endif

#include <ranges>

#include "search/kernels/cube-inl.hpp"
#include "search/kernels/masks-inl.hpp"
#include "search/kernels/merging-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

// Lets whole vectors read past the last row, and transposition past it too.
HWY_INLINE void pad_words(const WordTable& table) {
  for (Index i = 0; i < 8; i += kLanes<Word>)
    store<Word>(splat<Word>(0), table.rows + table.size + i);
}

// Orders bit positions by rising support: a key's place is the number of smaller keys.
HWY_INLINE void sort_bits_by_support(Word positions, const Index* supports, std::uint8_t* sorted) {
  using Key = std::int32_t;
  HWY_ALIGN Key keys[64 + kLanes<Key>];
  Index count = 0;
  for_each_bit(positions, [&](Index position) {
    keys[count++] =
        static_cast<Key>(std::min<Index>(supports[position], low_bits(25)) << 6 | position);
  });
  store<Key>(splat<Key>(0), keys + count);
  for (Index first = 0; first < count; first += kLanes<Key>) {
    const Vec<Key> block = load(keys + first);
    Vec<Key> place = splat<Key>(0);
    for (Index i = 0; i < count; ++i) place -= hn::VecFromMask(Tag<Key>(), splat(keys[i]) < block);
    HWY_ALIGN Key places[kLanes<Key>];
    store<Key>(place, places);
    for (Index i = first; i < std::min(count, first + kLanes<Key>); ++i)
      sorted[places[i - first]] = keys[i] % 64;
  }
}

// A cube's size is kept in proportion to the table's. Few subsets of sparse candidates are
// concepts, so they get a smaller one.
HWY_INLINE Index cube_dimension(Index row_count, bool is_sparse) {
  return std::min<Index>(kMostCubeDimensions, std::bit_width(row_count) + (is_sparse ? 3 : 6));
}

HWY_INLINE void words_to_masks(Miner& miner, const WordTable& table, Word candidates, Word guards,
                               Path path) {
  miner.take(Route::words_to_masks);
  pad_words(table);
  start_masks(miner, {table.rows, table.weights, table.size}, {&guards, 1}, {&candidates, 1},
              table.attributes, path);
}

// A node of this kernel, once it has been reported.
struct WordNode {
  Word candidates;
  Word guards;
  Index support;
};

inline void expand_words(Miner& miner, WordTable table, WordNode node, const Index* supports,
                         Path path);

// Selects the rows that have a column, closes them, and counts their columns.
HWY_INLINE void mine_word_child(Miner& miner, const WordTable& parent, Index added, WordNode node,
                                bool is_sparse, Path path) {
  Arena& arena = miner.arena();
  const Arena::Scope scope(arena);
  miner.tick(20 + parent.size);
  const Index most = std::min(parent.size, node.support);
  Word* const rows = arena.take<Word>(most);
  Word* const weights = arena.take<Word>(most);
  const Vec<Word> column = splat(bit(added));
  Index size = 0;
  for (Index i = 0, parent_size = parent.size; i < parent_size; i += kLanes<Word>) {
    const Vec<Word> values = load(parent.rows + i);
    const Word chosen = overlapping<Word>(values, column);
    append<Word>(load(parent.weights + i), chosen, weights + size);
    size += append<Word>(values, chosen, rows + size);
  }
  const WordTable table{rows, weights, size, parent.attributes};

  store<Word>(splat(~Word{0}), rows + size);
  Vec<Word> common = splat(node.candidates | node.guards);
  for (Index i = 0; i < size; i += kLanes<Word>) common &= load(rows + i);
  const Word closure = ~join_lanes(hn::Not(common));
  if ((closure & node.guards) != 0) return;
  if (miner.only_counts()) {
    miner.count(1);
  } else {
    path.push(table.attributes[added]);
    for_each_bit(closure, [&](Index position) { path.push(table.attributes[position]); });
    if (!miner.report(path, node.support)) return;
  }
  node.candidates &= ~closure;
  if (node.candidates == 0) return;
  if (is_sparse && size <= kMaskRows<Word>)
    return words_to_masks(miner, table, node.candidates, node.guards, path);

  HWY_ALIGN Index supports[64];
  const Word live = count_columns(rows, 1, weights, first_rows(size), node.support,
                                  miner.min_support(), supports);
  if ((node.candidates & live) == 0) return;
  miner.take(Route::words_to_words);
  expand_words(miner, table, {node.candidates & live, node.guards & live, node.support}, supports,
               path);
}

// Finds the concepts below a node. The most frequent candidates go to one cube, and each of the
// others gets a child.
inline void expand_words(Miner& miner, WordTable table, WordNode node, const Index* supports,
                         Path path) {
  const Index count = std::popcount(node.candidates);
  Word crosses = 0;
  for_each_bit(node.candidates, [&](Index position) { crosses += supports[position]; });
  const bool is_sparse = 100 * crosses <= Word{55} * count * node.support;
  if (count <= cube_dimension(table.size, is_sparse))
    return mine_cube(miner, table, node.candidates, node.guards, node.support, path);
  // Rows seldom agree while a sparse table has many candidates.
  if (2 * crosses <= 3 * Word{node.support} || !is_sparse)
    table.size = merge_narrow<1>(miner, table.rows, table.weights, first_rows(table.size),
                                 &node.candidates, table.rows, table.weights);
  if (is_sparse && table.size <= kMaskRows<Word>)
    return words_to_masks(miner, table, node.candidates, node.guards, path);
  pad_words(table);

  std::uint8_t rare_first[64];
  sort_bits_by_support(node.candidates, supports, rare_first);
  const Index child_count = count - std::min(count, cube_dimension(table.size, is_sparse));
  Word before[65];
  before[0] = 0;
  for (Index i = 0; i < child_count; ++i) before[i + 1] = before[i] | bit(rare_first[i]);
  miner.for_each_child(child_count + 1, path, [&](Miner& worker, Index child, Path own) {
    const Word guards = node.guards | before[child];
    if (child == child_count)
      return mine_cube(worker, table, node.candidates & ~guards, guards, node.support, own);
    const Index added = rare_first[child];
    if (supports[added] < worker.min_support()) return;
    mine_word_child(worker, table, added,
                    {node.candidates & ~before[child + 1], guards, supports[added]}, is_sparse,
                    own);
  });
}

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
