// Hypotheses, as records and as text for people.
#pragma once

#include "closura/hypotheses/learn.hpp"
#include "closura/io/records.hpp"

namespace closura {

// Both are safe for a terminal. `conditions` are the model's condition_names().
std::string shown_class(const Model::Class& each);
std::string shown_hypothesis(const Hypothesis& hypothesis, const Names& conditions);

// class, intent, support, counterexamples, p_value, significant, weight.
void write_hypotheses(const Model& model, RecordWriter& records);
void write_hypotheses(const Learned& learned, const LearnOptions& options, Output& text);

// Whole sentences: how many accidents to expect, and whether the test was cut short.
Notes describe_accidents(const Learned& learned);

// folds, accuracy, balanced_accuracy, baseline_accuracy, baseline_balanced_accuracy.
void write_validation(const Validation& validation, RecordWriter& records);
std::string describe_validation(const Validation& validation);

}  // namespace closura
