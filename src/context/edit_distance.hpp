// How far one spelling is from another.
#pragma once

#include <string>

#include "closura/bits/words.hpp"

namespace closura {

// One element for each character, with the ASCII capitals lowered.
using Letters = std::u32string;
Letters letters_of(std::string_view text);

inline constexpr std::size_t kLongestSpelling = 500;

// Insertions, deletions, substitutions and swaps of neighbours; `most` + 1 if it takes more.
// Neither may be longer than kLongestSpelling.
Index edit_distance(const Letters& from, const Letters& to, Index most);

}  // namespace closura
