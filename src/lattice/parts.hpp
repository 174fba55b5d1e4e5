// What the ways of making a lattice share.
#pragma once

#include "closura/lattice/lattice.hpp"

namespace closura {

// Gives concepts that come in any order the numbers that a Lattice promises.
void renumber(Lattice::Parts& parts, const RunControl& control);

// The two halves of renumber(). The first moves the intents and the supports, makes lower_starts,
// and gives each concept's new number. The second takes some concepts' new numbers, how many lower
// neighbours each has, and those neighbours' new numbers.
Buffer<ConceptId> renumber_concepts(Lattice::Parts& parts, std::span<const Index> lower_counts,
                                    const RunControl& control);
void place_edges(std::span<const ConceptId> ids, std::span<const Index> lower_counts,
                 const Word* lowers, Lattice::Parts& parts);

// The concepts with a support from `least` to `most`, of parts that are in order.
Lattice::Parts slice(const Lattice::Parts& parts, Index least, Index most);

// For each object, the concept whose intent is its row, or a higher number if the lattice lacks it.
Indices concepts_of_rows(const Lattice& lattice);

// The edges the other way round, in the form of Parts::lower_starts and Parts::lower.
void reverse_edges(const Lattice::Parts& parts, Buffer<std::size_t>& starts,
                   Buffer<ConceptId>& ends);

}  // namespace closura
