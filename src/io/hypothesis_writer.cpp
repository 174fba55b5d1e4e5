#include "closura/io/hypothesis_writer.hpp"

#include <fmt/format.h>

#include "closura/context/wording.hpp"
#include "closura/io/escape.hpp"

namespace closura {
namespace {

void write_hypothesis_section(const Model& model, bool is_significant, const std::string& title,
                              Output& text) {
  const Names conditions = condition_names(model);
  const bool has_weights = model.learner == Learner::automatic;
  const auto count =
      std::ranges::count(model.hypotheses, is_significant, &Hypothesis::is_significant);
  text.write(fmt::format("\n{}: {}\n", title, count == 0 ? "none" : std::to_string(count)));
  std::optional<Index> label;
  for (const Hypothesis& hypothesis : model.hypotheses) {
    if (hypothesis.is_significant != is_significant) continue;
    if (label != hypothesis.label) {
      const Model::Class& each = model.classes[hypothesis.label];
      text.write(fmt::format("\n  {} = {} ({})\n", printable(model.target), shown_class(each),
                             counted(each.size, "row")));
      text.write(fmt::format("    support  counterexamples  p-value{}  if\n",
                             has_weights ? "  weight" : ""));
      label = hypothesis.label;
    }
    text.write(fmt::format("    {:7}  {:15}  {:7.2g}{}  {}\n", hypothesis.support,
                           hypothesis.counterexamples, hypothesis.p_value,
                           has_weights ? fmt::format("  {:6.2f}", hypothesis.weight) : "",
                           shown_hypothesis(hypothesis, conditions)));
  }
}

}  // namespace

std::string shown_class(const Model::Class& each) {
  return each.name.empty() ? "(blank)" : printable(each.name);
}

std::string shown_hypothesis(const Hypothesis& hypothesis, const Names& conditions) {
  if (hypothesis.intent.empty()) return "(any row)";
  return printable(fmt::to_string(fmt::join(conditions.at(hypothesis.intent), ", ")));
}

void write_hypotheses(const Model& model, RecordWriter& records) {
  const auto conditions = SetNames::of(condition_names(model));
  records.begin(
      {"class", "intent", "support", "counterexamples", "p_value", "significant", "weight"});
  for (const Hypothesis& hypothesis : model.hypotheses) {
    records.write({model.classes[hypothesis.label].name, conditions->set(hypothesis.intent),
                   std::uint64_t{hypothesis.support}, std::uint64_t{hypothesis.counterexamples},
                   hypothesis.p_value, hypothesis.is_significant, hypothesis.weight});
  }
}

void write_hypotheses(const Learned& learned, const LearnOptions& options, Output& text) {
  const Model& model = learned.model;
  text.write(fmt::format("{} for {}, by the method {}.\n",
                         counted(model.hypotheses.size(), "hypothesis"), printable(model.target),
                         name_of(model.learner)));
  for (const std::string& sentence : describe_accidents(learned)) text.write(sentence + "\n");
  if (options.permutations == 0) {
    write_hypothesis_section(model, false, "Not tested", text);
  } else if (!model.hypotheses.empty()) {
    write_hypothesis_section(model, true, fmt::format("Significant (p ≤ {})", options.alpha), text);
    write_hypothesis_section(model, false, "Could be accidents", text);
  }
  const auto fallback = std::ranges::max_element(model.classes, {}, &Model::Class::bias);
  text.write(fmt::format("\nA row that meets no hypothesis is taken for {} = {}.\n",
                         printable(model.target), shown_class(*fallback)));
}

Notes describe_accidents(const Learned& learned) {
  Notes sentences;
  if (const std::optional<double> expected = learned.expected_accidents) {
    Index rows = 0;
    for (const Model::Class& each : learned.model.classes) rows += each.size;
    const std::string amount = *expected < 1     ? "less than one accident"
                               : *expected < 1.5 ? "about one accident"
                                                 : fmt::format("about {:.0f} accidents", *expected);
    sentences.push_back(fmt::format(
        "Expect {} in {}: that is what the method finds once the classes are shuffled.", amount,
        learned.shuffled_rows == rows
            ? "a table like this one"
            : fmt::format("just {} rows like these", learned.shuffled_rows)));
  }
  if (learned.bounded_count > 0) {
    sentences.push_back(
        fmt::format("The search was too large to test in full. For {} the p-value is a "
                    "conservative bound, which errs on the side of \"not significant\".",
                    counted(learned.bounded_count, "hypothesis")));
  }
  return sentences;
}

void write_validation(const Validation& validation, RecordWriter& records) {
  records.begin({"folds", "accuracy", "balanced_accuracy", "baseline_accuracy",
                 "baseline_balanced_accuracy"});
  records.write({std::uint64_t{validation.folds}, validation.accuracy, validation.balanced_accuracy,
                 validation.baseline_accuracy, validation.baseline_balanced_accuracy});
}

std::string describe_validation(const Validation& validation) {
  return fmt::format(
      "Cross-validation in {} folds: accuracy {:.1f}% (majority baseline {:.1f}%), balanced "
      "accuracy {:.1f}% (majority baseline {:.1f}%).",
      validation.folds, 100 * validation.accuracy, 100 * validation.baseline_accuracy,
      100 * validation.balanced_accuracy, 100 * validation.baseline_balanced_accuracy);
}

}  // namespace closura
