#include "closura/lattice/lattice.hpp"

#include <mutex>

#include "bits/row_order.hpp"
#include "closura/error.hpp"
#include "closura/search/view_search.hpp"
#include "lattice/covers.hpp"
#include "lattice/parts.hpp"
#include "lattice/small_extents.hpp"

namespace closura {
namespace {

// Whether a row is not the intersection of the rows that strictly hold it.
bool is_irreducible_row(const Context& context, Index row) {
  const Indices own = context.rows().row(row).indices();
  Indices larger = context.extent_of(own);
  std::erase_if(larger,
                [&](Index other) { return context.rows().row(other).size() == own.size(); });
  return larger.empty() ? own.size() != context.attribute_count()
                        : own.size() != context.intent_of(larger).size();
}

// A part of a lattice may lack neighbours, so there the context decides.
template <class ConceptOf>
std::vector<ConceptId> concepts_of_irreducible_rows(const Context& context, ConceptOf concept_of) {
  std::vector<ConceptId> ids;
  for (const Index row : find_distinct_rows(context.rows()).first) {
    const std::optional<ConceptId> id = concept_of(row);
    if (id && is_irreducible_row(context, row)) ids.push_back(*id);
  }
  std::ranges::sort(ids);
  return ids;
}

std::vector<ConceptId> with_one_neighbour(
    const Lattice& lattice, std::span<const ConceptId> (Lattice::*neighbours)(ConceptId) const) {
  std::vector<ConceptId> ids = indices_below(lattice.size());
  std::erase_if(ids, [&](ConceptId id) { return (lattice.*neighbours)(id).size() != 1; });
  return ids;
}

}  // namespace

struct Lattice::Shared {
  Parts parts;
  std::once_flag has_upper;
  Buffer<std::size_t> upper_starts;
  Buffer<ConceptId> upper;
};

Lattice::Lattice(Context context, Parts parts)
    : context_(std::move(context)), shared_(std::make_shared<Shared>()), parts_(&shared_->parts) {
  shared_->parts = std::move(parts);
}

Lattice::Lattice(const Context& context, Index min_support, const RunControl& control)
    : Lattice(context, find_covers(context, min_support, 0, control)) {}

Lattice Lattice::from_parts(Context context, Parts parts) {
  const std::size_t count = parts.supports.size();
  const auto& starts = parts.lower_starts;
  bool fits = parts.intents.row_count() == count &&
              parts.intents.column_count() == context.attribute_count() &&
              starts.size() == count + 1 && starts.front() == 0 &&
              starts.back() == parts.lower.size() && std::ranges::is_sorted(starts) &&
              std::ranges::is_sorted(parts.supports, std::greater()) &&
              (count == 0 || parts.supports.front() <= context.object_count());
  for (ConceptId id = 0; fits && id < count; ++id) {
    fits = std::all_of(parts.lower.data() + starts[id], parts.lower.data() + starts[id + 1],
                       [&](ConceptId lower) { return id < lower && lower < count; });
  }
  if (!fits) throw InputError("the stored lattice is damaged: build it again from its context");
  return {std::move(context), std::move(parts)};
}

Lattice Lattice::with_support_between(Index least, Index most) const {
  return {context_, slice(*parts_, least, most)};
}

std::span<const ConceptId> Lattice::upper_neighbours(ConceptId id) const {
  Shared& shared = *shared_;
  std::call_once(shared.has_upper,
                 [&] { reverse_edges(shared.parts, shared.upper_starts, shared.upper); });
  const ConceptId* const upper = shared.upper.data();
  return {upper + shared.upper_starts[id], upper + shared.upper_starts[id + 1]};
}

bool Lattice::is_subconcept(ConceptId lower, ConceptId upper) const {
  return parts_->intents.row(upper).is_subset_of(parts_->intents.row(lower));
}

std::optional<ConceptId> Lattice::find(std::span<const Index> intent, Index wanted_support) const {
  const BinaryMatrix& intents = parts_->intents;
  const BitSet bits = intents.is_packed() ? BitSet(intents.column_count(), intent) : BitSet();
  const Row wanted = intents.is_packed() ? Row(bits.words()) : Row(intent);
  const auto peers = std::ranges::equal_range(parts_->supports, wanted_support, std::greater());
  const auto id_of = [&](const Index& support) -> ConceptId {
    return &support - parts_->supports.data();
  };
  const auto place = std::ranges::partition_point(
      peers, [&](const Index& peer) { return row_precedes(intents.row(id_of(peer)), wanted); });
  if (place == peers.end() || intents.row(id_of(*place)) != wanted) return std::nullopt;
  return id_of(*place);
}

std::optional<ConceptId> Lattice::largest_with(std::span<const Index> attributes) const {
  require_below(attributes, context_.attribute_count(), "attribute");
  return find(context_.closure_of(attributes), context_.support_of(attributes));
}

std::optional<ConceptId> Lattice::smallest_with(std::span<const Index> objects) const {
  require_below(objects, context_.object_count(), "object");
  const Indices attributes = context_.intent_of(objects);
  return find(attributes, context_.support_of(attributes));
}

std::optional<ConceptId> Lattice::meet(std::span<const ConceptId> concepts) const {
  require_below(concepts, size(), "concept");
  BitSet attributes(context_.attribute_count());
  for (const ConceptId id : concepts) parts_->intents.row(id).add_to(attributes.words().data());
  return largest_with(attributes.indices());
}

std::optional<ConceptId> Lattice::join(std::span<const ConceptId> concepts) const {
  require_below(concepts, size(), "concept");
  BitSet attributes = BitSet::full(context_.attribute_count());
  for (const ConceptId id : concepts) attributes &= parts_->intents.row_set(id);
  return largest_with(attributes.indices());
}

std::vector<ConceptId> Lattice::join_irreducibles() const {
  if (!parts_->is_aoc_poset && parts_->min_support == 0)
    return with_one_neighbour(*this, &Lattice::lower_neighbours);
  const Indices own = concepts_of_rows(*this);
  return concepts_of_irreducible_rows(
      context_, [&](Index g) { return own[g] < size() ? std::optional(own[g]) : std::nullopt; });
}

std::vector<ConceptId> Lattice::meet_irreducibles() const {
  return concepts_of_irreducible_rows(context_.transposed(),
                                      [&](Index a) { return attribute_concept(a); });
}

Lattice lattice_of(const View& view, Index min_support, bool aoc, const RunControl& control) {
  if (!aoc && is_found_from_bottom(view, min_support, control)) {
    return lattice_of_small_extents(view, min_support, control);
  }
  const bool is_beyond_all = min_support > view.object_count();
  const Index least = is_beyond_all ? kMaxContextSide + 1 : view.is_reversed() ? 0 : min_support;
  Lattice lattice = aoc ? Lattice::aoc_poset(view.context(), least, control)
                        : Lattice(view.context(), least, control);
  if (least == min_support || is_beyond_all) return lattice;
  return lattice.with_support_between(0, view.object_count() - min_support);
}

}  // namespace closura
