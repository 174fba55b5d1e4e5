// Bit sets as plain runs of words.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace closura {

using Word = std::uint64_t;
using Index = std::uint32_t;
using Indices = std::vector<Index>;  // Ascending, unless said otherwise.

// 0, 1, ..., count - 1.
inline Indices indices_below(Index count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

// The places of the counts, from the highest count down, and otherwise in order.
inline Indices by_falling_count(std::span<const Index> counts) {
  Indices order = indices_below(counts.size());
  std::ranges::stable_sort(order, std::greater(), [&](Index place) { return counts[place]; });
  return order;
}

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }
constexpr Word bit(std::size_t position) { return Word{1} << (position % 64); }
constexpr Word low_bits(std::size_t count) { return count < 64 ? bit(count) - 1 : ~Word{0}; }

inline bool test_bit(const Word* words, std::size_t i) { return (words[i / 64] & bit(i)) != 0; }
inline void set_bit(Word* words, std::size_t i) { words[i / 64] |= bit(i); }

inline std::size_t count_bits(std::span<const Word> words) {
  std::size_t count = 0;
  for (const Word word : words) count += std::popcount(word);
  return count;
}

template <class Visit>
void for_each_bit(Word word, Visit&& visit) {
  for (; word != 0; word &= word - 1) visit(static_cast<Index>(std::countr_zero(word)));
}

template <class Visit>
void for_each_bit(std::span<const Word> words, Visit&& visit) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    for_each_bit(words[i], [&](Index position) { visit(static_cast<Index>(64 * i + position)); });
  }
}

inline constexpr Word kHashMultiplier = 0x9E3779B97F4A7C15;

// Spreads every bit of the value over the whole word.
constexpr Word mix(Word value) {
  value = (value ^ value >> 31) * kHashMultiplier;
  value = (value ^ value >> 29) * kHashMultiplier;
  return value ^ value >> 32;
}

// A hash of words or indices whose high bits are the well-mixed ones.
template <class T>
Word hash_of(std::span<const T> values) {
  Word hash = 0;
  for (const T value : values)
    hash = (std::rotl(hash, 29) + (Word{value} ^ Word{value} >> 32) + 1) * kHashMultiplier;
  return hash;
}

}  // namespace closura
