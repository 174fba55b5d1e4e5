// Adding an object, after Godin, Missaoui and Alaoui. Concepts whose intents meet the new row in
// the same set have a greatest among them. If that one's intent lies in the row, it gains the
// object. If not, it is a generator: the set is a new intent, right above it.
#include "closura/lattice/lattice.hpp"
#include "lattice/parts.hpp"

namespace closura {
namespace {

Lattice::Parts parts_with_row(const Lattice& old, const BitSet& row, const RunControl& control) {
  const BinaryMatrix& old_intents = old.parts().intents;
  control.check_room_for(64 * std::size_t{old.size()} + 16 * old.edge_count());
  Pacer pacer(control);
  Lattice::Parts parts{.supports = old.parts().supports};
  BinaryMatrix::Builder intents(row.universe());
  intents.add_rows(old_intents);

  Indices image(old.size());  // The concept whose intent is this one's share of the row.
  Indices share_sizes(old.size());
  Indices generators;
  Indices share;
  for (ConceptId id = 0; id < old.size(); ++id) {
    share.clear();
    old_intents.row(id).for_each([&](Index a) {
      if (row.contains(a)) share.push_back(a);
    });
    share_sizes[id] = share.size();
    const auto uppers = old.upper_neighbours(id);
    pacer.tick(share.size() + uppers.size());
    const auto alike =
        std::ranges::find(uppers, share.size(), [&](Index u) { return share_sizes[u]; });
    if (alike != uppers.end()) {
      image[id] = image[*alike];
    } else if (share.size() == old_intents.row(id).size()) {
      image[id] = id;
      ++parts.supports[id];
    } else {
      image[id] = parts.supports.size();
      parts.supports.push_back(old.support(id) + 1);
      intents.add_row(share);
      generators.push_back(id);
    }
  }
  parts.intents = std::move(intents).finish();

  Lattice::Parts upwards{.supports = parts.supports, .lower_starts = {0}};
  for (ConceptId id = 0; id < old.size(); ++id) {
    const bool is_generator = image[id] >= old.size() && generators[image[id] - old.size()] == id;
    if (is_generator) upwards.lower.push_back(image[id]);
    for (const ConceptId upper : old.upper_neighbours(id)) {
      if (!is_generator || image[upper] != upper) upwards.lower.push_back(upper);
    }
    upwards.lower_starts.push_back(upwards.lower.size());
  }
  // Above a new concept stand the lowest images of its generator's upper neighbours.
  Indices images;
  for (const ConceptId generator : generators) {
    images.clear();
    for (const ConceptId upper : old.upper_neighbours(generator)) images.push_back(image[upper]);
    std::ranges::sort(images, {}, [&](ConceptId id) { return parts.supports[id]; });
    pacer.tick(images.size() * images.size());
    for (const ConceptId candidate : images) {
      const auto is_between = [&](ConceptId taken) {
        return parts.intents.row(candidate).is_subset_of(parts.intents.row(taken));
      };
      const auto taken = std::span(upwards.lower).subspan(upwards.lower_starts.back());
      if (std::ranges::none_of(taken, is_between)) upwards.lower.push_back(candidate);
    }
    upwards.lower_starts.push_back(upwards.lower.size());
  }
  reverse_edges(upwards, parts.lower_starts, parts.lower);
  return parts;
}

}  // namespace

Lattice Lattice::with_object(std::string_view name, std::span<const Index> attributes,
                             const RunControl& control) const {
  Context grown = context_.with_object(name, attributes);
  const Index least = parts_->min_support;
  const Index most = parts_->max_support;
  if (parts_->is_aoc_poset) return aoc_poset(grown, least, control).with_support_between(0, most);
  if (least != 0 || most != kMaxContextSide) {
    return Lattice(grown, least, control).with_support_between(0, most);
  }
  Parts parts = parts_with_row(*this, BitSet(grown.attribute_count(), attributes), control);
  renumber(parts, control);
  return {std::move(grown), std::move(parts)};
}

}  // namespace closura
