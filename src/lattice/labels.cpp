#include "closura/lattice/lattice.hpp"
#include "closura/run/parallel.hpp"
#include "lattice/parts.hpp"

namespace closura {
namespace {

// An attribute stands where no upper neighbour has it.
void place_attributes(const Lattice& lattice, std::vector<Concept>& labels, Pacer& pacer) {
  const BinaryMatrix& intents = lattice.parts().intents;
  for (ConceptId id = 0; id < lattice.size(); ++id) {
    const auto uppers = lattice.upper_neighbours(id);
    const Row nearest = uppers.empty() ? intents.row(id) : intents.row(uppers.back());
    if (uppers.empty()) labels[id].intent = lattice.intent(id);
    intents.row(id).for_each_beyond(nearest, [&](Index attribute) {
      const auto has_it = [&](ConceptId upper) { return intents.row(upper).contains(attribute); };
      if (std::ranges::none_of(uppers, has_it)) labels[id].intent.push_back(attribute);
    });
    pacer.tick(1 + uppers.size());
  }
}

// Places the objects whose row is an intent, and returns the others.
Indices place_objects_at_own_concepts(const Lattice& lattice, std::vector<Concept>& labels) {
  const Indices own = concepts_of_rows(lattice);
  Indices others;
  for (Index g = 0; g < own.size(); ++g)
    (own[g] < lattice.size() ? labels[own[g]].extent : others).push_back(g);
  return others;
}

// The objects of a concept that no lower neighbour has. It suits packed columns.
Indices lowest_by_bits(const Lattice& lattice, ConceptId id, const Context& context) {
  const BinaryMatrix& intents = lattice.parts().intents;
  const auto keep_having = [&](BitSet& objects, Index attribute) {
    const std::span<Word> words = objects.words();
    std::ranges::transform(words, context.columns().row(attribute).words(), words.begin(),
                           std::bit_and());
  };
  BitSet left = BitSet::full(context.object_count());
  intents.row(id).for_each([&](Index a) { keep_having(left, a); });
  BitSet below;
  for (const ConceptId lower : lattice.lower_neighbours(id)) {
    below = left;
    intents.row(lower).for_each_beyond(intents.row(id), [&](Index a) { keep_having(below, a); });
    left -= below;
  }
  return left.indices();
}

// The same for any columns.
Indices lowest_by_lists(const Lattice& lattice, ConceptId id, const Context& context) {
  const BinaryMatrix& intents = lattice.parts().intents;
  Indices left = context.extent_of(lattice.intent(id));
  Indices gained;
  for (const ConceptId lower : lattice.lower_neighbours(id)) {
    gained.clear();
    intents.row(lower).for_each_beyond(intents.row(id), [&](Index a) { gained.push_back(a); });
    std::erase_if(left, [&](Index g) {
      return std::ranges::all_of(gained, [&](Index a) { return context.has(g, a); });
    });
  }
  return left;
}

// An object stands where no lower neighbour has it.
void place_objects(const Lattice& lattice, const Indices& objects, std::vector<Concept>& labels,
                   const RunControl& control) {
  const Context theirs(lattice.context().rows().select_rows(objects));
  const auto lowest = theirs.columns().is_packed() ? lowest_by_bits : lowest_by_lists;
  parallel_for(control, lattice.size(), [&](ConceptId id, unsigned) {
    const Indices left = lowest(lattice, id, theirs);
    Indices& placed = labels[id].extent;
    const std::size_t own = placed.size();
    for (const Index i : left) placed.push_back(objects[i]);
    std::ranges::inplace_merge(placed, placed.begin() + own);
  });
}

}  // namespace

std::vector<Concept> reduced_labels(const Lattice& lattice, const RunControl& control) {
  control.check_room_for(2 * sizeof(Concept) * lattice.size());
  std::vector<Concept> labels(lattice.size());
  Pacer pacer(control);
  place_attributes(lattice, labels, pacer);
  const Indices homeless = place_objects_at_own_concepts(lattice, labels);
  if (!homeless.empty()) place_objects(lattice, homeless, labels, control);
  return labels;
}

}  // namespace closura
