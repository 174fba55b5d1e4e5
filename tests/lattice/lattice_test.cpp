#include "closura/lattice/lattice.hpp"

#include <gtest/gtest.h>

#include "closura/bits/vector_target.hpp"
#include "closura/error.hpp"
#include "support/oracle.hpp"
#include "support/shapes.hpp"

namespace closura {
namespace {

bool holds(const Indices& outer, const Indices& inner) {
  return std::ranges::includes(outer, inner);
}

// Checks the concepts, their numbers and their edges.
void expect_order_of(const Lattice& lattice, const std::set<Concept>& wanted) {
  std::vector<Concept> concepts(wanted.begin(), wanted.end());
  std::ranges::sort(concepts, [](const Concept& a, const Concept& b) {
    return std::pair(b.extent.size(), a.intent) < std::pair(a.extent.size(), b.intent);
  });
  ASSERT_EQ(lattice.size(), concepts.size());
  std::vector<Indices> uppers(concepts.size());
  for (ConceptId id = 0; id < concepts.size(); ++id) {
    ASSERT_EQ(lattice[id], concepts[id]);
    ASSERT_EQ(lattice.support(id), concepts[id].extent.size());
    Indices lowers;
    for (ConceptId other = id + 1; other < concepts.size(); ++other) {
      const auto is_above = [&](ConceptId c) {
        return holds(concepts[c].extent, concepts[other].extent);
      };
      ASSERT_EQ(lattice.is_subconcept(other, id), is_above(id));
      if (!is_above(id) || std::ranges::any_of(lowers, is_above)) continue;
      lowers.push_back(other);
      uppers[other].push_back(id);
    }
    ASSERT_TRUE(std::ranges::equal(lattice.lower_neighbours(id), lowers));
    ASSERT_TRUE(std::ranges::equal(lattice.upper_neighbours(id), uppers[id]));
  }
}

TEST(Lattice, EqualsTheDefinitionOnSmallTables) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Context context = oracle::small_context(random, 9, 9);
    const Index min_support = round % 2 == 0 ? 0 : random.below(5);
    expect_order_of(Lattice(context, min_support), oracle::concepts_of(context, min_support));
  }
}

TEST(Lattice, EqualsTheDefinitionOnEveryShapeAndVectorTarget) {
  Random random(2);
  for (const Context& context : shapes::contexts_of_every_shape(random)) {
    for (const Index min_support : {0, 1, 2, 40}) {
      const Lattice lattice(context, min_support, {.threads = 1});
      expect_order_of(lattice, oracle::concepts_of(context, min_support));
      for (const VectorTarget target : supported_vector_targets()) {
        cap_vector_target(target);
        EXPECT_EQ(Lattice(context, min_support, {.threads = 1}).parts(), lattice.parts());
      }
    }
  }
}

TEST(Lattice, IsTheSameWithAnyNumberOfThreads) {
  Random random(3);
  for (const Context& context : {oracle::random_context(random, 300, 40, 0.3),
                                 oracle::random_context(random, 600, 400, 0.03)}) {
    EXPECT_EQ(Lattice(context, 0, {.threads = 4}).parts(),
              Lattice(context, 0, {.threads = 1}).parts());
  }
}

TEST(Lattice, AocPosetHoldsTheObjectAndAttributeConcepts) {
  Random random(4);
  for (int round = 0; round < 300; ++round) {
    const Context context = oracle::small_context(random, 9, 9);
    const Index min_support = random.below(3);
    std::set<Concept> wanted;
    const auto add = [&](const Indices& attributes) {
      const Indices extent = oracle::extent_of(context, attributes);
      if (extent.size() >= min_support) wanted.insert({extent, oracle::intent_of(context, extent)});
    };
    for (Index g = 0; g < context.object_count(); ++g) add(oracle::intent_of(context, {g}));
    for (Index a = 0; a < context.attribute_count(); ++a) add({a});
    expect_order_of(Lattice::aoc_poset(context, min_support), wanted);
  }
}

TEST(Lattice, MeetsJoinsAndIrreduciblesFollowTheOrder) {
  Random random(5);
  for (int round = 0; round < 200; ++round) {
    const Context context = oracle::small_context(random, 7, 7);
    const Lattice lattice(context);
    EXPECT_EQ(lattice.top(), 0U);
    EXPECT_EQ(lattice.bottom(), lattice.size() - 1);
    const Indices pair{random.below(lattice.size()), random.below(lattice.size())};
    Concept common;
    std::ranges::set_intersection(lattice.extent(pair[0]), lattice.extent(pair[1]),
                                  std::back_inserter(common.extent));
    std::ranges::set_intersection(lattice.intent(pair[0]), lattice.intent(pair[1]),
                                  std::back_inserter(common.intent));
    EXPECT_EQ(lattice.extent(*lattice.meet(pair)), common.extent);
    EXPECT_EQ(lattice.intent(*lattice.join(pair)), common.intent);
    Indices joins;
    Indices meets;
    for (ConceptId id = 0; id < lattice.size(); ++id) {
      if (lattice.lower_neighbours(id).size() == 1) joins.push_back(id);
      if (lattice.upper_neighbours(id).size() == 1) meets.push_back(id);
    }
    EXPECT_EQ(lattice.join_irreducibles(), joins);
    EXPECT_EQ(lattice.meet_irreducibles(), meets);
  }
}

TEST(Lattice, AnIcebergLacksWhatFallsBelowIt) {
  const Lattice iceberg(oracle::context_of({"10", "10", "01"}), 2);
  EXPECT_EQ(iceberg.attribute_concept(0), 1U);
  EXPECT_EQ(iceberg.attribute_concept(1), std::nullopt);
  EXPECT_EQ(iceberg.object_concept(2), std::nullopt);
  EXPECT_EQ(iceberg.bottom(), std::nullopt);
  EXPECT_THROW(iceberg.object_concept(3), InputError);
}

TEST(Lattice, LabelsAreWhatTheNeighboursLack) {
  Random random(6);
  for (int round = 0; round < 300; ++round) {
    const Context context = oracle::small_context(random, 8, 8);
    const Lattice lattice = (round % 3 == 0 ? Lattice::aoc_poset(context) : Lattice(context))
                                .with_support_between(random.below(3), 3 + random.below(9));
    const std::vector<Concept> labels = reduced_labels(lattice);
    for (ConceptId id = 0; id < lattice.size(); ++id) {
      Concept wanted = lattice[id];
      for (const ConceptId lower : lattice.lower_neighbours(id)) {
        for (const Index g : lattice.extent(lower)) std::erase(wanted.extent, g);
      }
      for (const ConceptId upper : lattice.upper_neighbours(id)) {
        for (const Index a : lattice.intent(upper)) std::erase(wanted.intent, a);
      }
      EXPECT_EQ(labels[id], wanted);
    }
  }
}

TEST(Lattice, AddingObjectsOneByOneGivesTheSameLattice) {
  Random random(7);
  for (int round = 0; round < 100; ++round) {
    const Context context = round == 0 ? oracle::random_context(random, 30, 500, 0.02)
                                       : oracle::small_context(random, 10, 8);
    const Index min_support = round % 4 == 3 ? 2 : 0;
    Lattice lattice(Context(BinaryMatrix::from_rows(context.attribute_count(), {})), min_support);
    for (Index g = 0; g < context.object_count(); ++g) {
      lattice = lattice.with_object(context.objects()[g], context.rows().row(g).indices());
    }
    EXPECT_EQ(lattice.context(), context);
    EXPECT_EQ(lattice.parts(), Lattice(context, min_support).parts());
  }
}

TEST(Lattice, DamagedPartsAreRefused) {
  const Lattice lattice(oracle::context_of({"10", "01"}));
  Lattice::Parts parts = lattice.parts();
  EXPECT_EQ(Lattice::from_parts(lattice.context(), parts).edge_count(), 4U);
  parts.lower.back() = 4;
  EXPECT_THROW(Lattice::from_parts(lattice.context(), parts), InputError);
}

TEST(Lattice, StopsAtALimit) {
  for (const Index size : {60, 300}) {
    EXPECT_THROW(Lattice(shapes::contranominal(size), 0, RunControl().with_time_limit(0.02)),
                 LimitError);
  }
}

}  // namespace
}  // namespace closura
