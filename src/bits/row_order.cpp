#include "bits/row_order.hpp"

namespace closura {

bool row_precedes(Row left, Row right) {
  if (!left.is_packed()) return std::ranges::lexicographical_compare(left.list(), right.list());
  const auto [mine, theirs] = std::ranges::mismatch(left.words(), right.words());
  if (mine == left.words().end()) return false;
  const Word difference = *mine ^ *theirs;
  return (*mine & difference & -difference) != 0;
}

Word leading_key(Row row) {
  if (!row.is_packed()) {
    const auto list = row.list();
    return Word{list.empty() ? 0 : list[0]} << 32 | (list.size() > 1 ? list[1] : 0);
  }
  Word bits = __builtin_bswap64(row.words().empty() ? 0 : row.words()[0]);
  for (const unsigned width : {1, 2, 4}) {
    const Word low_halves = ~Word{0} / (bit(width) + 1);
    bits = (bits >> width & low_halves) | (bits & low_halves) << width;
  }
  return ~bits;
}

}  // namespace closura
