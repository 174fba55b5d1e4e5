// The tables that the walks over a lattice work on.
#pragma once

#include "closura/context/context.hpp"

namespace closura {

// Some distinct rows of a context, on some of its attributes.
struct Subtable {
  BinaryMatrix rows;
  Indices weights;     // How many objects each row stands for.
  Indices attributes;  // The rank of each column's attribute, ascending.
};

// The given rows on the given ascending columns.
BinaryMatrix select_cells(const BinaryMatrix& matrix, std::span<const Index> rows,
                          std::span<const Index> columns);

// The same for a subtable, with rows merged if they then agree.
Subtable project(const Subtable& table, std::span<const Index> rows,
                 std::span<const Index> columns);

// The weight of the rows that have each column.
Indices column_supports(const Subtable& table);

// A context without its infrequent attributes, and with the others ranked from rare to common. A
// closure then mostly adds later attributes, which suits Close-by-One.
struct RankedContext {
  RankedContext(const Context& context, Index min_support);

  Index attribute_count() const { return original.size(); }

  Index object_count;
  Subtable table;
  Indices original;    // The context's attribute for each rank.
  Index first_shared;  // Every object has the attributes from this rank on.
};

}  // namespace closura
