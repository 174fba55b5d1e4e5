#include "lattice/small_extents.hpp"

#include <map>

#include "closura/lattice/measures.hpp"

namespace closura {

Lattice lattice_of_small_extents(const View& view, Index min_support, const RunControl& control) {
  const Context& context = view.context();
  std::vector<Concept> concepts =
      top_concepts(view, kMaxContextSide, Measure::support, {.min_support = min_support}, control);
  sort_by_support(concepts);
  std::map<Indices, ConceptId> id_of_extent;
  for (const Concept& each : concepts) id_of_extent.emplace(each.extent, id_of_extent.size());

  Lattice::Parts parts{.max_support = view.object_count() - min_support, .lower_starts = {0}};
  BinaryMatrix::Builder intents(context.attribute_count());
  Pacer pacer(control);
  for (const auto& [extent, intent] : concepts) {
    // A concept is a lower neighbour if each attribute that it adds leads straight to it.
    std::map<ConceptId, std::size_t> ways_to;
    Indices smaller;
    BitSet(context.attribute_count(), intent).complement().for_each([&](Index a) {
      smaller = extent;
      std::erase_if(smaller, [&](Index g) { return !context.has(g, a); });
      ++ways_to[id_of_extent.at(smaller)];
      pacer.tick(extent.size() + 10);
    });
    for (const auto& [id, ways] : ways_to) {
      if (intent.size() + ways == concepts[id].intent.size()) parts.lower.push_back(id);
    }
    parts.lower_starts.push_back(parts.lower.size());
    parts.supports.push_back(extent.size());
    intents.add_row(intent);
  }
  parts.intents = std::move(intents).finish();
  return Lattice::from_parts(context, std::move(parts));
}

}  // namespace closura
