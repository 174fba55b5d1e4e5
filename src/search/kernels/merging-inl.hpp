// Merging rows that agree on the candidates: their weights add up, and their guards are
// intersected. Rows without candidates are dropped.
#if defined(CLOSURA_MERGING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_MERGING_INL
#undef CLOSURA_MERGING_INL
#else
#define CLOSURA_MERGING_INL
#endif

#include "search/kernels/packed_table-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

// For rows of a few words. Each pass has no branch, and no row waits for the one before. It may
// work in place. Returns how many rows are kept.
template <std::size_t Width, class Extent>
Index merge_narrow(Miner& miner, const Word* source, const Word* source_weights,
                   const Extent& extent, const Word* candidates, Word* cells, Word* weights) {
  const Arena::Scope scope(miner.arena());
  const Index size = extent.size();
  const int shift = Miner::merge_shift(size);
  Index* const slots = miner.merge_slots(size);
  Index* const twins = miner.arena().take<Index>(size);
  Word keys[Width];
  std::copy_n(candidates, Width, keys);
  for (Index row = 0; row < size; ++row) {
    Word hash = 0;
    Word any = 0;
    for (std::size_t i = 0; i < Width; ++i) {
      const Word key = (cells[row * Width + i] = source[extent[row] * Width + i]) & keys[i];
      hash = (std::rotl(hash, 29) ^ key) * kHashMultiplier;
      any |= key;
    }
    weights[row] = source_weights[extent[row]] & -Word{any != 0};
    twins[row] = std::min(std::exchange(slots[hash >> shift], row), row);
  }
  // A row takes over its latest twin, which is left without weight.
  for (Index row = 0; row < size; ++row) {
    const Index twin = twins[row];
    Word difference = twin == row;
    for (std::size_t i = 0; i < Width; ++i)
      difference |= (cells[twin * Width + i] ^ cells[row * Width + i]) & keys[i];
    const Word apart = -Word{difference != 0};
    for (std::size_t i = 0; i < Width; ++i)
      cells[row * Width + i] &= cells[twin * Width + i] | apart;
    const Word weight = weights[twin];
    weights[twin] = weight & apart;
    weights[row] += weight & ~apart;
  }
  Index kept = 0;
  if constexpr (Width == 1) {
    for (Index row = 0; row < size; row += kLanes<Word>) {
      const Vec<Word> some = load(weights + row);
      const Word chosen = overlapping<Word>(some, some) & first_lanes<Word>(size - row);
      append<Word>(load(cells + row), chosen, cells + kept);
      kept += append<Word>(some, chosen, weights + kept);
    }
  } else {
    for (Index row = 0; row < size; ++row) {
      for (std::size_t i = 0; i < Width; ++i) cells[kept * Width + i] = cells[row * Width + i];
      kept += (weights[kept] = weights[row]) != 0;
    }
  }
  return kept;
}

inline constexpr auto kHashFactors = [] {
  std::array<Word, 8> factors{};
  for (std::size_t i = 0; i < factors.size(); ++i) factors[i] = mix(i + 1) | bit(32) | 1;
  return factors;
}();

// Likewise for long rows. `candidates` is followed by a vector of zeros.
HWY_INLINE Index merge_wide(Miner& miner, const PackedTable& table, std::span<const Index> extent,
                            const Word* candidates, Word* cells, Word* weights) {
  const std::size_t width = table.width();
  const int shift = Miner::merge_shift(extent.size());
  Index* const slots = miner.merge_slots(extent.size());
  Word* const hashes = miner.arena().take<Word>(extent.size());
  const Vec<Word> lane = hn::Iota(Tag<Word>(), 0);
  const auto factors = hn::BitCast(Tag<Index>(), load(kHashFactors.data()));
  Index kept = 0;
  for (const Index index : extent) {
    const Word* const row = table.cells + index * width;
    Word* const copy = cells + kept * width;
    Vec<Word> any = splat<Word>(0);
    Vec<Index> sums = splat<Index>(0);
    for (std::size_t i = 0; i < width; i += kLanes<Word>) {
      const Vec<Word> words = load(row + i);
      const Vec<Word> key = words & load(candidates + i);
      store<Word>(words, copy + i);
      any |= key;
      sums = (sums + hn::BitCast(Tag<Index>(), key ^ hn::ShiftRight<17>(key))) * factors;
    }
    // The shift keeps the sum from overflowing, which is undefined in the intrinsic.
    const Word hash =
        hn::GetLane(hn::SumOfLanes(Tag<Index>(), hn::ShiftRight<5>(sums))) * kHashMultiplier;
    Index& slot = slots[hash >> shift];
    if (slot < kept && hashes[slot] == hash) {
      Word* const twin = cells + slot * width;
      Vec<Word> difference = splat<Word>(0);
      for (std::size_t i = 0; i < width; i += kLanes<Word>)
        difference |= (load(twin + i) ^ load(row + i)) & load(candidates + i);
      if (overlapping<Word>(difference, difference) == 0) {
        for (std::size_t i = 0; i < width; i += kLanes<Word>) {
          const Vec<Word> beyond = hn::VecFromMask(Tag<Word>(), lane > splat<Word>(width - i - 1));
          store<Word>(load(twin + i) & (load(row + i) | beyond), twin + i);
        }
        weights[slot] += table.weights[index];
        continue;
      }
    }
    hashes[kept] = hash;
    weights[kept] = table.weights[index];
    slot = kept;
    kept += overlapping<Word>(any, any) != 0;
  }
  return kept;
}

// A merged copy of some rows of more than one word.
inline PackedTable merge_packed(Miner& miner, const PackedTable& table,
                                std::span<const Index> extent, Index first_candidate,
                                const Word* live) {
  Arena& arena = miner.arena();
  const std::size_t width = table.width();
  PackedTable merged{arena.take<Word>(extent.size() * width), arena.take<Word>(extent.size()), 0,
                     table.column_count, table.attributes};
  Word* const candidates = arena.take<Word>(width);
  for (std::size_t place = 0; place < width; ++place)
    candidates[place] = live[place] & columns_from(first_candidate, place);
  store<Word>(splat<Word>(0), candidates + width);
  if (width > 3) {
    merged.row_count = merge_wide(miner, table, extent, candidates, merged.cells, merged.weights);
  } else {
    using Extent = std::span<const Index>;
    const auto merge = width == 2 ? merge_narrow<2, Extent> : merge_narrow<3, Extent>;
    merged.row_count =
        merge(miner, table.cells, table.weights, extent, candidates, merged.cells, merged.weights);
  }
  return merged;
}

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
