#pragma once

#include <algorithm>

#include "closura/lattice/lattice.hpp"

namespace closura {

// A lattice of view.context(), the way up that the user sees it. Its concepts are numbered from
// the user's top down.
class UprightLattice {
 public:
  UprightLattice(Lattice lattice, const View& view)
      : lattice_(std::move(lattice)), is_reversed_(view.is_reversed()) {}

  const Lattice& derived() const { return lattice_; }

  // From the user's numbers to the derived lattice's, and back. A list keeps its order by number.
  ConceptId turned(ConceptId id) const { return is_reversed_ ? lattice_.size() - 1 - id : id; }
  std::optional<ConceptId> turned(std::optional<ConceptId> id) const {
    return id ? std::optional(turned(*id)) : id;
  }
  Indices turned(std::span<const ConceptId> ids) const {
    Indices result(ids.size());
    std::ranges::transform(ids, result.begin(), [&](ConceptId id) { return turned(id); });
    if (is_reversed_) std::ranges::reverse(result);
    return result;
  }

  // For each of these, `goes_up` chooses upper neighbours, the join, and the join-irreducibles.
  Indices neighbours(ConceptId id, bool goes_up) const {
    return turned(goes_up != is_reversed_ ? lattice_.upper_neighbours(turned(id))
                                          : lattice_.lower_neighbours(turned(id)));
  }
  std::optional<ConceptId> bound(std::span<const ConceptId> ids, bool goes_up) const {
    return turned(goes_up != is_reversed_ ? lattice_.join(turned(ids))
                                          : lattice_.meet(turned(ids)));
  }
  Indices irreducibles(bool goes_up) const {
    return turned(goes_up != is_reversed_ ? lattice_.join_irreducibles()
                                          : lattice_.meet_irreducibles());
  }

 private:
  Lattice lattice_;
  bool is_reversed_;
};

}  // namespace closura
