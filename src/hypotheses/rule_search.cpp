#include "hypotheses/rule_search.hpp"

#include <cmath>

namespace closura {
namespace {

// Sums of floats differ by about this share when only their order does.
constexpr float kRounding = 1e-5F;

float weight_of(std::span<const WeightedRow> rows) {
  float sum = 0;
  for (const WeightedRow& row : rows) sum += row.weight;
  return sum;
}

}  // namespace

// The first is from Cohen and Singer (A Simple, Fast, and Effective Rule Learner, 1999), and the
// second is a damped Newton step.
float gain_of(RuleStyle style, float examples, float counterexamples) {
  if (style == RuleStyle::sharp) {
    // Doubting a share of the classes makes it pointless to dodge the last few counterexamples.
    constexpr float kDoubt = 0.05F;
    const float root = std::sqrt(examples + kDoubt * counterexamples) -
                       std::sqrt(counterexamples + kDoubt * examples);
    return root * std::abs(root);
  }
  constexpr float kDamping = 8;
  const float lead = examples - counterexamples;
  return lead * std::abs(lead) / (2 * (examples + counterexamples) + kDamping);
}

float cost_of(const RuleAim& aim, std::size_t conditions) {
  return static_cast<float>(aim.price * (static_cast<double>(conditions) + 0.5));
}

RuleSearch::RuleSearch(const Context& context, const Indices& family_ends, Index min_support,
                       const RunControl& control)
    : context_(context),
      family_ends_(family_ends),
      min_support_(static_cast<float>(min_support)),
      pacer_(control) {}

WeightedRows RuleSearch::rows_meeting(WeightedRows rows, std::span<const Index> intent) const {
  for (const Index condition : intent) {
    const Row column = context_.column(condition);
    for (auto* part : {&rows.examples, &rows.counterexamples, &rows.supporters}) {
      std::size_t kept = 0;
      for (const WeightedRow row : *part) {
        (*part)[kept] = row;
        kept += static_cast<std::size_t>(column.is_packed() ? column.contains(row.row)
                                                            : context_.has(row.row, condition));
      }
      part->resize(kept);
    }
  }
  return rows;
}

void RuleSearch::sum_by_condition(std::span<const WeightedRow> rows, std::vector<float>& sums) {
  const BinaryMatrix& matrix = context_.rows();
  const std::size_t width = words_for(matrix.column_count());
  pacer_.tick((rows.size() + 64) * width);
  sums.resize(64 * width);
  if (matrix.is_packed())
    return sum_weights(matrix.row(0).words().data(), width, rows, sums.data());
  std::ranges::fill(sums, 0);
  for (const WeightedRow& row : rows)
    matrix.row(row.row).for_each([&](Index condition) { sums[condition] += row.weight; });
}

void RuleSearch::extend(const Indices& intent, const WeightedRows& met, float least_examples,
                        std::size_t count, std::vector<Candidate>& best) {
  sum_by_condition(met.examples, examples_);
  sum_by_condition(met.counterexamples, counterexamples_);
  if (!met.supporters.empty()) sum_by_condition(met.supporters, supports_);
  const float all_counterexamples = weight_of(met.counterexamples) * (1 - kRounding);
  Index condition = 0;
  for (const Index end : family_ends_) {
    float gain = best.size() < count ? -HUGE_VALF : best.back().gain;
    Index first = end;
    Index last = end;
    for (; condition < end; ++condition) {
      if (examples_[condition] <= least_examples ||
          counterexamples_[condition] >= all_counterexamples ||
          (!met.supporters.empty() && supports_[condition] < min_support_))
        continue;
      const float own = gain_of(met.aim.style, examples_[condition], counterexamples_[condition]);
      if (own > gain) first = last = condition;
      if (own == gain && last + 1 == condition) last = condition;
      gain = std::max(gain, own);
    }
    if (first == end) continue;
    // Of thresholds that do equally well, the middle one leaves the widest margin.
    const Index chosen = first + (last - first) / 2;
    const auto is_twin = [&](const Candidate& other) {
      return other.gain == gain && other.examples == examples_[chosen];
    };
    if (std::ranges::any_of(best, is_twin)) continue;
    Candidate child{intent, examples_[chosen], gain};
    child.intent.push_back(chosen);
    best.insert(std::ranges::upper_bound(best, gain, std::greater(), &Candidate::gain),
                std::move(child));
    if (best.size() > count) best.pop_back();
  }
}

Indices RuleSearch::find(const WeightedRows& rows) {
  constexpr std::size_t kBeamWidth = 4;
  // The search ends after so many steps without a better intent, or without any.
  const std::size_t kMostIdleSteps = rows.aim.style == RuleStyle::sharp ? 4 : 2;
  constexpr std::size_t kMostBlindSteps = 10;
  Indices best;
  float best_worth = 0;
  std::vector<Candidate> beam(1);
  for (std::size_t size = 1; !beam.empty(); ++size) {
    const float cost = cost_of(rows.aim, size);
    std::vector<Candidate> next;
    // No intent gains more than the weight of its examples.
    for (const Candidate& parent : beam)
      extend(parent.intent, rows_meeting(rows, parent.intent), best_worth + cost, kBeamWidth, next);
    beam = std::move(next);
    if (!beam.empty() && beam.front().gain - cost > best_worth) {
      best = beam.front().intent;
      best_worth = beam.front().gain - cost;
    }
    if (size >= (best.empty() ? kMostBlindSteps : best.size() + kMostIdleSteps)) break;
  }
  return best.empty() ? best : polish(rows, std::move(best));
}

Indices RuleSearch::polish(const WeightedRows& rows, Indices intent) {
  float best_worth = -HUGE_VALF;
  for (Indices start; start != intent;) {
    start = intent;
    const auto offer = [&](const Indices& other, float gain) {
      const float worth = gain - cost_of(rows.aim, other.size());
      if (other.empty() || worth - kRounding * std::abs(worth) <= best_worth) return;
      best_worth = worth;
      intent = other;
    };
    for (std::size_t dropped = start.size() + 1; dropped-- > 0;) {
      Indices rest = start;
      if (dropped < rest.size()) rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(dropped));
      const WeightedRows met = rows_meeting(rows, rest);
      offer(rest, gain_of(met.aim.style, weight_of(met.examples), weight_of(met.counterexamples)));
      std::vector<Candidate> longer;
      extend(rest, met, std::max(0.0F, best_worth), 1, longer);
      if (!longer.empty()) offer(longer.front().intent, longer.front().gain);
    }
  }
  std::ranges::sort(intent);
  return intent;
}

}  // namespace closura
