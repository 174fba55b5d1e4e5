#include <cmath>
#include <mutex>

#include "closura/lattice/measures.hpp"
#include "closura/run/parallel.hpp"
#include "closura/search/view_search.hpp"
#include "run/task_pool.hpp"

namespace closura {
namespace {

// The best concepts so far, shared by all threads.
class Leaders {
 public:
  Leaders(std::size_t count, bool score_bounds_support, Index min_support)
      : count_(count), score_bounds_support_(score_bounds_support), support_(min_support) {}

  // A concept with a lower score has no chance.
  double bar() const { return bar_.load(std::memory_order_relaxed); }
  // The bottom concept, whose stability is infinite, is offered before the search.
  bool admits(double score) const { return score >= bar() && !std::isinf(score); }
  const std::atomic<Index>& least_support() const { return support_; }

  void offer(double score, Index support, std::span<const Index> intent) {
    Entry entry{-score, -std::int64_t{support}, Indices(intent.begin(), intent.end())};
    const std::scoped_lock lock(mutex_);
    if (heap_.size() == count_) {
      if (heap_.front() < entry) return;
      std::ranges::pop_heap(heap_);
      heap_.pop_back();
    }
    heap_.push_back(std::move(entry));
    std::ranges::push_heap(heap_);
    if (heap_.size() < count_) return;
    bar_ = -std::get<double>(heap_.front());
    if (score_bounds_support_) support_ = std::clamp<double>(bar(), support_, kMaxContextSide);
  }

  std::vector<Concept> finish(const Context& context, const RunControl& control) && {
    std::ranges::sort_heap(heap_);
    std::vector<Concept> concepts;
    for (auto& [score, support, intent] : heap_) {
      control.check();
      concepts.push_back({context.extent_of(intent), std::move(intent)});
    }
    return concepts;
  }

 private:
  using Entry = std::tuple<double, std::int64_t, Indices>;  // The least is the best.

  const std::size_t count_;
  const bool score_bounds_support_;
  std::atomic<Index> support_;
  std::atomic<double> bar_ = -INFINITY;
  std::mutex mutex_;
  std::vector<Entry> heap_;
};

class LeaderFinder final : public ConceptVisitor {
 public:
  LeaderFinder(const View& view, Measure by, Leaders& leaders, const RunControl& control)
      : view_(view), by_(by), leaders_(leaders), measurer_(view.context(), control) {}

  Next visit(FoundConcept& found) override {
    const double score = score_of(found);
    if (leaders_.admits(score)) {
      leaders_.offer(score, found.support(), found.intent());
    }
    return Next::go_on;
  }

 private:
  double score_of(FoundConcept& found) const {
    if (by_ == Measure::chance) return -measurer_.chance(found.intent(), found.support()).log10;
    if (by_ == Measure::support) return view_.support(found.support());
    if (found.support() < leaders_.bar()) return found.support();
    return measurer_.stability(found.extent(), leaders_.bar()).bits;
  }

  const View& view_;
  const Measure by_;
  Leaders& leaders_;
  const Measurer measurer_;
};

// Close-by-One with a stronger closure. A concept has no more bits of stability than its margin,
// the fewest objects that any further attribute loses. What an attribute loses only falls on the
// way down, so once that is below the bar, every leader further down has the attribute.
class StableSearch {
 public:
  StableSearch(const Context& context, Leaders& leaders, const RunControl& control)
      : context_(context), leaders_(leaders), control_(control), supports_(context.supports()) {}

  // Wide margins come first, so that the bar is high before the many narrow ones are reached.
  void run() {
    for (floor_ = std::bit_floor(context_.object_count()); floor_ != 0; floor_ /= 2) {
      pool_.push({});
      parallel_for(control_, control_.thread_count(), [&](std::size_t, unsigned) {
        const Measurer measurer(context_, control_);
        while (pool_.run_one([&](Branch& branch) { visit(branch, measurer); })) {
        }
      });
      if (leaders_.bar() >= floor_) break;
    }
  }

 private:
  using Rank = std::pair<Index, Index>;  // From rare to common.

  // The concepts with these attributes, and otherwise only those from a rank on.
  struct Branch {
    Indices attributes;
    Rank first;
  };

  Rank rank_of(Index attribute) const { return {supports_[attribute], attribute}; }
  bool is_too_small(Index support) const {
    return support < std::max<Index>(floor_, leaders_.least_support());
  }

  void visit(Branch& branch, const Measurer& measurer) {
    Indices& intent = branch.attributes;
    for (;;) {
      control_.check();
      const Indices extent = context_.extent_of(intent);
      const double bar = std::max<double>(leaders_.bar(), floor_);
      if (extent.size() < bar || is_too_small(extent.size())) return;
      const Indices given = std::exchange(intent, {});
      std::vector<Rank> steps;
      Index margin = extent.size();
      for (const auto& [lacking, a] : measurer.gap_sizes(extent)) {
        const bool is_allowed = rank_of(a) >= branch.first;
        if (lacking != 0) margin = std::min(margin, lacking);
        if (lacking < bar) {
          if (!is_allowed && std::ranges::find(given, a) == given.end()) return;
          intent.push_back(a);
        } else if (is_allowed && !is_too_small(extent.size() - lacking)) {
          steps.push_back(rank_of(a));
        }
      }
      if (margin < bar) continue;
      if (margin >= 2 * floor_) return branch_out(intent, steps);  // An earlier round measured it.
      std::ranges::sort(intent);
      const double bits = measurer.stability(extent, leaders_.bar()).bits;
      if (leaders_.admits(bits)) leaders_.offer(bits, extent.size(), intent);
      return branch_out(intent, steps);
    }
  }

  void branch_out(const Indices& intent, const std::vector<Rank>& steps) {
    const std::size_t bytes = steps.size() * intent.size() * sizeof(Index);
    if (bytes > 1 << 20) control_.check_room_for(bytes);
    for (const Rank& step : steps) {
      Branch below{intent, step};
      below.attributes.push_back(step.second);
      pool_.push(std::move(below));
    }
  }

  const Context& context_;
  Leaders& leaders_;
  const RunControl& control_;
  const Indices supports_;
  TaskPool<Branch> pool_;
  Index floor_ = 0;  // A round measures the concepts with a margin from this up to twice this.
};

}  // namespace

std::vector<Concept> top_concepts(const Context& context, std::size_t count, Measure by,
                                  const SearchOptions& options, const RunControl& control) {
  return top_concepts(View(context), count, by, options, control);
}

std::vector<Concept> top_concepts(const View& view, std::size_t count, Measure by,
                                  const SearchOptions& options, const RunControl& control) {
  require_meaningful(by, view);
  if (count == 0 || options.min_support > view.object_count()) return {};
  const Context& context = view.context();
  // The bits of stability never exceed the support, so both measures let the search prune.
  Leaders leaders(count, by != Measure::chance, options.min_support);
  SearchOptions search = options;
  search.rising_support = &leaders.least_support();
  if (by == Measure::stability) {
    // The bottom concept is the exception, so it cannot be left to the search.
    const Indices all = indices_below(context.attribute_count());
    const Index support = context.support_of(all);
    if (view.support(support) >= options.min_support && options.subtree.lacks.empty()) {
      leaders.offer(INFINITY, support, all);
    }
  }
  // Many leaders mean a low bar, and then the engine's speed counts for more than pruning.
  constexpr std::size_t kFewLeaders = 10'000;
  if (by == Measure::stability && count <= kFewLeaders && options.subtree.is_whole()) {
    StableSearch(context, leaders, control).run();
  } else {
    search_concepts(
        view, [&] { return std::make_unique<LeaderFinder>(view, by, leaders, control); }, search,
        control);
  }
  return std::move(leaders).finish(context, control);
}

}  // namespace closura
