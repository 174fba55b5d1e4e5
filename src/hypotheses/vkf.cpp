#include <set>

#include "closura/run/parallel.hpp"
#include "hypotheses/class_split.hpp"
#include "hypotheses/learners.hpp"

namespace closura {
namespace {

// Two walkers that take the same random steps through a lattice, from its top and from its bottom.
class CoupledChain {
 public:
  CoupledChain(const Context& context, const BitSet& top, Random random, const RunControl& control)
      : context_(context), top_(top), random_(random), pacer_(control), row_(top.universe()) {}

  // The intent at which they meet, unless that takes more than so many steps.
  std::optional<BitSet> run(std::uint64_t most_steps) {
    const Index attributes = context_.attribute_count();
    BitSet upper = top_;
    BitSet lower = BitSet::full(attributes);
    for (; upper != lower; --most_steps, ++steps_) {
      if (most_steps == 0) return std::nullopt;
      spend(row_.words().size() + 10);
      // A coin chooses the kind of step, or a tall table would send nearly all steps upwards.
      if (random_.below(2) == 0) {
        const Index drawn = random_.below(attributes);
        step_down(upper, drawn);
        step_down(lower, drawn);
      } else {
        row_.clear();
        context_.rows().row(random_.below(context_.object_count())).add_to(row_.words().data());
        upper &= row_;
        lower &= row_;
      }
    }
    return upper;
  }

  std::uint64_t steps() const { return steps_; }
  std::uint64_t work() const { return work_; }

 private:
  void spend(std::size_t work) {
    pacer_.tick(work);
    work_ += work;
  }

  void step_down(BitSet& intent, Index attribute) {
    if (intent.contains(attribute)) return;
    intent.insert(attribute);
    const Indices attributes = intent.indices();
    const bool is_empty = context_.support_of(attributes) == 0;
    intent = is_empty ? BitSet::full(intent.universe())
                      : BitSet(intent.universe(), context_.closure_of(attributes));
    spend(200 + 30 * row_.words().size() +
          (attributes.size() + 2) * words_for(context_.object_count()) / 4);
  }

  const Context& context_;
  const BitSet& top_;
  Random random_;
  Pacer pacer_;
  BitSet row_;
  std::uint64_t steps_ = 0;
  std::uint64_t work_ = 0;
};

struct DrawnBatch {
  std::vector<Indices> intents;
  std::uint64_t work = 0;
};

// Up to so many distinct ones, within a budget of work. A run is given up once it is as long as all
// trial runs together.
std::vector<Indices> draw_hypotheses(const ClassSplit& split, Index min_support, Index samples,
                                     std::uint64_t budget, std::uint64_t seed,
                                     const RunControl& control) {
  constexpr Index kTrialRuns = 8;
  constexpr std::uint64_t kMostTrialSteps = 100'000;
  constexpr std::uint64_t kRunsForEachSample = 100;
  constexpr Index kRunsInBatch = 32;
  constexpr Index kBatchesInRound = 16;
  const Context& context = split.examples();
  const BitSet top(context.attribute_count(), context.closure_of({}));
  const bool is_bottom_empty = !context.rows().has_full_row();
  CoupledChain trial(context, top, Random(seed), control);
  for (Index run = 0; run < kTrialRuns && trial.work() < budget; ++run) trial.run(kMostTrialSteps);

  std::set<Indices> found;
  std::uint64_t work = 0;
  std::uint64_t runs = 0;
  for (std::uint64_t stream = 1;
       found.size() < samples && work < budget && runs < samples * kRunsForEachSample;
       stream += kBatchesInRound) {
    std::vector<DrawnBatch> batches(kBatchesInRound);
    parallel_for(control, batches.size(), [&](std::size_t i, unsigned) {
      CoupledChain chain(context, top, Random(seed, stream + i), control);
      for (Index run = 0; run < kRunsInBatch; ++run) {
        const std::optional<BitSet> met = chain.run(trial.steps());
        // On a sparse table, most runs end at the bottom.
        if (!met || (is_bottom_empty && met->count() == met->universe())) continue;
        Indices intent = met->indices();
        if (!split.is_refuted(intent) && context.support_of(intent) >= min_support)
          batches[i].intents.push_back(std::move(intent));
      }
      batches[i].work = chain.work();
    });
    runs += kBatchesInRound * kRunsInBatch;
    for (DrawnBatch& batch : batches) {
      work += batch.work;
      for (Indices& intent : batch.intents) {
        if (found.size() < samples) found.insert(std::move(intent));
      }
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace

std::vector<Hypothesis> sampled_hypotheses(const Examples& examples, Index min_support,
                                           Index samples, std::uint64_t seed,
                                           const RunControl& control) {
  constexpr Index kClassesAtFullWork = 8;
  std::vector<Hypothesis> hypotheses;
  for (Index label = 0; label < examples.class_count; ++label) {
    const ClassSplit split(examples, label);
    if (split.examples().object_count() < min_support) continue;
    // Many classes share the work of a few.
    const std::uint64_t budget = samples * (50'000 + 2ULL * split.examples().object_count()) *
                                 kClassesAtFullWork /
                                 std::max(examples.class_count, kClassesAtFullWork);
    add_minimal(draw_hypotheses(split, min_support, samples, budget, mix(seed) + label, control),
                label, hypotheses, control);
  }
  return hypotheses;
}

}  // namespace closura
