#include <fmt/format.h>

#include <array>
#include <cmath>

#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "hypotheses/classifier.hpp"
#include "hypotheses/conditions.hpp"

namespace closura {
namespace {

const std::array<std::string, 3> kLearnerNames = {"auto", "jsm", "vkf"};

// `met` are the hypotheses that the row meets.
void decide(const Model& model, const Indices& met, Prediction& prediction) {
  auto& [label, verdict, because, against, scores] = prediction;
  scores.clear();
  for (const Model::Class& each : model.classes) scores.push_back(each.bias);
  for (const Index index : met)
    scores[model.hypotheses[index].label] += model.hypotheses[index].weight;
  label = std::ranges::max_element(scores) - scores.begin();
  turn_into_chances(scores);

  because.clear();
  against.clear();
  for (const Index index : met)
    (model.hypotheses[index].label == label ? because : against).push_back(index);
  verdict = met.empty() ? Verdict::unknown : against.empty() ? Verdict::agreed : Verdict::conflict;
}

}  // namespace

std::string_view name_of(Learner learner) { return kLearnerNames[static_cast<int>(learner)]; }

Learner learner_named(std::string_view name) {
  return static_cast<Learner>(place_among(kLearnerNames, name));
}

void turn_into_chances(std::span<double> scores) {
  const double top = std::ranges::max(scores);
  double total = 0;
  for (double& score : scores) total += score = std::exp(score - top);
  for (double& score : scores) score /= total;
}

void classify(const Model& model, const Context& context,
              const std::function<void(Index row, const Prediction&)>& visit,
              const RunControl& control) {
  Indices heaviest_first = indices_below(model.hypotheses.size());
  std::ranges::stable_sort(heaviest_first, std::greater(),
                           [&](Index index) { return model.hypotheses[index].weight; });
  Pacer pacer(control);
  Prediction prediction;
  // Each hypothesis is tried on a word's worth of rows at once.
  std::vector<Word> rows_with(context.attribute_count());
  std::array<Indices, 64> met;
  for (Index first = 0; first < context.object_count(); first += 64) {
    const Index count = std::min<Index>(64, context.object_count() - first);
    pacer.tick(64 * (rows_with.size() + heaviest_first.size() + 1));
    std::ranges::fill(rows_with, 0);
    for (Index i = 0; i < count; ++i)
      context.rows().row(first + i).for_each([&](Index a) { rows_with[a] |= bit(i); });
    for (const Index index : heaviest_first) {
      Word rows = low_bits(count);
      for (const Index condition : model.hypotheses[index].intent) rows &= rows_with[condition];
      for_each_bit(rows, [&](Index i) { met[i].push_back(index); });
    }
    for (Index i = 0; i < count; ++i) {
      decide(model, met[i], prediction);
      visit(first + i, prediction);
      met[i].clear();
    }
  }
}

void predict(const Model& model, const Table& table,
             const std::function<void(Index row, const Prediction&)>& visit,
             const RunControl& control) {
  if (!(table.context().attributes() == model.schema.attributes()))
    throw InputError(
        "the table has other attributes than the model; read it by the model's schema");
  classify(model, Context(rows_by_condition(table, model.conditions, control).transposed()), visit,
           control);
}

}  // namespace closura
