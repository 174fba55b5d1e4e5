#include "closura/search/subtrees.hpp"

#include <gtest/gtest.h>

#include "closura/error.hpp"
#include "search/search_oracle.hpp"

namespace closura {
namespace {

std::multiset<Concept> concepts_of_parts(const Context& context, SearchOptions options,
                                         int rounds) {
  if (rounds == 0) {
    const std::vector<Concept> concepts = list_concepts(context, options);
    return {concepts.begin(), concepts.end()};
  }
  std::multiset<Concept> all;
  for (const Part& part : split_search(context, options, 3, {.threads = 1})) {
    options.subtree = part.subtree;
    all.merge(concepts_of_parts(context, options, rounds - 1));
  }
  return all;
}

TEST(Subtrees, PartsAndTheirPartsHoldEachConceptOnce) {
  for (int seed = 0; seed < 24; ++seed) {
    Random random(seed);
    const Context context = oracle::small_context(random, 10, 14);
    const Index min_support = random.below(4);
    const std::set<Concept> expected = oracle::concepts_of(context, min_support);
    EXPECT_EQ(concepts_of_parts(context, {min_support}, 1 + seed % 2),
              std::multiset(expected.begin(), expected.end()))
        << seed;
  }
}

TEST(Subtrees, ShardsAreEvenAndComplete) {
  Random random(1);
  for (const Context& context :
       {shapes::contranominal(15), shapes::make(3, random), shapes::make(7, random)}) {
    const std::uint64_t total = count_concepts(context);
    std::uint64_t sum = 0;
    for (Index shard = 0; shard < 8; ++shard) {
      std::uint64_t count = 0;
      for (const Subtree& subtree : shard_of_search(context, {}, shard, 8))
        count += count_concepts(context, {.subtree = subtree});
      EXPECT_LT(count, total / 4);
      sum += count;
    }
    EXPECT_EQ(sum, total);
  }
}

TEST(Subtrees, RefuseWhatDoesNotExist) {
  EXPECT_THROW(shard_of_search(shapes::chain(3), {}, 2, 2), InputError);
  EXPECT_THROW(count_concepts(shapes::chain(3), {.subtree = {.has = {3}}}), InputError);
}

}  // namespace
}  // namespace closura
