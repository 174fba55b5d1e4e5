// Population counts over long bit sets of equal length, in the machine's widest vectors.
#pragma once

#include "closura/bits/words.hpp"

namespace closura {

// The size of the intersection.
std::size_t count_common(std::span<const Word> left, std::span<const Word> right);

// The same for one set or more, of `size` words each. It is left in `common`, unless that is null.
std::size_t intersect(std::span<const Word* const> sets, std::size_t size, Word* common);

}  // namespace closura
