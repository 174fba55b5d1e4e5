#include <algorithm>

#include "bits/dispatch.hpp"
#include "hypotheses/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hypotheses/learning_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void sum_weights(const Word* matrix, std::size_t width, std::span<const WeightedRow> rows,
                 float* sums) {
  constexpr hn::CappedTag<float, 16> d;
  constexpr hn::RebindToUnsigned<decltype(d)> bits;
  constexpr std::size_t kLanes = hn::MaxLanes(d);
  constexpr std::size_t kVectors = 64 / kLanes;
  constexpr std::size_t kRowsInCache = 256;
  HWY_ALIGN std::uint32_t lane_bits[32];
  for (unsigned lane = 0; lane < 32; ++lane) lane_bits[lane] = 1U << lane;

  std::fill_n(sums, 64 * width, 0);
  for (std::size_t first = 0; first < rows.size(); first += kRowsInCache) {
    const auto block = rows.subspan(first, std::min(kRowsInCache, rows.size() - first));
    for (std::size_t word = 0; word < width; ++word) {
      hn::Vec<decltype(d)> totals[kVectors];
      for (std::size_t v = 0; v < kVectors; ++v)
        totals[v] = hn::LoadU(d, sums + 64 * word + v * kLanes);
      for (const auto [row, weight] : block) {
        const Word cells = matrix[row * width + word];
#pragma GCC unroll 16
        for (std::size_t v = 0; v < kVectors; ++v) {
          const auto half = hn::Set(bits, static_cast<std::uint32_t>(cells >> (v * kLanes & 32)));
          const auto has = hn::TestBit(half, hn::Load(bits, lane_bits + v * kLanes % 32));
          totals[v] = hn::IfThenElse(hn::RebindMask(d, has), hn::Add(totals[v], hn::Set(d, weight)),
                                     totals[v]);
        }
      }
      for (std::size_t v = 0; v < kVectors; ++v)
        hn::StoreU(totals[v], d, sums + 64 * word + v * kLanes);
    }
  }
}

using simd::HWY_NAMESPACE::add_digits;
using TallyTag = hn::CappedTag<Word, kTallyWords>;
using Digit = hn::Vec<TallyTag>;

// Harley and Seal's carry-save adders take sixteen rows at a time.
void tally_columns(const Word* matrix, std::span<const Index> rows, Index least, Index most,
                   Word* digits, Word* outside) {
  constexpr TallyTag d;
  const std::size_t digit_count = std::max<std::size_t>(4, std::bit_width(rows.size()));
  for (std::size_t word = 0; word < kTallyWords; word += hn::Lanes(d)) {
    const Digit zero = hn::Zero(d);
    Digit low[4] = {zero, zero, zero, zero};
    const auto stored = [&](std::size_t digit) { return digits + digit * kTallyWords + word; };
    for (std::size_t digit = 4; digit < digit_count; ++digit) hn::StoreU(zero, d, stored(digit));

    const auto add_sixteen = [&](auto&& row) HWY_ATTR {
      const auto add_four = [&](std::size_t i) HWY_ATTR {
        const Digit twos = add_digits(low[0], row(i), row(i + 1));
        return add_digits(low[1], twos, add_digits(low[0], row(i + 2), row(i + 3)));
      };
      const auto add_eight = [&](std::size_t i) HWY_ATTR {
        const Digit fours = add_four(i);
        return add_digits(low[2], fours, add_four(i + 4));
      };
      const Digit eights = add_eight(0);
      Digit carry = add_digits(low[3], eights, add_eight(8));
      for (std::size_t digit = 4; digit < digit_count; ++digit) {
        const Digit old = hn::LoadU(d, stored(digit));
        hn::StoreU(hn::Xor(old, carry), d, stored(digit));
        carry = hn::And(old, carry);
      }
    };
    std::size_t first = 0;
    const auto load = [&](std::size_t i) HWY_ATTR {
      return hn::LoadU(d, matrix + rows[first + i] * kTallyWords + word);
    };
    for (; first + 16 <= rows.size(); first += 16) add_sixteen(load);
    add_sixteen([&](std::size_t i) HWY_ATTR { return first + i < rows.size() ? load(i) : zero; });
    for (std::size_t digit = 0; digit < 4; ++digit) hn::StoreU(low[digit], d, stored(digit));

    Digit below = zero;
    Digit above = zero;
    for (std::size_t digit = 0; digit < digit_count; ++digit) {
      const Digit ones = hn::LoadU(d, stored(digit));
      below = (least >> digit & 1) != 0 ? hn::Or(hn::Not(ones), below) : hn::AndNot(ones, below);
      above = (most >> digit & 1) != 0 ? hn::And(ones, above) : hn::Or(ones, above);
    }
    hn::StoreU(hn::Or(below, above), d, outside + word);
  }
}

}  // namespace closura::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace closura {

void sum_weights(const Word* matrix, std::size_t width, std::span<const WeightedRow> rows,
                 float* sums) {
  CLOSURA_DISPATCH(sum_weights)(matrix, width, rows, sums);
}

void tally_columns(const Word* matrix, std::span<const Index> rows, Index least, Index most,
                   Word* digits, Word* outside) {
  CLOSURA_DISPATCH(tally_columns)(matrix, rows, least, most, digits, outside);
}

}  // namespace closura
#endif
