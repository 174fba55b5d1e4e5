#include "closura/search/basic_concepts.hpp"

#include <set>

#include "closura/error.hpp"
#include "closura/search/concepts.hpp"

namespace closura {
namespace {

Indices part_of_value(const SetValuedContext& table, Index value, const Indices& choices) {
  Indices part;
  for (const Index choice : choices) {
    if (choice / table.attributes().size() == value)
      part.push_back(choice % table.attributes().size());
  }
  return part;
}

// The numbers of objects and of attributes, which the top and the bottom concept hold.
std::pair<Index, Index> size_of_context(std::span<const Concept> lattice) {
  Index objects = 0;
  Index attributes = 0;
  for (const auto& [extent, intent] : lattice) {
    if (!extent.empty()) objects = std::max(objects, extent.back() + 1);
    if (!intent.empty()) attributes = std::max(attributes, intent.back() + 1);
  }
  return {objects, attributes};
}

}  // namespace

Concept basic_concept(const SetValuedContext& table, Index value, const Concept& three_valued) {
  const Indices intent = part_of_value(table, value, three_valued.intent);
  Indices choices = intent;
  for (Index& a : choices) a = table.choice(value, a);
  return {table.choices().extent_of(choices), intent};
}

Concept three_valued_concept(const SetValuedContext& table,
                             const std::array<Concept, kValueCount>& basic) {
  BitSet common = BitSet::full(table.objects().size());
  for (const Concept& each : basic) common &= BitSet(common.universe(), each.extent);
  const Indices extent = common.indices();
  return {extent, table.choices().intent_of(extent)};
}

std::vector<Concept> basic_concepts(const SetValuedContext& table, Index value,
                                    std::span<const Concept> three_valued,
                                    const RunControl& control) {
  std::set<Indices> seen;
  std::vector<Concept> concepts;
  Pacer pacer(control);
  for (const Concept& each : three_valued) {
    pacer.tick(each.intent.size() + table.objects().size());
    if (seen.insert(part_of_value(table, value, each.intent)).second)
      concepts.push_back(basic_concept(table, value, each));
  }
  sort_by_support(concepts);
  return concepts;
}

// Every basic extent is an intersection of attributes' extents. So the engine, given just those,
// finds all intersections without trying each triple.
std::vector<Concept> three_valued_concepts(
    const std::array<std::vector<Concept>, kValueCount>& basic, const RunControl& control) {
  const auto size = size_of_context(basic.front());
  std::vector<Indices> columns(std::size_t{kValueCount} * size.second);
  for (Index value = 0; value < kValueCount; ++value) {
    if (basic[value].empty() || size_of_context(basic[value]) != size)
      throw InputError("the basic lattices must be whole, with the same objects and attributes");
    for (const auto& [extent, intent] : basic[value]) {
      for (const Index a : intent) {
        Indices& column = columns[value * size.second + a];
        if (extent.size() > column.size()) column = extent;
      }
    }
  }
  return list_concepts(Context(BinaryMatrix::from_rows(size.first, columns).transposed()), {},
                       control);
}

}  // namespace closura
