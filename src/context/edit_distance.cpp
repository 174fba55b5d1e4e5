#include "context/edit_distance.hpp"

#include <array>

namespace closura {

Letters letters_of(std::string_view text) {
  Letters letters;
  for (const unsigned char byte : text) {
    if ((byte & 0xC0) == 0x80 && !letters.empty()) {
      letters.back() = letters.back() << 8 | byte;
    } else {
      letters += static_cast<char32_t>(byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
    }
  }
  return letters;
}

Index edit_distance(const Letters& from, const Letters& to, Index most) {
  if (from.size() > to.size() + most || to.size() > from.size() + most) return most + 1;
  std::array<std::array<std::uint16_t, kLongestSpelling + 1>, 3> rows;
  std::iota(rows[0].begin(), rows[0].begin() + to.size() + 1, 0);
  for (Index i = 1; i <= from.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    Index least = row[0] = i;
    for (Index j = 1; j <= to.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] != to[j - 1])});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
        row[j] = std::min<int>(row[j], rows[(i + 1) % 3][j - 2] + 1);
      least = std::min<Index>(least, row[j]);
    }
    if (least > most) return most + 1;
  }
  return std::min<Index>(rows[from.size() % 3][to.size()], most + 1);
}

}  // namespace closura
