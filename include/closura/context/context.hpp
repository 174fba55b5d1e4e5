#pragma once

#include <memory>

#include "closura/bits/binary_matrix.hpp"
#include "closura/context/names.hpp"

namespace closura {

// The most objects, and the most attributes, that a context may have.
inline constexpr Index kMaxContextSide = 1'000'000'000;

// A set of objects and a set of attributes, each of which determines the other.
struct Concept {
  Indices extent;
  Indices intent;

  auto operator<=>(const Concept&) const = default;
};

// By falling support, then by intent.
void sort_by_support(std::span<Concept> concepts);

// Throws an InputError unless each index is below the count of whatever the noun names.
void require_below(std::span<const Index> indices, Index count, std::string_view noun);

// A formal context: which objects have which attributes. It never changes, so copies are cheap and
// threads can share it.
class Context {
 public:
  Context() : Context(BinaryMatrix()) {}
  explicit Context(BinaryMatrix rows);  // With numbers for names.
  Context(Names objects, Names attributes, BinaryMatrix rows);

  Index object_count() const { return rows().row_count(); }
  Index attribute_count() const { return rows().column_count(); }
  std::size_t cross_count() const { return rows().count(); }
  const Names& objects() const;
  const Names& attributes() const;

  bool has(Index object, Index attribute) const { return rows().contains(object, attribute); }
  const BinaryMatrix& rows() const { return *rows_; }
  // The objects of each attribute. Computed on first use.
  const BinaryMatrix& columns() const;
  // One of them, which is packed if it has many objects, even where the others are lists.
  Row column(Index attribute) const;
  // The number of objects of each attribute. Computed on first use.
  const Indices& supports() const;

  // The derivation operators. They take indices in any order.
  Indices extent_of(std::span<const Index> attributes) const;
  Indices intent_of(std::span<const Index> objects) const;
  // These two do not list the extent, so they are far quicker on a tall table.
  Indices closure_of(std::span<const Index> attributes) const;
  Index support_of(std::span<const Index> attributes) const;

  // With one more object, whose attributes may be in any order.
  Context with_object(std::string_view name, std::span<const Index> attributes) const;
  Context transposed() const { return {attributes(), objects(), columns()}; }

  bool operator==(const Context& other) const;

 private:
  struct Parts;

  std::shared_ptr<Parts> parts_;
  const BinaryMatrix* rows_;
};

}  // namespace closura
