// Counting the supports of columns.
#if defined(CLOSURA_SUPPORTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_SUPPORTS_INL
#undef CLOSURA_SUPPORTS_INL
#else
#define CLOSURA_SUPPORTS_INL
#endif

#include <ranges>
#include "bits/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

HWY_INLINE auto first_rows(Index count) { return std::views::iota(Index{0}, count); }

// The weighted count of each of 64 columns, over some of the rows that lie `stride` words apart.
// `total` is at least the sum of their weights. Returns the columns that reach the minimum support.
template <class Extent>
HWY_INLINE Word count_columns(const Word* rows, std::size_t stride, const Word* weights,
                              const Extent& extent, Index total, Index min_support,
                              Index* supports) {
  const Index row_count = extent.size();
  using Short = std::uint16_t;
  constexpr Word kMost = 0xFFFF;
  constexpr Index kBlocks = 64 / kLanes<Short>;
  std::fill_n(supports, 64, 0);
  for (Index row = 0; row < row_count;) {
    // 16-bit sums are twice as quick, so they take as many rows at a time as cannot overflow them.
    Index end = row_count;
    if (total > kMost) {
      end = row;
      for (Word sum = 0; end < row_count && (sum += weights[extent[end]]) <= kMost;) ++end;
    }
    if (end == row) {
      for_each_bit(rows[extent[row] * stride],
                   [&](Index column) { supports[column] += weights[extent[row]]; });
      ++row;
      continue;
    }
    Vec<Short> sums[kBlocks];
    for (auto& sum : sums) sum = splat<Short>(0);
    for (; row < end; ++row) {
      const auto weight = splat<Short>(weights[extent[row]]);
#pragma GCC unroll 8
      for (Index block = 0; block < kBlocks; ++block) {
        sums[block] += hn::IfThenElseZero(
            lanes_at<Short>(rows + extent[row] * stride, block * kLanes<Short>), weight);
      }
    }
    HWY_ALIGN Short partial[64];
    for (Index block = 0; block < kBlocks; ++block)
      store<Short>(sums[block], partial + block * kLanes<Short>);
    for (Index column = 0; column < 64; ++column) supports[column] += partial[column];
  }
  Word frequent = 0;
  for (Index i = 0; i < 64; i += kLanes<Index>)
    frequent |= bits_of<Index>(load(supports + i) > splat(min_support - 1)) << i;
  return frequent;
}

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
