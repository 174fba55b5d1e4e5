#include "closura/search/agreement.hpp"

#include <gtest/gtest.h>

#include "closura/error.hpp"
#include "support/oracle.hpp"
#include "support/set_valued.hpp"

namespace closura {
namespace {

std::vector<PairAgreement> pairs_cell_by_cell(const Context& context) {
  std::vector<PairAgreement> pairs;
  for (Index g = 0; g < context.object_count(); ++g) {
    for (Index h = g + 1; h < context.object_count(); ++h) {
      Agreement agreement;
      for (Index a = 0; a < context.attribute_count(); ++a) {
        agreement.shared += static_cast<Index>(context.has(g, a) && context.has(h, a));
        agreement.chosen += static_cast<Index>(context.has(g, a) || context.has(h, a));
      }
      pairs.push_back({g, h, agreement});
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), [](const PairAgreement& pair) {
    return std::pair(pair.agreement.degree(), pair.agreement.shared);
  });
  return pairs;
}

TEST(Agreement, RouletteHasTheWorkedValues) {
  const View view(oracle::roulette());
  EXPECT_EQ(agreement_of(view, Indices{0, 1}), (Agreement{4, 7}));
  EXPECT_EQ(agreement_of(view, Indices{1, 4}), (Agreement{5, 8}));
  EXPECT_EQ(agreement_of(view, Indices{0, 2}), (Agreement{2, 8}));
  EXPECT_EQ(agreement_of(view, Indices{0, 1, 4}), (Agreement{3, 8}));
}

TEST(Agreement, PairsAreRankedAlikeWithAnyLimitAndThreads) {
  Random random(1);
  for (Index trial = 0; trial < 60; ++trial) {
    const double density = trial % 3 == 0 ? 0.01 : random.uniform();
    const Context context = oracle::random_context(random, random.below(25),
                                                   random.below(trial % 2 == 0 ? 8 : 700), density);
    std::vector<PairAgreement> expected = pairs_cell_by_cell(context);
    for (const std::size_t count : {1000, 40, 7, 1}) {
      expected.resize(std::min(count, expected.size()));
      EXPECT_TRUE(std::ranges::equal(rank_pairs(View(context), count, {.threads = 1 + trial % 4}),
                                     expected));
    }
  }
}

TEST(Agreement, ThreeWayCountsWhatBothLackAndModalKindsAreRefused) {
  const Context context = oracle::context_of({"1100", "1010"});
  EXPECT_EQ(agreement_of(View(context, Kind::three_way), Indices{0, 1}), (Agreement{2, 6}));
  EXPECT_THROW(rank_pairs(View(context, Kind::dual)), InputError);
}

}  // namespace
}  // namespace closura
