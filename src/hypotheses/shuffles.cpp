#include "hypotheses/shuffles.hpp"

#include "closura/run/parallel.hpp"
#include "closura/search/budget.hpp"
#include "hypotheses/kernels.hpp"

namespace closura {

Indices shuffled_labels(const Indices& labels, std::uint64_t seed, Index index) {
  Indices shuffled = labels;
  Random(mix(seed), index).shuffle(shuffled);
  return shuffled;
}

// Lowers the least p-value of every shuffle by each concept that it visits.
class Shuffles::Scorer final : public ConceptVisitor {
 public:
  Scorer(Shuffles& shuffles, std::atomic<Index>& rising_support, const RunControl& control)
      : shuffles_(shuffles),
        rising_support_(rising_support),
        pacer_(control),
        least_(shuffles.least_log_p_),
        worst_(std::ranges::max(least_)) {}

  Next visit(FoundConcept& found) override {
    const Index support = found.support();
    if (support >= shuffles_.searched_support_ || support < rising_support_) return Next::go_on;
    const auto extent = found.extent();
    for (Index plane = 0; plane < shuffles_.plane_count(); ++plane) score(extent, plane);
    if (worst_is_stale_) {
      worst_ = std::ranges::max(least_);
      worst_is_stale_ = false;
      rising_support_ = std::max<Index>(rising_support_, shuffles_.support_for(worst_));
    }
    return Next::go_on;
  }

  void finish() override {
    for (std::size_t i = 0; i < least_.size(); ++i)
      shuffles_.least_log_p_[i] = std::min(shuffles_.least_log_p_[i], least_[i]);
  }

 private:
  void score(std::span<const Index> extent, Index plane) {
    const FisherTest& fisher = shuffles_.fisher_;
    const Indices& sizes = shuffles_.class_sizes_;
    const Index covered = extent.size();
    const Index most = fisher.most_ordinary_hits(sizes[plane], covered, worst_);
    const Index least =
        sizes.size() == 2 ? covered - fisher.most_ordinary_hits(sizes[1], covered, worst_) : 0;
    if (least == 0 && most == std::min(covered, sizes[plane])) return;
    for (std::size_t block = 0; block < shuffles_.block_count(); ++block) {
      pacer_.tick(covered);
      Word digits[kTallyDigits * kTallyWords];
      Word outside[kTallyWords];
      tally_columns(&shuffles_.planes_[shuffles_.start_of(plane, block)], extent, least, most,
                    digits, outside);
      for_each_bit(outside, [&](Index column) {
        const std::size_t shuffle = block * kTallyColumns + column;
        if (shuffle >= least_.size()) return;
        Index hits = 0;
        for (Index digit = 0; (covered >> digit) != 0; ++digit)
          hits |= Index{test_bit(digits + digit * kTallyWords, column)} << digit;
        if (hits > most) lower(least_[shuffle], sizes[plane], covered, hits);
        if (hits < least) lower(least_[shuffle], sizes[1], covered, covered - hits);
      });
    }
  }

  void lower(double& least, Index class_size, Index covered, Index hits) {
    if (shuffles_.fisher_.log_mass(class_size, covered, hits) >= least) return;
    const double log_p = shuffles_.fisher_.log_p(class_size, covered, hits);
    if (log_p >= least) return;
    worst_is_stale_ |= least == worst_;
    least = log_p;
  }

  Shuffles& shuffles_;
  std::atomic<Index>& rising_support_;
  Pacer pacer_;
  std::vector<double> least_;
  double worst_;
  bool worst_is_stale_ = false;
};

Shuffles::Shuffles(const Examples& examples, const FisherTest& fisher, Index count,
                   double log_ceiling, std::uint64_t seed)
    : examples_(examples),
      fisher_(fisher),
      class_sizes_(examples.class_sizes()),
      seed_(seed),
      searched_support_(examples.size() + 1),
      least_log_p_(count, log_ceiling) {}

double Shuffles::least_log_p_at(Index support) const {
  double least = 0;
  for (const Index size : class_sizes_) least = std::min(least, fisher_.least_log_p(size, support));
  return least;
}

Index Shuffles::support_for(double log_p) const {
  Index support = 1;
  for (Index enough = examples_.size(); support < enough;) {
    const Index middle = support + (enough - support) / 2;
    if (least_log_p_at(middle) <= log_p) {
      enough = middle;
    } else {
      support = middle + 1;
    }
  }
  return support;
}

std::size_t Shuffles::block_count() const { return (least_log_p_.size() - 1) / kTallyColumns + 1; }

std::size_t Shuffles::start_of(Index plane, std::size_t block) const {
  return (plane * block_count() + block) * examples_.size() * kTallyWords;
}

// The unit of work is adding one row to the counts of a thousand shuffles: about a nanosecond.
bool Shuffles::is_affordable(Index support, const RunControl& control) const {
  constexpr std::uint64_t kBudget = 600'000'000;
  constexpr std::uint64_t kDrawingOneRow = 2'000;
  constexpr std::uint64_t kDrawingOneCell = 200;
  constexpr std::uint64_t kScoringOneClass = 100;
  const std::uint64_t drawing =
      examples_.size() * (kDrawingOneRow + plane_count() * kDrawingOneCell);
  if (support <= unaffordable_support_ || drawing >= kBudget) return false;
  const std::uint64_t finding = cost_of_finding_a_concept(examples_.context);
  const auto cost = [&](Index rows) { return finding + plane_count() * (kScoringOneClass + rows); };
  return cost_within(kBudget - drawing, View(examples_.context), support, cost, control)
      .has_value();
}

void Shuffles::draw(const RunControl& control) {
  const std::size_t size = start_of(plane_count(), 0);
  control.check_room_for(size * sizeof(Word));
  planes_.resize(size);
  const std::size_t rows = examples_.size();
  parallel_for(control, block_count() * kTallyWords, [&](std::size_t word, unsigned) {
    std::vector<Word> members(class_sizes_.size() * rows);
    for (std::size_t i = 64 * word; i < std::min(64 * (word + 1), least_log_p_.size()); ++i) {
      const Indices labels = shuffled_labels(examples_.labels, seed_, i);
      for (std::size_t row = 0; row < rows; ++row) members[labels[row] * rows + row] |= bit(i);
    }
    for (Index plane = 0; plane < plane_count(); ++plane) {
      Word* const target = &planes_[start_of(plane, word / kTallyWords) + word % kTallyWords];
      for (std::size_t row = 0; row < rows; ++row)
        target[row * kTallyWords] = members[plane * rows + row];
    }
  });
}

bool Shuffles::search_down_to(Index support, const RunControl& control) {
  if (support >= searched_support_) return false;
  if (!is_affordable(support, control)) {
    unaffordable_support_ = std::max(unaffordable_support_, support);
    return false;
  }
  if (planes_.empty()) draw(control);
  std::atomic<Index> rising_support = support;
  search_concepts(
      examples_.context, [&] { return std::make_unique<Scorer>(*this, rising_support, control); },
      {.min_support = support, .rising_support = &rising_support}, control);
  searched_support_ = support;
  return true;
}

}  // namespace closura
