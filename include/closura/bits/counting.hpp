// Population counts over long bit sets of equal length, in the machine's widest vectors.
#pragma once

#include "closura/bits/words.hpp"

namespace closura {

std::size_t count_common_in_vectors(std::span<const Word> left, std::span<const Word> right);

// The size of the intersection.
inline std::size_t count_common(std::span<const Word> left, std::span<const Word> right) {
  constexpr std::size_t kWordsWorthVectors = 8;
  if (left.size() >= kWordsWorthVectors) return count_common_in_vectors(left, right);
  std::size_t count = 0;
  for (std::size_t i = 0; i < left.size(); ++i) count += std::popcount(left[i] & right[i]);
  return count;
}

// The same for one set or more, of `size` words each. It is left in `common`, unless that is null.
std::size_t intersect(std::span<const Word* const> sets, std::size_t size, Word* common);

}  // namespace closura
