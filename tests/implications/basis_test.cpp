#include "closura/implications/basis.hpp"

#include <gtest/gtest.h>

#include <map>

#include "closura/bits/vector_target.hpp"
#include "closura/error.hpp"
#include "support/oracle.hpp"
#include "support/shapes.hpp"

namespace closura {
namespace {

constexpr BasisRoute kRoutes[] = {BasisRoute::automatic, BasisRoute::closures,
                                  BasisRoute::transversals};

Indices members_of(Word set) {
  Indices members;
  for_each_bit(set, [&](Index a) { members.push_back(a); });
  return members;
}

// For each set of attributes, as a number.
struct AllClosures {
  explicit AllClosures(const Context& context) {
    for (Word set = 0; set < bit(context.attribute_count()); ++set) {
      const Indices extent = oracle::extent_of(context, members_of(set));
      supports.push_back(extent.size());
      closures.push_back(0);
      for (const Index a : oracle::intent_of(context, extent)) closures.back() |= bit(a);
    }
  }

  // From a function that gives each set's conclusion, and is called for subsets first.
  template <class ConclusionOf>
  std::vector<Implication> implications(Index min_support, ConclusionOf conclusion_of) const {
    std::vector<Implication> list;
    for (Word set = 0; set < closures.size(); ++set) {
      const Word conclusion = conclusion_of(set);
      if (conclusion == 0 || supports[set] < min_support) continue;
      list.push_back({members_of(set), members_of(conclusion), supports[set]});
    }
    std::ranges::sort(list, {}, [](const Implication& i) {
      return std::tuple(~i.support, i.premise.size(), i.premise);
    });
    return list;
  }

  std::vector<Word> closures;
  Indices supports;
};

TEST(CanonicalBasis, EqualsTheDefinitionByEveryRoute) {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    const Context context = oracle::small_context(random, 12, 8);
    const Index min_support = round % 2 == 0 ? 0 : random.below(4);
    const AllClosures all(context);
    std::vector<Word> pseudo_intents;
    const auto wanted = all.implications(min_support, [&](Word set) -> Word {
      for (const Word smaller : pseudo_intents) {
        if ((smaller & ~set) == 0 && (all.closures[smaller] & ~set) != 0) return 0;
      }
      if (all.closures[set] != set) pseudo_intents.push_back(set);
      return all.closures[set] & ~set;
    });
    for (const BasisRoute route : kRoutes) {
      ASSERT_EQ(canonical_basis(context, {min_support, route}, {.threads = 1}).all(), wanted)
          << round;
    }
  }
}

TEST(CanonicalBasis, HandlesTheSmallestTables) {
  using List = std::vector<Implication>;
  EXPECT_EQ(canonical_basis(oracle::context_of({"10", "01"})).all(), List());
  EXPECT_EQ(canonical_basis(oracle::context_of({"11", "01"})).all(), (List{{{}, {1}, 2}}));
  EXPECT_EQ(canonical_basis(oracle::context_of({"00"})).all(),
            (List{{{0}, {1}, 0}, {{1}, {0}, 0}}));
}

void expect_same(const Implications& left, const Implications& right) {
  ASSERT_EQ(left.size(), right.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    ASSERT_TRUE(std::ranges::equal(left.premise(i), right.premise(i)) &&
                std::ranges::equal(left.listed(i), right.listed(i)) &&
                left.support(i) == right.support(i));
  }
}

TEST(CanonicalBasis, RoutesThreadsAndVectorTargetsAgreeOnEveryShape) {
  Random random(2);
  std::vector<Context> contexts = shapes::contexts_of_every_shape(random);
  contexts.push_back(oracle::random_context(random, 100, 30, 0.3));
  const std::vector<VectorTarget> targets = supported_vector_targets();
  std::size_t turn = 0;
  for (const Context& context : contexts) {
    for (const Index min_support : {0, 2}) {
      cap_vector_target(targets[turn++ % targets.size()]);
      const Implications basis = canonical_basis(context, {min_support, BasisRoute::closures});
      cap_vector_target(targets.back());
      expect_same(
          basis, canonical_basis(context, {min_support, BasisRoute::transversals}, {.threads = 3}));
      for (std::size_t i = 0; i < basis.size(); i += 1 + basis.size() / 10) {
        Implication implication = basis[i];
        const Indices extent = oracle::extent_of(context, implication.premise);
        EXPECT_EQ(implication.support, extent.size());
        EXPECT_EQ(basis.closure_of(implication.premise), oracle::intent_of(context, extent));
      }
    }
  }
}

TEST(CanonicalBasis, NeedsNoWalkOfAHugeLattice) {
  EXPECT_TRUE(canonical_basis(shapes::contranominal(300)).empty());
}

TEST(CanonicalBasis, StopsAtALimit) {
  Random random(3);
  const Context context = oracle::random_context(random, 300, 100, 0.7);
  for (const BasisRoute route : kRoutes) {
    EXPECT_THROW(canonical_basis(context, {0, route}, RunControl().with_time_limit(0.01)),
                 LimitError);
  }
}

TEST(ProperPremises, EqualTheDefinition) {
  Random random(4);
  for (int round = 0; round < 300; ++round) {
    const Context context = oracle::small_context(random, 12, 8);
    const Index min_support = round % 2 == 0 ? 0 : random.below(4);
    const AllClosures all(context);
    const auto wanted = all.implications(min_support, [&](Word set) {
      Word conclusion = all.closures[set] & ~set;
      for_each_bit(set, [&](Index a) { conclusion &= ~all.closures[set ^ bit(a)]; });
      return conclusion;
    });
    ASSERT_EQ(proper_premises(context, min_support, {.threads = 1}).all(), wanted) << round;
  }
}

TEST(ProperPremises, CloseASetOfAWideTableInOnePass) {
  Random random(5);
  const Context context = oracle::random_context(random, 100, 200, 0.02);
  const Implications premises = proper_premises(context);
  for (int round = 0; round < 20; ++round) {
    Indices set = context.rows().row(random.below(100)).indices();
    set.resize(std::min<std::size_t>(set.size(), 2));
    if (round % 2 == 0) set.push_back(random.below(200));
    BitSet closure(200, set);
    for (const std::size_t i : premises.broken_by(set))
      closure |= BitSet(200, premises.conclusion(i));
    EXPECT_EQ(closure.indices(), oracle::intent_of(context, oracle::extent_of(context, set)));
  }
}

TEST(Implications, ABasisWithShortenedPremisesEntailsJustWhatHolds) {
  Random random(6);
  for (int round = 0; round < 100; ++round) {
    const Context context = oracle::small_context(random, 8, 6);
    Implications shortened(context.attribute_count());
    for (Implication implication : canonical_basis(context).all()) {
      implication.premise = shortened_premise(context, implication.premise);
      for (const Index a : implication.premise) {
        Indices rest = implication.premise;
        std::erase(rest, a);
        EXPECT_GT(oracle::extent_of(context, rest).size(), implication.support);
      }
      shortened.push_back(implication);
    }
    const AllClosures all(context);
    for (Word set = 0; set < all.closures.size(); ++set) {
      const Word other = random.below(all.closures.size());
      ASSERT_EQ(shortened.closure_of(members_of(set)), members_of(all.closures[set]));
      ASSERT_EQ(shortened.entails(members_of(set), members_of(other)),
                (other & ~all.closures[set]) == 0);
    }
  }
  EXPECT_THROW(Implications(2).push_back({{2}, {}}), InputError);
}

}  // namespace
}  // namespace closura
