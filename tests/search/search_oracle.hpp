// What the tests of the engine compare it with.
#pragma once

#include "closura/search/concepts.hpp"
#include "support/oracle.hpp"
#include "support/shapes.hpp"

namespace closura::shapes {

// The extents are the set of all objects and every intersection of columns.
inline std::vector<Concept> concepts_of(const Context& context) {
  std::vector<BitSet> columns;
  std::set<BitSet> extents{BitSet::full(context.object_count())};
  for (Index a = 0; a < context.attribute_count(); ++a) {
    const BitSet& column =
        columns.emplace_back(context.object_count(), oracle::extent_of(context, {a}));
    std::vector<BitSet> meets{BitSet(column) -= column};
    bool has_empty_meet = false;
    for (const BitSet& extent : extents) {
      if (extent.intersects(column))
        meets.push_back(extent & column);
      else
        has_empty_meet = true;
    }
    extents.insert(meets.begin() + (has_empty_meet ? 0 : 1), meets.end());
  }
  std::vector<Concept> concepts;
  for (const BitSet& extent : extents) {
    Concept& found = concepts.emplace_back(Concept{extent.indices(), {}});
    for (Index a = 0; a < columns.size(); ++a) {
      if (extent.is_subset_of(columns[a])) found.intent.push_back(a);
    }
  }
  std::ranges::sort(concepts);
  return concepts;
}

inline bool holds(const Subtree& subtree, const Concept& found) {
  const auto is_in = [&](Index index) {
    return std::ranges::binary_search(subtree.names_objects ? found.extent : found.intent, index);
  };
  return std::ranges::all_of(subtree.has, is_in) && std::ranges::none_of(subtree.lacks, is_in) &&
         (subtree.one_of.empty() || std::ranges::any_of(subtree.one_of, is_in));
}

// On one thread.
inline void visit(const Context& context, const SearchOptions& options,
                  const std::function<Next(FoundConcept&)>& action) {
  struct Visitor final : ConceptVisitor {
    explicit Visitor(const std::function<Next(FoundConcept&)>& callback) : action(callback) {}
    Next visit(FoundConcept& found) override { return action(found); }
    const std::function<Next(FoundConcept&)>& action;
  };
  search_concepts(context, [&] { return std::make_unique<Visitor>(action); }, options,
                  {.threads = 1});
}

}  // namespace closura::shapes
