#pragma once

#include <memory>

#include "closura/implications/implications.hpp"
#include "implications/premise_problem.hpp"
#include "run/task_pool.hpp"

namespace closura {

// A subtree of one problem's search.
struct PremiseTask {
  std::optional<Index> target;
  std::shared_ptr<const PremiseProblem> problem;  // Null if this is the root, yet to be set up.
  Indices chosen;
  std::vector<Word> candidates;
};

// Solves every problem of a context, on all threads, and can be left and taken up again.
//
// With the context's order, it gives each premise with all that its members imply on their own, and
// the rest of its closure. Without, it gives each proper premise once for each attribute that it is
// proper for, or, if no object has it, once for all of them.
class PremiseSearch {
 public:
  PremiseSearch(const PremiseContext& context, const RunControl& control);
  ~PremiseSearch();

  // Works until about then, and returns whether the search is complete.
  bool advance(RunControl::Clock::time_point until = RunControl::Clock::time_point::max());
  // The share of the problems that have been taken up.
  double progress() const { return begun_ / (context_.attribute_count() + 1.0); }
  // Of what has been found.
  std::size_t size() const;
  std::size_t bytes() const;
  std::vector<Implications> finish() &&;  // A list for each thread.

 private:
  class Worker;

  const PremiseContext& context_;
  const RunControl& control_;
  TaskPool<PremiseTask> pool_;
  std::atomic<Index> begun_ = 0;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace closura
