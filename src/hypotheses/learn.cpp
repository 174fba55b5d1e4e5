#include "closura/hypotheses/learn.hpp"

#include <fmt/format.h>

#include <cmath>

#include "closura/error.hpp"
#include "hypotheses/classifier.hpp"
#include "hypotheses/conditions.hpp"
#include "hypotheses/learners.hpp"
#include "hypotheses/shuffles.hpp"
#include "hypotheses/significance.hpp"

namespace closura {
namespace {

// A table made ready for one learner.
class Lesson {
 public:
  Lesson(const Table& table, const LearnOptions& options, const RunControl& control);

  const Examples& examples() const { return examples_; }
  const std::vector<Condition>& conditions() const { return vocabulary_.conditions; }

  // Classes and hypotheses, which refer to conditions().
  Model learn_from(const Examples& examples) const;
  void estimate_accidents(Learned& learned) const;

 private:
  Index min_support(Index rows) const { return std::max<Index>(1, options_.min_support.of(rows)); }

  const LearnOptions& options_;
  const RunControl& control_;
  Vocabulary vocabulary_;
  Examples examples_;
};

Lesson::Lesson(const Table& table, const LearnOptions& options, const RunControl& control)
    : options_(options), control_(control) {
  const std::optional<Column>& target = table.target();
  if (!target) throw InputError("learning needs a target: name the column of classes");
  Indices labelled;
  target->codes().for_each([&](Index row, Code code) {
    if (code == kUnknown) return;
    labelled.push_back(row);
    examples_.labels.push_back(code);
  });
  if (labelled.empty()) {
    throw InputError(fmt::format("no row has a value in column '{}', so there is nothing to learn",
                                 target->name()));
  }
  examples_.class_count = target->value_count();
  if (examples_.class_count > kMaxClasses) {
    throw InputError(
        fmt::format("column '{}' has {} different values, and there may be at most {} classes. "
                    "Group the values, or take another column",
                    target->name(), examples_.class_count, kMaxClasses));
  }
  if (options.learner == Learner::automatic) {
    vocabulary_ = rich_vocabulary(table, min_support(labelled.size()), control);
    examples_.context = Context(rows_by_condition(table, conditions(), control).transposed());
  } else {
    vocabulary_ = plain_vocabulary(table);
    examples_.context = table.context();
  }
  if (labelled.size() < table.row_count())
    examples_.context = Context(examples_.context.rows().select_rows(labelled));
}

Model Lesson::learn_from(const Examples& examples) const {
  Model model{.learner = options_.learner};
  const Index support = min_support(examples.size());
  const bool is_fitted = options_.learner == Learner::automatic;
  // Unless they are fitted, biases are too small to outweigh any hypothesis.
  for (const Index size : examples.class_sizes())
    model.classes.push_back({.size = size, .bias = 0.5 * size / examples.size()});
  if (is_fitted) {
    WeightedHypotheses boosted =
        boosted_hypotheses(examples, vocabulary_.family_ends, support, options_.seed, control_);
    model.hypotheses = std::move(boosted.hypotheses);
    for (Index label = 0; label < examples.class_count; ++label)
      model.classes[label].bias = boosted.biases[label];
  } else if (options_.learner == Learner::jsm) {
    model.hypotheses = minimal_hypotheses(examples, support, control_);
  } else {
    model.hypotheses =
        sampled_hypotheses(examples, support, options_.samples, options_.seed, control_);
  }
  Pacer pacer(control_);
  for (Hypothesis& hypothesis : model.hypotheses) {
    pacer.tick(words_for(examples.size()) * hypothesis.intent.size());
    for (const Index row : examples.context.extent_of(hypothesis.intent))
      ++(examples.labels[row] == hypothesis.label ? hypothesis.support
                                                  : hypothesis.counterexamples);
    if (!is_fitted) hypothesis.weight = std::log1p(hypothesis.support);
  }
  return model;
}

void Lesson::estimate_accidents(Learned& learned) const {
  constexpr Index kMostRuns = 5;
  constexpr Index kRowsInAllRuns = 1000;
  const Index runs = std::clamp<Index>(kRowsInAllRuns / examples_.size(), 1, kMostRuns);
  Indices rows = indices_below(examples_.size());
  Random(options_.seed).shuffle(rows);
  Examples shuffled = examples_;
  double found = 0;
  for (Index run = 0; run < runs; ++run) {
    shuffled.labels = shuffled_labels(shuffled.labels, options_.seed, run);
    while (run == 0 && options_.learner == Learner::jsm &&
           !are_minimal_hypotheses_quick(shuffled, min_support(rows.size()), control_)) {
      rows.resize((rows.size() + 1) / 2);
      shuffled = examples_.select(rows);
      shuffled.labels = shuffled_labels(shuffled.labels, options_.seed, run);
    }
    found += static_cast<double>(learn_from(shuffled).hypotheses.size());
  }
  learned.expected_accidents = found / runs;
  learned.shuffled_rows = rows.size();
}

// Keeps the conditions that are used, in the order of the table's columns.
void adopt_conditions(Model& model, const std::vector<Condition>& all, const Table& table) {
  BitSet used(all.size());
  for (const Hypothesis& hypothesis : model.hypotheses) {
    for (const Index condition : hypothesis.intent) used.insert(condition);
  }
  Indices order = used.indices();
  std::ranges::stable_sort(order, {}, [&](Index index) {
    const auto [kind, subject, bound] = all[index];
    const bool is_attribute = kind == Condition::Kind::has || kind == Condition::Kind::lacks;
    return is_attribute ? table.column_of_attribute(subject) : subject;
  });
  Indices place_of(all.size());
  for (const Index index : order) {
    place_of[index] = model.conditions.size();
    model.conditions.push_back(all[index]);
  }
  for (Hypothesis& hypothesis : model.hypotheses) {
    for (Index& condition : hypothesis.intent) condition = place_of[condition];
    std::ranges::sort(hypothesis.intent);
  }
}

bool comes_before(const Hypothesis& a, const Hypothesis& b) {
  return std::tie(a.label, a.p_value, b.support, a.counterexamples, a.intent) <
         std::tie(b.label, b.p_value, a.support, b.counterexamples, b.intent);
}

}  // namespace

Learned learn(const Table& table, const LearnOptions& options, const RunControl& control) {
  if (!(options.alpha > 0 && options.alpha < 1))
    throw InputError("alpha must be above 0 and below 1, such as 0.05");
  const Lesson lesson(table, options, control);
  const Examples& examples = lesson.examples();
  const Column target = table.target().value();
  Learned learned{.model = lesson.learn_from(examples)};
  Model& model = learned.model;
  if (options.permutations > 0) {
    learned.bounded_count = test_hypotheses(examples, model.hypotheses, options, control);
    lesson.estimate_accidents(learned);
  }
  model.target = target.name();
  model.schema = table.schema(false);
  for (Index label = 0; label < examples.class_count; ++label)
    model.classes[label].name = target.values()[label];
  adopt_conditions(model, lesson.conditions(), table);
  std::ranges::sort(model.hypotheses, comes_before);

  if (const Index left_out = table.row_count() - examples.size(); left_out > 0) {
    learned.notes.push_back(fmt::format(
        "{} of the rows had no value in column '{}', and took no part", left_out, model.target));
  }
  if (examples.class_count == 1) {
    learned.notes.push_back(fmt::format(
        "column '{}' holds one class only, so there are no counterexamples", model.target));
  }
  if (examples.class_count > std::max<Index>(10, examples.size() / 2)) {
    learned.notes.push_back(
        fmt::format("column '{}' has {} classes in {} rows; if it holds measurements, group them",
                    model.target, examples.class_count, examples.size()));
  }
  if (options.permutations > 0 && options.alpha * (options.permutations + 1.0) < 1) {
    learned.notes.push_back(
        fmt::format("nothing can be significant at alpha {} with fewer than {} permutations",
                    options.alpha, std::ceil(1 / options.alpha) - 1));
  }
  return learned;
}

Validation cross_validate(const Table& table, Index folds, const LearnOptions& options,
                          const RunControl& control) {
  const Lesson lesson(table, options, control);
  const Examples& examples = lesson.examples();
  if (folds < 2 || folds > examples.size()) {
    throw InputError(
        fmt::format("cannot make {} folds: there must be at least 2, and no more than the {} rows "
                    "that have a class",
                    folds, examples.size()));
  }
  const Indices fold_of_row = examples.deal_folds(folds, options.seed);
  Indices hits(examples.class_count);
  for (Index fold = 0; fold < folds; ++fold) {
    Indices training;
    Indices held_out;
    for (Index row = 0; row < examples.size(); ++row)
      (fold_of_row[row] == fold ? held_out : training).push_back(row);
    const Examples test = examples.select(held_out);
    const auto count_hit = [&](Index row, const Prediction& prediction) {
      if (prediction.label == test.labels[row]) ++hits[prediction.label];
    };
    classify(lesson.learn_from(examples.select(training)), test.context, count_hit, control);
  }
  const Indices sizes = examples.class_sizes();
  const auto rows = static_cast<double>(examples.size());
  Validation validation{.folds = folds,
                        .baseline_accuracy = std::ranges::max(sizes) / rows,
                        .baseline_balanced_accuracy = 1.0 / examples.class_count};
  for (Index label = 0; label < examples.class_count; ++label) {
    validation.accuracy += hits[label];
    validation.balanced_accuracy += static_cast<double>(hits[label]) / sizes[label];
  }
  validation.accuracy /= rows;
  validation.balanced_accuracy /= examples.class_count;
  return validation;
}

}  // namespace closura
