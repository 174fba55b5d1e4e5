#include "closura/io/prediction_writer.hpp"

#include <fmt/format.h>

#include "closura/io/escape.hpp"
#include "closura/io/hypothesis_writer.hpp"

namespace closura {
namespace {

bool is_left_open(const Prediction& prediction, bool abstain) {
  return abstain && prediction.verdict != Verdict::agreed;
}

std::string verdict_name(Verdict verdict) {
  return verdict == Verdict::agreed     ? "agreed"
         : verdict == Verdict::conflict ? "conflict"
                                        : "unknown";
}

}  // namespace

Notes describe_unseen_values(const Table& table) {
  std::size_t count = 0;
  std::string first;
  for (Index index = 0; !table.is_plain() && index < table.column_count(); ++index) {
    const Column column = table.column(index);
    for (Code code = 0; column.has_other_values() && code < column.value_count(); ++code) {
      if (column.levels()[code] == column.scale().level_count() && ++count == 1)
        first = fmt::format("'{}' in column '{}'", column.values()[code], column.name());
    }
  }
  if (count == 0) return {};
  return {fmt::format("the model has not seen {}{}; such a value meets only negations", first,
                      count == 1 ? "" : fmt::format(", nor {} more", count - 1))};
}

void write_predictions(const Model& model, const Table& table, bool abstain, RecordWriter& records,
                       const RunControl& control) {
  const auto conditions = SetNames::of(condition_names(model));
  const auto intents_of = [&](const Indices& hypotheses) {
    std::vector<NameSet> intents;
    intents.reserve(hypotheses.size());
    for (const Index index : hypotheses)
      intents.push_back(conditions->set(model.hypotheses[index].intent));
    return intents;
  };
  records.begin({"object", "class", "because", "against", "verdict", "score"});
  const auto write_one = [&](Index row, const Prediction& prediction) {
    records.write(record_of(
        table.objects()[row],
        is_left_open(prediction, abstain) ? Field() : model.classes[prediction.label].name,
        intents_of(prediction.because), intents_of(prediction.against),
        verdict_name(prediction.verdict), prediction.scores[prediction.label]));
  };
  predict(model, table, write_one, control);
}

void write_predictions(const Model& model, const Table& table, bool abstain, Output& text,
                       const RunControl& control) {
  constexpr std::size_t kMostReasons = 3;
  const Names conditions = condition_names(model);
  std::vector<std::string> reasons;
  reasons.reserve(model.hypotheses.size());
  for (const Hypothesis& hypothesis : model.hypotheses) {
    reasons.push_back(fmt::format("{} → {}\n", shown_hypothesis(hypothesis, conditions),
                                  shown_class(model.classes[hypothesis.label])));
  }
  const auto write_reasons = [&](const std::string& lead, const Indices& hypotheses) {
    for (std::size_t i = 0; i < std::min(kMostReasons, hypotheses.size()); ++i)
      text.write(lead + reasons[hypotheses[i]]);
    if (hypotheses.size() > kMostReasons)
      text.write(fmt::format("{}{} more\n", lead, hypotheses.size() - kMostReasons));
  };
  const auto write_one = [&](Index row, const Prediction& prediction) {
    text.write(fmt::format("{}: {}\n", printable(table.objects()[row]),
                           is_left_open(prediction, abstain)
                               ? fmt::format("left open ({})", verdict_name(prediction.verdict))
                               : shown_class(model.classes[prediction.label])));
    if (prediction.because.empty() && !is_left_open(prediction, abstain))
      text.write("  by default: it meets no hypothesis of this class\n");
    write_reasons("  because ", prediction.because);
    write_reasons("  despite ", prediction.against);
  };
  predict(model, table, write_one, control);
}

}  // namespace closura
