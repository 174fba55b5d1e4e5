#include "closura/search/budget.hpp"

#include <utility>

namespace closura {
namespace {

struct OverBudget {};

class CostAdder final : public ConceptVisitor {
 public:
  CostAdder(std::uint64_t budget, std::atomic<std::uint64_t>& spent,
            const std::function<std::uint64_t(Index)>& cost)
      : budget_(budget), spent_(spent), cost_(cost) {}

  Next visit(FoundConcept& found) override {
    unreported_ += cost_(found.support());
    if (unreported_ > budget_ / 256) finish();
    return Next::go_on;
  }

  void finish() override {
    if ((spent_ += std::exchange(unreported_, 0)) > budget_) throw OverBudget();
  }

 private:
  std::uint64_t budget_;
  std::atomic<std::uint64_t>& spent_;
  const std::function<std::uint64_t(Index)>& cost_;
  std::uint64_t unreported_ = 0;
};

}  // namespace

std::optional<std::uint64_t> cost_within(std::uint64_t budget, const View& view, Index min_support,
                                         const std::function<std::uint64_t(Index)>& cost,
                                         const RunControl& control) {
  std::atomic<std::uint64_t> spent = 0;
  try {
    search_concepts(
        view, [&] { return std::make_unique<CostAdder>(budget, spent, cost); },
        {.min_support = min_support}, control);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
  return spent;
}

}  // namespace closura
