#include "hypotheses/rule_set.hpp"

#include <cmath>

#include "hypotheses/classifier.hpp"

namespace closura {
namespace {

constexpr std::size_t kMostRules = 500;
constexpr double kLeastWeight = 0.05;

// How strongly weights are pulled towards 0.
double ridge_of(RuleStyle style) { return style == RuleStyle::sharp ? 0.4 : 4; }

}  // namespace

RuleSet::RuleSet(const RuleTask& task, RuleStyle style, BitSet training, Random random)
    : task_(task),
      labels_(task.examples.labels),
      style_(style),
      training_(std::move(training)),
      training_rows_(training_.indices()),
      random_(random),
      pacer_(task.control),
      search_(task.examples.context, task.family_ends, task.min_support, task.control),
      totals_(labels_.size()),
      weights_(labels_.size()) {
  const Index classes = task.examples.class_count;
  task.control.check_room_for(labels_.size() * classes * (sizeof(double) + sizeof(Index)));
  std::vector<double> sizes(classes, 0.5);
  for (const Index row : training_rows_) ++sizes[labels_[row]];
  for (Index label = 0; label < classes; ++label) {
    shares_.push_back(sizes[label] / (static_cast<double>(training_rows_.size()) + 0.5 * classes));
    biases_.push_back({label, {}, training_rows_, std::log(shares_[label])});
    odds_.emplace_back(labels_.size(), shares_[label]);
  }
  std::ranges::fill(totals_, 1);
}

void RuleSet::adopt(const WeightedHypotheses& learned) {
  for (Rule& bias : biases_) set_weight(bias, learned.biases[bias.label]);
  for (const Hypothesis& hypothesis : learned.hypotheses)
    set_weight(rules_.emplace_back(rule_of(hypothesis.label, hypothesis.intent)),
               hypothesis.weight);
  fit_weights();
}

RuleSet::Rule RuleSet::rule_of(Index label, Indices intent) const {
  Indices rows = task_.examples.context.extent_of(intent);
  std::erase_if(rows, [&](Index row) { return !training_.contains(row); });
  return {label, std::move(intent), std::move(rows)};
}

void RuleSet::set_weight(Rule& rule, double weight) {
  const double factor = std::exp(weight - rule.weight);
  rule.weight = weight;
  pacer_.tick(rule.rows.size());
  std::vector<double>& odds = odds_[rule.label];
  for (const Index row : rule.rows) {
    const double before = totals_[row];
    totals_[row] += odds[row] * (factor - 1);
    odds[row] *= factor;
    if (totals_[row] > before / 2) continue;
    // Subtracting most of a sum would leave mostly its rounding errors.
    totals_[row] = 0;
    for (const std::vector<double>& of_class : odds_) totals_[row] += of_class[row];
  }
}

// By Newton's method, until a step is small.
void RuleSet::fit_weight(Rule& rule, int most_steps) {
  constexpr double kBiasRidge = 0.1;
  constexpr double kLongestStep = 1.5;
  const bool is_bias = rule.intent.empty();
  const double ridge = is_bias ? kBiasRidge : ridge_of(style_);
  for (; most_steps > 0; --most_steps) {
    double slope = -ridge * rule.weight;
    double curvature = ridge;
    for (const Index row : rule.rows) {
      const double chance = chance_of(row, rule.label);
      slope += static_cast<double>(labels_[row] == rule.label) - chance;
      curvature += chance * (1 - chance);
    }
    const double step = std::clamp(slope / curvature, -kLongestStep, kLongestStep);
    set_weight(rule, is_bias ? rule.weight + step : std::max(kLeastWeight, rule.weight + step));
    if (std::abs(step) < 0.1) return;
  }
}

void RuleSet::fit_weights() {
  constexpr int kSweeps = 3;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (Rule& bias : biases_) fit_weight(bias, 1);
    for (Rule& rule : rules_) fit_weight(rule, 1);
  }
}

void RuleSet::weigh_rows(Index label) {
  // A sharp rule should be true by itself, so it pays even for counterexamples that others outvote.
  constexpr double kToll = 0.1;
  const double toll = style_ == RuleStyle::sharp ? kToll * shares_[label] : 0;
  for (const Index row : training_rows_) {
    const double target = labels_[row] == label ? 1 : -toll;
    weights_[row] = static_cast<float>(std::abs(target - chance_of(row, label)));
  }
}

// Rows lighter than a unit are kept by lot, and then weigh one unit.
WeightedRows RuleSet::draw_rows(Index label, const RuleAim& aim) {
  constexpr double kLeastSize = 2000;
  constexpr double kLeastUnit = 0.01;
  pacer_.tick(training_rows_.size());
  const auto rows = static_cast<double>(training_rows_.size());
  const double size = kLeastSize + rows / 40;
  double total = 0;
  for (const Index row : training_rows_) total += weights_[row];
  const auto unit = static_cast<float>(std::max(total / size, kLeastUnit));
  // A sample has accidents of its own, so the price rises with the unit.
  WeightedRows drawn{{aim.style, std::max<double>(aim.price, unit)}};
  float lot = unit * static_cast<float>(random_.uniform());
  for (const Index row : training_rows_) {
    if (weights_[row] < unit) {
      if ((lot += weights_[row]) < unit) continue;
      lot -= unit;
    }
    (labels_[row] == label ? drawn.examples : drawn.counterexamples)
        .push_back({row, std::max(weights_[row], unit)});
  }
  if (task_.min_support > 2) {
    const double stands_for = std::max(1.0, rows * shares_[label] / size);
    for (const Index row : training_rows_) {
      if (labels_[row] == label && random_.with_probability(1 / stands_for))
        drawn.supporters.push_back({row, static_cast<float>(stands_for)});
    }
  }
  return drawn;
}

double RuleSet::worth_of(const Rule& rule, const RuleAim& aim) const {
  double sums[2] = {};
  Index support = 0;
  for (const Index row : rule.rows) {
    const Index is_example = labels_[row] == rule.label ? 1 : 0;
    sums[is_example] += weights_[row];
    support += is_example;
  }
  if (support < task_.min_support || rule.intent.empty()) return 0;
  return gain_of(aim.style, static_cast<float>(sums[1]), static_cast<float>(sums[0])) -
         cost_of(aim, rule.intent.size());
}

bool RuleSet::has_twin(const Rule& rule) const {
  return std::ranges::any_of(rules_, [&](const Rule& other) {
    return &other != &rule && other.label == rule.label && other.rows == rule.rows;
  });
}

std::optional<RuleSet::Rule> RuleSet::find_rule(Index label, const RuleAim& aim) {
  if (is_full()) return std::nullopt;
  Rule rule = rule_of(label, search_.find(draw_rows(label, aim)));
  if (worth_of(rule, aim) <= 0 || has_twin(rule)) return std::nullopt;
  return rule;
}

bool RuleSet::add_rule(Index label, const RuleAim& aim) {
  weigh_rows(label);
  std::optional<Rule> rule = find_rule(label, aim);
  if (!rule) return false;
  fit_weight(rules_.emplace_back(std::move(*rule)), style_ == RuleStyle::sharp ? 8 : 1);
  fit_weight(biases_[label], 1);
  return true;
}

// Takes each rule out, and puts back the best one near it, if any is worth its price.
void RuleSet::revise_rules(const RuleAim& aim) {
  for (std::size_t i = rules_.size(); i-- > 0;) {
    Rule& rule = rules_[i];
    const double weight = rule.weight;
    set_weight(rule, 0);
    weigh_rows(rule.label);
    double worth = worth_of(rule, aim);
    if (style_ == RuleStyle::sharp) {
      Rule rival = rule_of(rule.label, search_.polish(draw_rows(rule.label, aim), rule.intent));
      if (const double own = worth_of(rival, aim); own > worth) {
        worth = own;
        rule = std::move(rival);
      }
    }
    if (worth > 0 && !has_twin(rule)) {
      set_weight(rule, weight);
      fit_weight(rule, 4);
    } else {
      rules_.erase(rules_.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
}

bool RuleSet::is_full() const { return rules_.size() >= kMostRules; }

void RuleSet::fit_at(double price) {
  const RuleAim aim{style_, price};
  Indices open = indices_below(biases_.size());
  const std::size_t before = rules_.size();
  while (!open.empty()) std::erase_if(open, [&](Index label) { return !add_rule(label, aim); });
  if (rules_.size() == before) return;
  fit_weights();
  revise_rules(aim);
  fit_weights();
}

void RuleSet::explain_defaults(double price) {
  constexpr float kCounterexample = 3;
  for (Index label = 0; label < biases_.size(); ++label) {
    // Examples of a large class weigh less, since they are easy to cover by accident.
    const auto example = static_cast<float>(std::min(1.0, 1 / shares_[label] - 1));
    for (const Index row : training_rows_) {
      const bool is_claimed = chance_of(row, label) >= 0.5;
      weights_[row] = labels_[row] != label ? kCounterexample : is_claimed ? example : 0;
    }
    const auto count_as_explained = [&](const Rule& rule) {
      for (const Index row : rule.rows) {
        if (labels_[row] == label) weights_[row] = 0;
      }
    };
    for (const Rule& rule : rules_) {
      if (rule.label == label) count_as_explained(rule);
    }
    while (std::optional<Rule> rule = find_rule(label, {RuleStyle::sharp, price})) {
      count_as_explained(*rule);
      set_weight(rules_.emplace_back(std::move(*rule)), kLeastWeight);
    }
  }
}

double RuleSet::held_out_loss() const {
  const Indices held_out = training_.complement().indices();
  const std::size_t classes = biases_.size();
  std::vector<double> scores(held_out.size() * classes);
  Indices place_of(labels_.size());
  for (Index place = 0; place < held_out.size(); ++place) place_of[held_out[place]] = place;
  for (const auto* part : {&biases_, &rules_}) {
    for (const Rule& rule : *part) {
      for (const Index row : task_.examples.context.extent_of(rule.intent)) {
        if (!training_.contains(row)) scores[place_of[row] * classes + rule.label] += rule.weight;
      }
    }
  }
  double loss = 0;
  for (const Index row : held_out) {
    const std::span<double> chances(&scores[place_of[row] * classes], classes);
    turn_into_chances(chances);
    chances[labels_[row]] -= 1;
    for (const double error : chances) loss += error * error;
  }
  return loss;
}

WeightedHypotheses RuleSet::result() const {
  WeightedHypotheses result;
  for (const Rule& bias : biases_) result.biases.push_back(bias.weight);
  for (const Rule& rule : rules_)
    result.hypotheses.push_back(
        {.label = rule.label, .intent = rule.intent, .weight = rule.weight});
  return result;
}

}  // namespace closura
