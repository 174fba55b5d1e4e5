#include "closura/search/budget.hpp"
#include "hypotheses/class_split.hpp"
#include "hypotheses/learners.hpp"

namespace closura {
namespace {

// Below a concept that no counterexample refutes, no hypothesis is minimal.
class UnrefutedCollector final : public ConceptVisitor {
 public:
  UnrefutedCollector(const ClassSplit& split, std::vector<Indices>& all)
      : split_(split), all_(all) {}

  Next visit(FoundConcept& found) override {
    if (split_.is_refuted(found.unordered_intent())) return Next::go_on;
    const auto intent = found.intent();
    own_.emplace_back(intent.begin(), intent.end());
    return Next::skip_subconcepts;
  }

  void finish() override { std::ranges::move(own_, std::back_inserter(all_)); }

 private:
  const ClassSplit& split_;
  std::vector<Indices>& all_;
  std::vector<Indices> own_;
};

}  // namespace

std::vector<Hypothesis> minimal_hypotheses(const Examples& examples, Index min_support,
                                           const RunControl& control) {
  std::vector<Hypothesis> hypotheses;
  for (Index label = 0; label < examples.class_count; ++label) {
    const ClassSplit split(examples, label);
    std::vector<Indices> intents;
    search_concepts(
        split.examples(), [&] { return std::make_unique<UnrefutedCollector>(split, intents); },
        {.min_support = min_support, .visitors_prune = true}, control);
    add_minimal(std::move(intents), label, hypotheses, control);
  }
  return hypotheses;
}

bool are_minimal_hypotheses_quick(const Examples& examples, Index min_support,
                                  const RunControl& control) {
  constexpr std::uint64_t kBudget = 1'000'000'000;
  constexpr std::uint64_t kKeepingOne = 500;
  const auto cost = [&](Index) {
    return kKeepingOne + cost_of_finding_a_concept(examples.context);
  };
  for (Index label = 0; label < examples.class_count; ++label) {
    const Context part(examples.context.rows().select_rows(examples.rows_of(label)));
    const std::uint64_t share = kBudget / examples.size() * part.object_count();
    if (!cost_within(share, View(part), min_support, cost, control)) return false;
  }
  return true;
}

}  // namespace closura
