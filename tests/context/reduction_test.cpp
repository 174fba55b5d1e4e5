#include "closura/context/reduction.hpp"

#include <gtest/gtest.h>

#include "support/oracle.hpp"

namespace closura {
namespace {

BinaryMatrix down_arrows_by_definition(const BinaryMatrix& rows) {
  std::vector<BitSet> sets(rows.row_count());
  for (Index row = 0; row < rows.row_count(); ++row) sets[row] = rows.row_set(row);
  BinaryMatrix::Builder arrows(rows.column_count());
  for (const BitSet& set : sets) {
    BitSet found = set.complement();
    for (const BitSet& other : sets) {
      if (set != other && set.is_subset_of(other)) found &= other;
    }
    arrows.add_row(found);
  }
  return std::move(arrows).finish();
}

TEST(Reduction, ArrowsFollowTheirDefinition) {
  Random random(1);
  std::vector<Context> contexts{oracle::random_context(random, 2100, 16, 0.5),
                                oracle::random_context(random, 400, 300, 0.006)};
  while (contexts.size() < 200) contexts.push_back(oracle::small_context(random, 12, 8));
  for (const Context& context : contexts) {
    const Arrows arrows = arrow_relations(context);
    ASSERT_EQ(arrows.down, down_arrows_by_definition(context.rows()));
    ASSERT_EQ(arrows.up.transposed(), down_arrows_by_definition(context.columns()));
  }
}

TEST(Reduction, KeepsTheLatticeAndNothingSpare) {
  Random random(2);
  for (int round = 0; round < 150; ++round) {
    const Context context = oracle::small_context(random, 9, 6);
    const std::size_t size = oracle::concepts_of(context).size();
    EXPECT_EQ(oracle::concepts_of(clarified(context)).size(), size);
    const Context least = reduced(context);
    ASSERT_EQ(oracle::concepts_of(least).size(), size);
    for (const BinaryMatrix* const rows : {&least.rows(), &least.columns()}) {
      for (Index dropped = 0; dropped < rows->row_count(); ++dropped) {
        Indices kept = indices_below(rows->row_count());
        std::erase(kept, dropped);
        ASSERT_LT(oracle::concepts_of(Context(rows->select_rows(kept))).size(), size);
      }
    }
  }
}

}  // namespace
}  // namespace closura
