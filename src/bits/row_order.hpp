// The order of rows by their lists of columns.
#pragma once

#include "closura/bits/binary_matrix.hpp"

namespace closura {

// For rows of one matrix, of which neither holds the other.
bool row_precedes(Row left, Row right);
// Orders rows in that way, unless their keys are equal.
Word leading_key(Row row);

}  // namespace closura
