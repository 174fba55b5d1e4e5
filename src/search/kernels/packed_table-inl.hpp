// A table whose rows are runs of words, and the steps that take parts of it.
#if defined(CLOSURA_PACKED_TABLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_PACKED_TABLE_INL
#undef CLOSURA_PACKED_TABLE_INL
#else
#define CLOSURA_PACKED_TABLE_INL
#endif

#include "search/kernels/supports-inl.hpp"
#include "search/miner.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

struct PackedTable {
  Word* cells;
  Word* weights;
  Index row_count;
  Index column_count;
  const Index* attributes;

  std::size_t width() const { return words_for(column_count); }
  Word* row(std::size_t index) const { return cells + index * width(); }
};

// The columns from `first` on, within the word at `place`.
constexpr Word columns_from(Index first, std::size_t place) {
  return ~low_bits(first - std::min<std::size_t>(first, 64 * place));
}

// A bit set of rows for each column.
HWY_INLINE Word* columns_of(Arena& arena, const PackedTable& table) {
  const std::size_t pitch = words_for(table.row_count);
  Word* const columns = arena.take<Word>(table.column_count * pitch);
  transpose_matrix(
      [cells = table.cells, width = table.width()](Index i) { return cells + i * width; },
      table.row_count, table.column_count, columns, pitch);
  return columns;
}

// Zeroed room for rows. Word w of row i is at i * row_step + w * word_step.
struct RowRoom {
  Word* words;
  std::size_t row_step;
  std::size_t word_step;
};

// Moves the live columns of some rows together. Returns the attribute of each, if there is a
// visitor.
HWY_INLINE const Index* compact_rows(Miner& miner, const PackedTable& table,
                                     std::span<const Index> extent, const Word* live,
                                     Index live_count, RowRoom room) {
  const std::size_t width = table.width();
  Index filled = 0;
  for (std::size_t place = 0; place < width; ++place) {
    const Word places = live[place];
    if (places == 0) continue;
    const Word* const source = table.cells + place;
    Word* const target = room.words + filled / 64 * room.word_step;
    const Index shift = filled % 64;
    const Index size = std::popcount(places);
    filled += size;
    if (shift + size <= 64) {
      for (std::size_t i = 0; i < extent.size(); ++i)
        target[i * room.row_step] |= gather_bits(source[extent[i] * width], places) << shift;
      continue;
    }
    for (std::size_t i = 0; i < extent.size(); ++i) {
      const Word bits = gather_bits(source[extent[i] * width], places);
      target[i * room.row_step] |= bits << shift;
      target[i * room.row_step + room.word_step] = bits >> (64 - shift);
    }
  }
  Index* const attributes = miner.arena().take<Index>(live_count);
  if (miner.only_counts()) return attributes;
  for_each_bit({live, width}, [&table, next = attributes](Index column) mutable {
    *next++ = table.attributes[column];
  });
  return attributes;
}

HWY_INLINE Index count_before(const Word* bits, Index end) {
  return count_bits({bits, end / 64}) + std::popcount(bits[end / 64] & low_bits(end % 64));
}

HWY_INLINE Word* weights_of(Arena& arena, const PackedTable& table, std::span<const Index> extent) {
  Word* const weights = arena.take<Word>(extent.size());
  for (std::size_t i = 0; i < extent.size(); ++i) weights[i] = table.weights[extent[i]];
  return weights;
}

// Some rows on just the live columns.
inline PackedTable compacted(Miner& miner, const PackedTable& table, std::span<const Index> extent,
                             const Word* live, Index live_count) {
  const std::size_t width = words_for(live_count);
  Word* const cells = miner.arena().take_zeroed<Word>(extent.size() * width);
  const Index* const attributes =
      compact_rows(miner, table, extent, live, live_count, {cells, width, 1});
  return {cells, weights_of(miner.arena(), table, extent), static_cast<Index>(extent.size()),
          live_count, attributes};
}

inline std::span<const Index> every_row(Arena& arena, Index count) {
  Index* const rows = arena.take<Index>(count);
  std::iota(rows, rows + count, 0);
  return {rows, count};
}

inline Word* all_columns(Arena& arena, Index count) {
  Word* const columns = arena.take<Word>(words_for(count) + 1);
  for (std::size_t place = 0; place <= words_for(count); ++place)
    columns[place] = ~columns_from(count, place);
  return columns;
}

// Lists the bits of words(0), words(1) and so on, of which there are no more than `most`.
template <class Words>
HWY_INLINE std::span<const Index> list_rows(Arena& arena, std::size_t most, std::size_t word_count,
                                            const Words& words) {
  Index* const rows = arena.take<Index>(most);
  Index* end = rows;
  // Several at a time, wanted or not, since the end of a short loop is hard to predict.
  const auto list = [&]<int AtATime>(std::integral_constant<int, AtATime>) HWY_ATTR {
    for (std::size_t place = 0; place < word_count; ++place) {
      Word word = words(place);
      Index* next = std::exchange(end, end + std::popcount(word));
      do {
        for (int i = 0; i < AtATime; ++i, word &= word - 1)
          *next++ = 64 * place + std::countr_zero(word);
      } while (word != 0);
    }
  };
  2 * most < word_count   ? list(std::integral_constant<int, 2>())
  : most < 3 * word_count ? list(std::integral_constant<int, 4>())
                          : list(std::integral_constant<int, 8>());
  return {rows, end};
}

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
