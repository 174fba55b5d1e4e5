#include "closura/implications/rules.hpp"

#include <map>

#include "bits/radix_sort.hpp"
#include "closura/error.hpp"
#include "lattice/covers.hpp"

namespace closura {

Rule Rules::operator[](std::size_t i) const {
  const auto [upper, lower, lift] = edges_[i];
  Rule rule{intents_.row(upper).indices(), {}, supports_[lower], supports_[upper], lift};
  intents_.row(lower).for_each_beyond(intents_.row(upper),
                                      [&](Index a) { rule.conclusion.push_back(a); });
  return rule;
}

std::vector<Rule> Rules::all() const {
  std::vector<Rule> list;
  list.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) list.push_back((*this)[i]);
  return list;
}

Rules luxenburger_basis(const Context& context, const RuleOptions& options,
                        const RunControl& control) {
  if (!(options.min_confidence >= 0 && options.min_confidence <= 1))
    throw InputError("the minimum confidence must be from 0 to 1");
  Lattice::Parts parts = find_covers(context, options.min_support, options.min_confidence, control);
  control.check_room_for(parts.lower.size() * (2 * sizeof(Rules::Edge) + sizeof(Keyed)));

  std::map<Indices, Index> known_supports;
  const auto support_of = [&](const Indices& attributes) {
    if (attributes.size() == 1) return context.support_of(attributes);
    const auto [known, is_new] = known_supports.try_emplace(attributes);
    return is_new ? known->second = context.support_of(attributes) : known->second;
  };

  // The edges come by falling support of the premise, so among equal confidences they are in order.
  Buffer<Rules::Edge> edges(parts.lower.size());
  Buffer<Keyed> order(edges.size());
  Indices conclusion;
  Pacer pacer(control);
  for (ConceptId upper = 0; upper < parts.supports.size(); ++upper) {
    for (std::size_t i = parts.lower_starts[upper]; i < parts.lower_starts[upper + 1]; ++i) {
      pacer.tick(100);
      const ConceptId lower = parts.lower[i];
      conclusion.clear();
      parts.intents.row(lower).for_each_beyond(parts.intents.row(upper),
                                               [&](Index a) { conclusion.push_back(a); });
      const double confidence = 1.0 * parts.supports[lower] / parts.supports[upper];
      edges[i] = {upper, lower, confidence * context.object_count() / support_of(conclusion)};
      order[i] = {~std::bit_cast<Word>(confidence), i};
    }
  }
  radix_sort(order, std::less());

  Rules rules;
  rules.intents_ = std::move(parts.intents);
  rules.supports_ = std::move(parts.supports);
  rules.edges_.resize(edges.size());
  std::ranges::transform(order, rules.edges_.begin(),
                         [&](Keyed keyed) { return edges[keyed.item]; });
  return rules;
}

Rules luxenburger_basis(const View& view, const RuleOptions& options, const RunControl& control) {
  if (view.kind() == Kind::attribute_three_way) {
    throw InputError(
        "attribute-three-way concepts count each object twice, as having and as lacking, so "
        "a confidence would mean nothing. For rules with negated attributes, use the kind "
        "three-way");
  }
  return luxenburger_basis(view.context(), options, control);
}

}  // namespace closura
