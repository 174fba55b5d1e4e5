// The vector steps that the kernels share.
#if defined(CLOSURA_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_VECTORS_INL
#undef CLOSURA_VECTORS_INL
#else
#define CLOSURA_VECTORS_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "closura/bits/words.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vec = hn::Vec<Tag<T>>;
template <class T>
using Mask = hn::Mask<Tag<T>>;
template <class T>
inline constexpr Index kLanes = hn::MaxLanes(Tag<T>());

template <class T>
HWY_INLINE Vec<T> splat(T value) {
  return hn::Set(Tag<T>(), value);
}
template <class T>
HWY_INLINE Vec<T> load(const T* from) {
  return hn::LoadU(Tag<T>(), from);
}
template <class T>
HWY_INLINE void store(Vec<T> values, T* to) {
  hn::StoreU(values, Tag<T>(), to);
}

// A bit for each lane.
template <class T>
HWY_INLINE Word bits_of(Mask<T> mask) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return mask.raw;
#else
  Word bits = 0;
  hn::StoreMaskBits(Tag<T>(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
#endif
}

// The lanes that have no bit in common.
template <class T>
HWY_INLINE Word disjoint(Vec<T> left, Vec<T> right) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  if constexpr (sizeof(T) == 8) return _mm512_testn_epi64_mask(left.raw, right.raw);
  if constexpr (sizeof(T) == 4) return _mm512_testn_epi32_mask(left.raw, right.raw);
#endif
  return bits_of<T>((left & right) == splat<T>(0));
}

template <class T>
inline constexpr Word kAllLanes = low_bits(kLanes<T>);

template <class T>
HWY_INLINE Word overlapping(Vec<T> left, Vec<T> right) {
  return disjoint<T>(left, right) ^ kAllLanes<T>;
}

// The lanes that are still within an array with so many elements left.
template <class T>
HWY_INLINE Word first_lanes(std::size_t left) {
  return bit(std::min<std::size_t>(left, kLanes<T>)) - 1;
}

// The union of all lanes.
HWY_INLINE Word join_lanes(Vec<Word> values) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return _mm512_reduce_or_epi64(values.raw);
#else
  HWY_ALIGN Word lanes[kLanes<Word>];
  store<Word>(values, lanes);
  Word all = 0;
  for (const Word lane : lanes) all |= lane;
  return all;
#endif
}

// For each choice of lanes, the 32-bit halves to move to the front.
template <class T>
constexpr auto make_append_orders() {
  constexpr Index kHalves = sizeof(T) / 4;
  std::array<std::array<std::uint32_t, kLanes<std::uint32_t>>, bit(kLanes<T>)> orders{};
  for (Index chosen = 0; chosen < orders.size(); ++chosen) {
    Index next = 0;
    for (Index half = 0; half < kLanes<std::uint32_t>; ++half) {
      if ((chosen >> (half / kHalves) & 1) != 0) orders[chosen][next++] = half;
    }
  }
  return orders;
}

// Stores the chosen lanes, and clobbers the rest of a vector. Highway's own version compresses
// straight to memory, which is very slow on Zen 4, and copies its tables at each call under GCC.
template <class T>
HWY_INLINE Index append(Vec<T> values, Word chosen, T* to) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  if constexpr (sizeof(T) == 8) {
    store<T>(Vec<T>{_mm512_mask_compress_epi64(values.raw, chosen, values.raw)}, to);
  } else {
    store<T>(Vec<T>{_mm512_mask_compress_epi32(values.raw, chosen, values.raw)}, to);
  }
#else
  alignas(64) static constexpr auto kOrders = make_append_orders<T>();
  const Tag<std::uint32_t> halves;
  const auto order = hn::IndicesFromVec(halves, load(kOrders[chosen].data()));
  store<T>(hn::BitCast(Tag<T>(), hn::TableLookupLanes(hn::BitCast(halves, values), order)), to);
#endif
  return std::popcount(chosen);
}

// A carry-save adder: adds two binary digits to a third in each bit, and returns the carries.
template <class Digits>
HWY_INLINE Digits add_digits(Digits& sum, Digits a, Digits b) {
  const Digits odd = a ^ b;
  const Digits carry = (a & b) | (odd & sum);
  sum = odd ^ sum;
  return carry;
}

// The bits of `value` at the places of `places`, moved together.
HWY_INLINE Word gather_bits(Word value, Word places) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  return _pext_u64(value, places);
#else
  Word gathered = 0;
  for (value &= places; value != 0; value &= value - 1)
    gathered |= bit(std::popcount(places & ((value & -value) - 1)));
  return gathered;
#endif
}

// The lanes whose bits are set in a word, from bit `first` on.
template <class T>
HWY_INLINE Mask<T> lanes_at(const Word* word, Index first) {
  static_assert(kLanes<T> % 8 == 0, "mask bits are addressed by byte");
  return hn::LoadMaskBits(Tag<T>(), reinterpret_cast<const std::uint8_t*>(word) + first / 8);
}

}  // namespace closura::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
