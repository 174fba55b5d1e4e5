#include "closura/lattice/measures.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/oracle.hpp"
#include "support/shapes.hpp"

namespace closura {
namespace {

double stability_by_definition(const Context& context, const Concept& formal) {
  const Word subsets = bit(formal.extent.size());
  double kept = 0;
  for (Word subset = 0; subset < subsets; ++subset) {
    Indices objects;
    for_each_bit(subset, [&](Index i) { objects.push_back(formal.extent[i]); });
    kept += oracle::intent_of(context, objects) == formal.intent;
  }
  return kept / subsets;
}

double chance_by_definition(const Context& context, const Concept& formal) {
  const Index n = context.object_count();
  double p = 1;
  for (const Index a : formal.intent)
    p *= oracle::extent_of(context, {a}).size() / std::max(1.0, 1.0 * n);
  double chance = 0;
  double ways = 1;
  for (Index k = 0; k <= n; ++k) {
    if (k >= formal.extent.size()) chance += ways * std::pow(p, k) * std::pow(1 - p, n - k);
    ways = ways * (n - k) / (k + 1);
  }
  return chance;
}

TEST(Measures, EqualTheirDefinitionsInEveryPartOfALattice) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const Context context = oracle::small_context(random, 9, 8);
    const Lattice lattice =
        round % 5 == 0 ? Lattice::aoc_poset(context) : Lattice(context, round % 4);
    const auto stability = stabilities(lattice);
    const auto chance = chances(lattice);
    for (ConceptId id = 0; id < lattice.size(); ++id) {
      ASSERT_EQ(stability[id].value, stability_by_definition(context, lattice[id]));
      ASSERT_NEAR(std::exp2(-stability[id].bits), 1 - stability[id].value, 1e-12);
      ASSERT_NEAR(chance[id].value, chance_by_definition(context, lattice[id]), 1e-12);
    }
  }
}

TEST(Measures, BothWaysToStabilityAgreeOnLargeExtents) {
  Random random(2);
  std::vector<Context> contexts = shapes::contexts_of_every_shape(random);
  contexts.push_back(oracle::random_context(random, 150, 9, 0.9));
  contexts.push_back(oracle::random_context(random, 70, 400, 0.08));
  for (const Context& context : contexts) {
    const Lattice lattice(context);
    const auto stability = stabilities(lattice);
    const Measurer measurer(context);
    for (ConceptId id = 0; id + 1 < lattice.size(); ++id) {
      ASSERT_NEAR(measurer.stability(lattice.extent(id)).bits, stability[id].bits, 1e-11);
    }
  }
}

TEST(Measures, TellApartWhatADoubleCannot) {
  std::vector<Indices> rows(2000, Indices{0, 1});
  rows.resize(5000, Indices{2, 3});
  const Lattice lattice(Context(BinaryMatrix::from_rows(4, rows)), 2);
  const auto stability = stabilities(lattice);
  EXPECT_EQ(stability[1].value, 1);
  EXPECT_EQ(stability[1].bits, 3000);
  EXPECT_EQ(stability[2].bits, 2000);
  const auto chance = chances(lattice);
  EXPECT_EQ(chance[2].value, 0);
  EXPECT_NEAR(chance[2].log10, -359.2886, 1e-3);
}

TEST(Measures, StabilityNeedsNoWalkOfAHugeLattice) {
  const Lattice iceberg(shapes::contranominal(40), 39);
  EXPECT_EQ(stabilities(iceberg)[0].value, 0x1p-40);
}

TEST(Measures, TopConceptsAreTheFirstOfASortedList) {
  Random random(3);
  for (int round = 0; round < 150; ++round) {
    const Context context = oracle::small_context(random, 14, 8);
    const Index min_support = random.below(3);
    const auto by = static_cast<Measure>(round % 3);
    const Measurer measurer(context);
    std::vector<Concept> wanted = list_concepts(context, {.min_support = min_support});
    std::ranges::stable_sort(wanted, {}, [&](const Concept& c) {
      if (by == Measure::support) return 0.0;
      return by == Measure::chance ? measurer.chance(c.intent, c.extent.size()).log10
                                   : -measurer.stability(c.extent).bits;
    });
    const std::size_t count = random.below(12);
    wanted.resize(std::min(count, wanted.size()));
    EXPECT_EQ(top_concepts(context, count, by, {.min_support = min_support}), wanted);
  }
}

TEST(Measures, TheMostStableNeedNoWalkOfAHugeLattice) {
  // Ten attributes that 100 objects each lack, and forty that only one lacks.
  BinaryMatrix::Builder rows(50);
  for (Index g = 0; g < 1040; ++g) {
    const Index lacked = g < 40 ? g : 40 + g % 10;
    rows.add_row(BitSet(50, {&lacked, 1}).complement());
  }
  const auto top = top_concepts(Context(std::move(rows).finish()), 11, Measure::stability);
  ASSERT_EQ(top.size(), 11);
  for (std::size_t i = 1; i < top.size(); ++i) {
    EXPECT_EQ(top[i].intent.size(), 49);
    EXPECT_EQ(top[i].extent.size(), 100);
  }
}

TEST(Measures, TheMostStableAreTheStartOfTheWholeRanking) {
  Random random(4);
  for (const Context& context : shapes::contexts_of_every_shape(random)) {
    std::vector<Concept> all = top_concepts(context, kMaxContextSide, Measure::stability);
    all.resize(std::min<std::size_t>(all.size(), 7));
    EXPECT_EQ(top_concepts(context, 7, Measure::stability), all);
  }
}

}  // namespace
}  // namespace closura
