#include "closura/implications/basis.hpp"

#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "implications/by_closures.hpp"
#include "implications/premise_search.hpp"
#include "implications/reduction.hpp"
#include "lattice/size_estimate.hpp"

namespace closura {
namespace {

using Clock = RunControl::Clock;

class TransversalRoute {
 public:
  TransversalRoute(const RankedContext& ranked, Index min_support, const RunControl& control)
      : control_(control),
        context_(ranked, min_support, true, control),
        search_(context_, control) {}

  PremiseSearch& search() { return search_; }
  Implications finish() {
    search_.advance();
    return reduce_to_basis(context_, std::move(search_).finish(), control_);
  }

 private:
  const RunControl& control_;
  PremiseContext context_;
  PremiseSearch search_;
};

// Either route can lose by a factor of a hundred. The least that closures take follows from the
// number of concepts, so transversals go first, for a share of that time, or longer if they are
// then well on their way. They get further turns if closures prove slow without finding much.
class RouteChoice {
 public:
  RouteChoice(const RankedContext& ranked, Index min_support, const RunControl& control)
      : ranked_(ranked),
        min_support_(min_support),
        control_(control),
        expected_(kSecondsPerConcept *
                  std::min(estimate_concept_count(ranked, min_support, control), 1e15)) {}

  Implications run() && {
    if (try_transversals(expected_ / 3)) return rival_->finish();
    if (rival_ && rival_->search().progress() > 0.25 && try_transversals(expected_))
      return rival_->finish();
    const auto start = Clock::now();
    const double rival_head_start = rival_seconds_;
    const auto goes_on = [&](std::size_t found) {
      const double own = seconds_since(start) - (rival_seconds_ - rival_head_start);
      return !try_transversals((own - expected_ - kSecondsPerImplication * found) / 2);
    };
    auto basis = basis_by_closures(ranked_, min_support_, goes_on, control_);
    return basis ? std::move(*basis) : rival_->finish();
  }

 private:
  // Rough figures, which affect only the time taken.
  static constexpr double kSecondsPerConcept = 60e-9;
  static constexpr double kSecondsPerImplication = 3e-6;
  static constexpr double kSecondsPerCandidate = 0.4e-6;
  static constexpr double kShortestTurn = 1e-3;
  static constexpr double kHopelessSeconds = 3600;

  // Whether their search ends within this many seconds in all, counting the reduction still to
  // come.
  bool try_transversals(double allowance) {
    const auto left = [&] {
      const double reduction = rival_ ? kSecondsPerCandidate * rival_->search().size() : 0;
      return allowance - rival_seconds_ - reduction / control_.thread_count();
    };
    while (!has_rival_failed_ && left() > kShortestTurn + rival_seconds_ / 16) {
      const auto start = Clock::now();
      try {
        if (!rival_) rival_.emplace(ranked_, min_support_, control_);
        const std::chrono::duration<double> turn(std::min(left() / 2, 1.0));
        if (rival_->search().advance(start + std::chrono::duration_cast<Clock::duration>(turn)))
          return true;
        control_.check_room_for(2 * rival_->search().bytes());
      } catch (const LimitError&) {
        if (expected_ > kHopelessSeconds) throw;
        rival_.reset();  // Closures may need less memory. They meet any other limit themselves.
        has_rival_failed_ = true;
      }
      rival_seconds_ += seconds_since(start);
    }
    return false;
  }

  const RankedContext& ranked_;
  const Index min_support_;
  const RunControl& control_;
  const double expected_;
  std::optional<TransversalRoute> rival_;
  double rival_seconds_ = 0;
  bool has_rival_failed_ = false;
};

// Calls find(ranked context), which need not allow for a context without objects, and gives its
// result the context's own numbers and the promised order.
template <class Find>
Implications in_context_terms(const Context& context, Index min_support, const RunControl& control,
                              Find find) {
  Implications found(context.attribute_count());
  if (context.object_count() < min_support || context.attribute_count() == 0) return found;
  if (context.object_count() == 0) {
    found.add_impossible({});
    return found;
  }
  const RankedContext ranked(context, min_support);
  found = find(ranked);
  found.renumber(ranked.original, context.attribute_count(), control);
  found.sort(control);
  return found;
}

// It stops at the first counterexample, and is quickest with the rarest attribute first.
bool implies(const BinaryMatrix& columns, std::span<const Index> premise, Index attribute) {
  const Row conclusion = columns.row(attribute);
  if (premise.empty()) return conclusion.size() == columns.column_count();
  for (std::size_t w = 0; w < conclusion.words().size(); ++w) {
    Word counterexamples = ~conclusion.words()[w];
    for (std::size_t i = 0; i < premise.size() && counterexamples != 0; ++i) {
      counterexamples &= columns.row(premise[i]).words()[w];
    }
    if (counterexamples != 0) return false;
  }
  return std::ranges::none_of(columns.row(premise[0]).list(), [&](Index object) {
    const auto has = [&](Index a) { return columns.contains(a, object); };
    return !has(attribute) && std::ranges::all_of(premise.subspan(1), has);
  });
}

}  // namespace

BasisRoute parse_basis_route(std::string_view name) {
  const std::string names[] = {"auto", "closures", "transversals"};
  return static_cast<BasisRoute>(place_among(names, name));
}

Implications canonical_basis(const Context& context, const BasisOptions& options,
                             const RunControl& control) {
  const Index least = options.min_support;
  return in_context_terms(context, least, control, [&](const RankedContext& ranked) {
    if (options.route == BasisRoute::automatic) return RouteChoice(ranked, least, control).run();
    if (options.route == BasisRoute::transversals)
      return TransversalRoute(ranked, least, control).finish();
    return *basis_by_closures(ranked, least, [](std::size_t) { return true; }, control);
  });
}

Implications proper_premises(const Context& context, Index min_support, const RunControl& control) {
  const Implications pairs =
      in_context_terms(context, min_support, control, [&](const RankedContext& ranked) {
        const PremiseContext premises(ranked, min_support, false, control);
        PremiseSearch search(premises, control);
        search.advance();
        control.check_room_for(search.bytes());
        std::vector<Implications> lists = std::move(search).finish();
        for (const Implications& list : std::span(lists).subspan(1)) lists[0].append(list);
        return std::move(lists[0]);
      });
  control.check_room_for(2 * pairs.bytes());
  Implications merged(context.attribute_count());
  Indices conclusion;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (pairs.implies_all(i)) {
      merged.add_impossible(pairs.premise(i), pairs.listed(i));
      continue;
    }
    conclusion.push_back(pairs.listed(i)[0]);
    if (i + 1 < pairs.size() && std::ranges::equal(pairs.premise(i), pairs.premise(i + 1)))
      continue;
    std::ranges::sort(conclusion);
    merged.add(pairs.premise(i), conclusion, pairs.support(i));
    conclusion.clear();
  }
  return merged;
}

Indices shortened_premise(const Context& context, std::span<const Index> premise) {
  const BinaryMatrix& columns = context.columns();
  // The rarest attributes come first, since they say the most.
  std::vector<std::pair<Index, Index>> by_support;
  for (const Index attribute : premise)
    by_support.emplace_back(columns.row(attribute).size(), attribute);
  std::ranges::sort(by_support);
  Indices kept;
  for (const auto& [support, attribute] : by_support) {
    if (!implies(columns, kept, attribute)) kept.push_back(attribute);
  }
  for (std::size_t i = kept.size(); i-- > 0;) {
    const Index attribute = kept[i];
    kept.erase(kept.begin() + i);
    if (!implies(columns, kept, attribute)) kept.insert(kept.begin() + i, attribute);
  }
  std::ranges::sort(kept);
  return kept;
}

}  // namespace closura
