#include <gtest/gtest.h>

#include "closura/bits/vector_target.hpp"
#include "support/shapes.hpp"

namespace closura {
namespace {

// Mostly from one row, so that they have something in common.
Indices some_columns(const BinaryMatrix& matrix, Random& random) {
  Indices chosen = matrix.row(random.below(matrix.row_count())).indices();
  random.shuffle(chosen);
  chosen.resize(std::min<std::size_t>(chosen.size(), random.below(12)));
  if (random.below(4) == 0) chosen.push_back(random.below(matrix.column_count()));
  return chosen;
}

TEST(Derivation, MeetsItsDefinitionOnEveryShapeAndVectorTarget) {
  Random random(1);
  const auto targets = supported_vector_targets();
  for (int shape = 0; shape < shapes::kCount; ++shape) {
    const Context context = shapes::make(shape, random);
    for (Index trial = 0; trial < 24; ++trial) {
      cap_vector_target(targets[trial % targets.size()]);
      const Indices attributes = some_columns(context.rows(), random);
      const Indices extent = oracle::extent_of(context, attributes);
      ASSERT_EQ(context.extent_of(attributes), extent) << shape;
      ASSERT_EQ(context.support_of(attributes), extent.size()) << shape;
      ASSERT_EQ(context.closure_of(attributes), oracle::intent_of(context, extent)) << shape;
      const Indices objects = some_columns(context.columns(), random);
      ASSERT_EQ(context.intent_of(objects), oracle::intent_of(context, objects)) << shape;
    }
    for (Index attribute = 0; attribute < context.attribute_count(); attribute += 3)
      ASSERT_EQ(context.column(attribute).indices(), oracle::extent_of(context, {attribute}));
  }
}

}  // namespace
}  // namespace closura
