#include "closura/io/hypothesis_writer.hpp"
#include "report/findings.hpp"
#include "report/limits.hpp"
#include "report/sections.hpp"

namespace closura {
namespace {

constexpr Index kMostHypothesesShown = 24;
constexpr Index kMostColumnsLearned = 200;
constexpr double kLearningWork = 5e5;        // In cells, for each class.
constexpr Index kValuesForOneColumn = 1000;  // What free text adds to the work.

// Those with the most support, in the model's order.
Html hypothesis_table(const Model& model, bool is_significant) {
  std::vector<const Hypothesis*> chosen;
  for (const Hypothesis& hypothesis : model.hypotheses) {
    if (hypothesis.is_significant == is_significant) chosen.push_back(&hypothesis);
  }
  if (chosen.empty()) return html("<p>None.</p>\n");
  const std::size_t total = chosen.size();
  std::ranges::stable_sort(chosen, std::greater(), &Hypothesis::support);
  chosen.resize(std::min<std::size_t>(total, kMostHypothesesShown));
  std::ranges::sort(chosen);

  const Names conditions = condition_names(model);
  FindingsTable table({{"If"},
                       {"Then", "conclusion"},
                       {"Rows of the class", "number"},
                       {"Counterexamples", "number"},
                       {"p-value", "number"}});
  for (const Hypothesis* hypothesis : chosen) {
    const Model::Class& outcome = model.classes[hypothesis->label];
    table.add_row({premise_boxes(conditions, hypothesis->intent),
                   name_boxes({model.target + "=" + outcome.name}, Indices{0}),
                   html("{} of {}", hypothesis->support, outcome.size),
                   html("{}", hypothesis->counterexamples),
                   html("{}", fmt::format("{:.2g}", hypothesis->p_value))});
  }
  Html markup = table.markup();
  if (chosen.size() < total) {
    markup += limit_note(
        "These are the {} of {} with the most rows. <code>closura learn</code> lists all.",
        chosen.size(), total);
  }
  return markup;
}

}  // namespace

Html hypotheses_section(const Table& labelled, std::uint64_t seed, const Effort& effort) {
  const Index width =
      std::min(labelled.column_count() + labelled.context().attribute_count() / kValuesForOneColumn,
               kMostColumnsLearned);
  const double cost_of_row = static_cast<double>(width) * labelled.target()->value_count();
  const Excerpt examples =
      excerpt_of(labelled, effort.affords(kLearningWork, cost_of_row, 500, 50'000),
                 kMostColumnsLearned, seed, effort.control);
  const LearnOptions options{.seed = seed};
  const Learned learned = learn(examples.table, options, effort.control);

  Html markup = html(
      "<p>What the other columns say about <b>{}</b>. Rows can share attributes by accident, so "
      "each hypothesis was tested against {} shuffles of that column.",
      learned.model.target, options.permutations);
  for (const std::string& sentence : describe_accidents(learned)) markup += html(" {}", sentence);
  markup += html("</p>\n");
  for (const std::string& note : learned.notes) markup += limit_note("{}", note);
  if (!examples.description.empty()) {
    markup += limit_note("They were learned from only {}. <code>closura learn</code> takes all.",
                         examples.description);
  }
  return markup +=
         html("<h3>Significant <small>p ≤ {}</small></h3>\n{}<h3>Possibly accidental</h3>\n{}",
              fmt::to_string(options.alpha), hypothesis_table(learned.model, true),
              hypothesis_table(learned.model, false));
}

}  // namespace closura
