#include "search/root.hpp"

#include <fmt/format.h>

#include <numeric>

#include "closura/error.hpp"

namespace closura::engine {
namespace {}  // namespace

std::optional<Subtree> normalised(const Subtree& subtree, Index attribute_count) {
  if (subtree.is_whole()) return subtree;
  for (const Indices* list : {&subtree.has, &subtree.lacks, &subtree.one_of}) {
    for (const Index attribute : *list) {
      if (attribute >= attribute_count) {
        throw InputError(fmt::format("a subtree names index {}, but this table has only {}",
                                     attribute, attribute_count));
      }
    }
  }
  const BitSet has(attribute_count, subtree.has);
  const BitSet lacks(attribute_count, subtree.lacks);
  const BitSet one_of(attribute_count, subtree.one_of);
  if (has.intersects(lacks) || (!one_of.empty() && one_of.is_subset_of(lacks))) return std::nullopt;
  Subtree result{has.indices(), lacks.indices()};
  if (has.intersects(one_of)) return result;
  BitSet taken = lacks;
  for (const Index attribute : subtree.one_of) {  // Their order is that of the search.
    if (!taken.contains(attribute)) result.one_of.push_back(attribute);
    taken.insert(attribute);
  }
  return result;
}

Root::Root(const Context& context, const Subtree& subtree)
    : whole(context.rows()),
      is_rearranged(!subtree.is_whole()),
      guard_count(subtree.lacks.size()),
      one_of_count(subtree.one_of.size()) {
  BitSet rest = BitSet::full(context.attribute_count());
  for (const Index attribute : subtree.has) rest.erase(attribute);
  for (const Indices* list : {&subtree.lacks, &subtree.one_of}) {
    for (const Index attribute : *list) rest.erase(attribute);
    attributes.insert(attributes.end(), list->begin(), list->end());
  }
  rest.for_each([&](Index attribute) { attributes.push_back(attribute); });
  if (is_rearranged) {
    Indices objects = context.extent_of(subtree.has);
    if (one_of_count != 0) {
      BitSet wanted(context.object_count());
      for (const Index attribute : subtree.one_of)
        context.columns().row(attribute).add_to(wanted.words().data());
      std::erase_if(objects, [&](Index object) { return !wanted.contains(object); });
    }
    rearranged = whole.select_rows(objects).select_columns(attributes);
  }
  DistinctRows distinct = find_distinct_rows(matrix());
  rows = std::move(distinct.first);
  weights = std::move(distinct.multiplicity);
}

bool searches_transposed(const Context& context, const SearchOptions& options) {
  if (!options.subtree.is_whole()) return options.subtree.names_objects;
  return options.min_support <= 1 && !options.visitors_prune && options.rising_support == nullptr &&
         context.attribute_count() > 2 * std::uint64_t{context.object_count()};
}

std::uint64_t run_search(const Context& context, const VisitorFactory* make_visitor,
                         const SearchOptions& options, const RunControl& control, Word* routes) {
  control.check();
  const bool is_transposed = searches_transposed(context, options);
  const Context searched = is_transposed ? context.transposed() : context;
  const std::optional<Subtree> subtree = normalised(options.subtree, searched.attribute_count());
  if (!subtree) return 0;
  const Index least_rows = is_transposed ? 0 : options.min_support;
  const Root root(searched, *subtree);

  Team team(searched, is_transposed, options, make_visitor, control);
  team.run([&](Miner& miner, Path path) {
    for (const Index attribute : subtree->has) path.push(attribute);
    mine(miner, root, least_rows <= 1, path);
    if (least_rows == 0 && subtree->lacks.empty() && !root.matrix().has_full_row()) {
      for (const Index attribute : root.attributes) path.push(attribute);
      miner.report(path, 0);
    }
  });
  if (routes != nullptr) *routes |= team.routes_taken();
  return team.concept_count();
}

}  // namespace closura::engine
