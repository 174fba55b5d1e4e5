#include "draw/part.hpp"

#include <fmt/format.h>

#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "closura/lattice/measures.hpp"
#include "closura/search/budget.hpp"
#include "closura/search/view_search.hpp"
#include "draw/text.hpp"

namespace closura::draw {
namespace {

// The top of a large lattice is much like a Boolean one, and a thicket well before 150 concepts.
constexpr Index kReadableSize = 40;

// It depends on the table and not on the clock, so that the picture is always the same.
std::uint64_t most_worth_counting(const Context& context) {
  const std::size_t crosses = context.cross_count();
  return crosses <= 1'000'000 ? 1'000'000 : crosses <= 25'000'000 ? 100'000 : 10'000;
}

// Concepts of the view's context in the order of their importance, and how many they are of.
struct Ranking {
  std::vector<Concept> concepts;
  std::optional<std::uint64_t> total;  // Empty if there are too many to count.
  bool is_local = false;  // Whether it ranks only the concepts on one side of its first.
};

// Attributes that together leave no more than so many objects, if any do.
Indices attributes_down_to(const Context& context, Index most_objects, const RunControl& control) {
  Indices attributes;
  BitSet extent = BitSet::full(context.object_count());
  for (Index m = 0; m < context.attribute_count() && extent.count() > most_objects; ++m) {
    control.check();
    attributes.push_back(m);
    extent &= context.columns().row_set(m);
  }
  return attributes;
}

// All concepts if there are at most `most`, and otherwise more than `size`.
Ranking rank_concepts(const View& view, const DiagramOptions& options, Index most, Index size,
                      const RunControl& control) {
  const Context& context = view.context();
  Ranking ranking;
  if (options.aoc) {
    const Lattice poset = lattice_of(view, options.min_support, true, control);
    ranking.total = poset.size();
    const Index count = poset.size() <= most ? poset.size() : size + 1;
    for (ConceptId id = 0; id < count; ++id) ranking.concepts.push_back(poset[id]);
    return ranking;
  }
  ranking.total = cost_within(
      most_worth_counting(context), view, options.min_support, [](Index) { return 1; }, control);
  const bool is_whole = ranking.total && *ranking.total <= most;
  SearchOptions search{.min_support = options.min_support};
  if (is_whole || (ranking.total && options.min_support > 0) || !view.is_reversed()) {
    ranking.concepts =
        top_concepts(view, is_whole ? most : size + 1, Measure::support, search, control);
    return ranking;
  }
  // Turned over, a lattice has its attributes at the bottom, and no quick way in from the top.
  ranking.is_local = options.min_support > 0;
  search = {
      .subtree = {.has = attributes_down_to(context, view.support(options.min_support), control)}};
  ranking.concepts = top_concepts(context, size + 1, Measure::support, search, control);
  return ranking;
}

// Concepts of equal support stay or go together, unless that leaves too few. Returns whether it
// did.
bool cut_between_supports(std::vector<Concept>& concepts, Index size) {
  const std::size_t first_left_out = concepts.back().extent.size();
  concepts.pop_back();
  const Index untied = std::ranges::count_if(
      concepts, [&](const Concept& ranked) { return ranked.extent.size() != first_left_out; });
  if (untied <= size / 4) return false;
  concepts.resize(untied);
  return true;
}

// The order among some concepts, with its own cover relation.
Lattice order_among(const Context& context, std::vector<Concept> concepts, Lattice::Parts parts) {
  sort_by_support(concepts);
  BinaryMatrix::Builder intents(context.attribute_count());
  for (const Concept& one : concepts) intents.add_row(one.intent);
  parts.intents = std::move(intents).finish();
  parts.lower_starts.push_back(0);
  const auto is_above = [&](ConceptId upper, ConceptId lower) {
    return parts.intents.row(upper).is_subset_of(parts.intents.row(lower));
  };
  for (ConceptId upper = 0; upper < concepts.size(); ++upper) {
    parts.supports.push_back(concepts[upper].extent.size());
    for (ConceptId lower = upper + 1; lower < concepts.size(); ++lower) {
      if (is_above(upper, lower) &&
          std::none_of(parts.lower.begin() + parts.lower_starts.back(), parts.lower.end(),
                       [&](ConceptId between) { return is_above(between, lower); })) {
        parts.lower.push_back(lower);
      }
    }
    parts.lower_starts.push_back(parts.lower.size());
  }
  return Lattice::from_parts(context, std::move(parts));
}

// Such as "concepts of the AOC-poset with at least 5 objects", to follow a number.
std::string asked_for(const View& view, const DiagramOptions& options, bool is_one) {
  return fmt::format(
      "{}concept{}{}{}", view.kind() == Kind::formal ? "" : name_of(view.kind()) + " ",
      is_one ? "" : "s", options.aoc ? " of the AOC-poset" : "",
      options.min_support > 0 ? " with at least " + counted(options.min_support, "object") : "");
}

std::string note_on_whole(const View& view, const DiagramOptions& options, Index size) {
  if (size == 0) return fmt::format("There are no {}.", asked_for(view, options, false));
  if (view.kind() == Kind::formal && !options.aoc && options.min_support == 0) return "";
  return fmt::format("The {} {}.", grouped(size), asked_for(view, options, size == 1));
}

// Cuts the ranking down to `size`, and says which concepts are left.
std::string cut_short(const View& view, Ranking& ranking, Index size) {
  std::vector<Concept>& concepts = ranking.concepts;
  const auto support = [&](const Concept& one) { return view.support(one.extent.size()); };
  const Index first = support(concepts.front());
  if (ranking.is_local) {
    concepts.resize(std::min<std::size_t>(size, concepts.size()));
    return fmt::format("one with {} and the nearest above it", counted(first, "object"));
  }
  const bool rises = first < support(concepts.back());
  const bool is_clean = cut_between_supports(concepts, size);
  const Index last = support(concepts.back());
  if (is_clean)
    return fmt::format("those with at {} {}", rises ? "most" : "least", counted(last, "object"));
  return fmt::format("those with the {} objects, but only some of those with {}",
                     rises ? "fewest" : "most", grouped(last));
}

}  // namespace

Part choose_part(const View& view, const DiagramOptions& options, const RunControl& control) {
  const Index most = options.max_concepts.value_or(kMostConceptsDrawnWhole);
  if (most < 1 || most > kMostConceptsDrawn) {
    throw InputError(fmt::format("a diagram cannot have at most {} concepts: choose from 1 to {}",
                                 most, kMostConceptsDrawn));
  }
  const Index size = options.max_concepts.value_or(kReadableSize);
  Ranking ranking = rank_concepts(view, options, most, size, control);
  const bool is_cut_short = ranking.total != ranking.concepts.size() || ranking.total > most;
  std::string note;
  if (is_cut_short) {
    const std::string which = cut_short(view, ranking, size);
    note = fmt::format("Showing {} of {} {}: {}. {}", grouped(ranking.concepts.size()),
                       ranking.total ? grouped(*ranking.total)
                                     : "more than " + grouped(most_worth_counting(view.context())),
                       asked_for(view, options, false), which, options.advice);
  } else {
    note = note_on_whole(view, options, ranking.concepts.size());
  }
  Lattice::Parts parts{.min_support = view.is_reversed() ? 0 : options.min_support,
                       .is_aoc_poset = options.aoc};
  return {order_among(view.context(), std::move(ranking.concepts), std::move(parts)), note,
          is_cut_short};
}

}  // namespace closura::draw
