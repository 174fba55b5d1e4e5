#include "closura/lattice/lattice.hpp"
#include "closura/run/parallel.hpp"
#include "lattice/parts.hpp"

namespace closura {
namespace {

// The object and attribute concepts with at least the support, each once and without edges.
Lattice::Parts introducing_concepts(const Context& context, Index min_support,
                                    const RunControl& control) {
  Pacer pacer(control);
  BinaryMatrix::Builder builder(context.attribute_count());
  Indices supports;
  const auto add = [&](Row intent, Index support) {
    if (support < min_support) return;
    builder.add_row(intent);
    supports.push_back(support);
  };
  for (const Index attribute : find_distinct_rows(context.columns()).first) {
    const Index support = context.supports()[attribute];
    pacer.tick(support + context.object_count() / 64 + 1);
    if (support >= min_support) add(Row(context.closure_of({&attribute, 1})), support);
  }
  const DistinctRows groups = find_distinct_rows(context.rows());
  Index longest = 0;
  for (const Index g : groups.first) longest = std::max(longest, context.rows().row(g).size());
  Indices row_supports = groups.multiplicity;
  parallel_ranges(control, groups.first.size(), 64, [&](Index begin, Index end, unsigned) {
    for (Index group = begin; group < end; ++group) {
      const Row row = context.rows().row(groups.first[group]);
      if (row.size() != longest) row_supports[group] = context.support_of(row.indices());
    }
  });
  for (Index group = 0; group < groups.first.size(); ++group)
    add(context.rows().row(groups.first[group]), row_supports[group]);
  const BinaryMatrix intents = std::move(builder).finish();
  const Indices distinct = find_distinct_rows(intents).first;
  Lattice::Parts parts{.min_support = min_support, .is_aoc_poset = true};
  parts.intents = intents.select_rows(distinct);
  for (const Index row : distinct) parts.supports.push_back(supports[row]);
  parts.lower_starts.assign(distinct.size() + 1, 0);
  return parts;
}

// Going upwards, a subconcept is a neighbour unless one of its known upper neighbours is a
// subconcept too.
std::vector<Indices> lower_neighbours_among(const Lattice::Parts& parts, Pacer& pacer) {
  const Index count = parts.supports.size();
  const Context holders(parts.intents);
  const bool ends_empty = count != 0 && parts.supports.back() == 0;
  Index longest = 0;
  for (ConceptId id = 0; id + ends_empty < count; ++id) {
    longest = std::max(longest, parts.intents.row(id).size());
  }
  std::vector<Indices> lowers(count);
  std::vector<Indices> uppers(count);
  Indices last_seen_below(count, count);
  for (ConceptId id = count - ends_empty; id-- > 0;) {
    const Row intent = parts.intents.row(id);
    Indices below = intent.size() < longest ? holders.extent_of(intent.indices())
                                            : Indices(ends_empty, count - 1);
    std::erase(below, id);
    pacer.tick(below.size() + count / 64 + 1);
    for (const ConceptId lower : below) last_seen_below[lower] = id;
    for (const ConceptId lower : below) {
      const auto is_between = [&](ConceptId upper) { return last_seen_below[upper] == id; };
      if (lower + ends_empty == count ? below.size() > 1
                                      : std::ranges::any_of(uppers[lower], is_between)) {
        continue;
      }
      lowers[id].push_back(lower);
      uppers[lower].push_back(id);
    }
  }
  return lowers;
}

}  // namespace

Lattice Lattice::aoc_poset(const Context& context, Index min_support, const RunControl& control) {
  Pacer pacer(control);
  Parts parts = introducing_concepts(context, min_support, control);
  renumber(parts, control);
  parts.lower_starts.resize(1);
  for (const Indices& lowers : lower_neighbours_among(parts, pacer)) {
    parts.lower.insert(parts.lower.end(), lowers.begin(), lowers.end());
    parts.lower_starts.push_back(parts.lower.size());
  }
  return {context, std::move(parts)};
}

}  // namespace closura
