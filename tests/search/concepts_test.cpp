#include "closura/search/concepts.hpp"

#include <gtest/gtest.h>

#include <map>

#include "closura/bits/vector_target.hpp"
#include "closura/error.hpp"
#include "search/root.hpp"
#include "search/search_oracle.hpp"

namespace closura {
namespace {

std::vector<Concept> sorted(std::vector<Concept> concepts) {
  std::ranges::sort(concepts);
  return concepts;
}

// Lists and counts, on every vector target, and returns the routes that it took.
Word expect_concepts(const Context& context, const SearchOptions& options, unsigned threads,
                     const std::vector<Concept>& expected) {
  Word routes = 0;
  for (const VectorTarget target : supported_vector_targets()) {
    SCOPED_TRACE(name_of(target));
    cap_vector_target(target);
    const RunControl control{.threads = threads};
    EXPECT_TRUE(sorted(list_concepts(context, options, control)) == expected);
    EXPECT_EQ(count_concepts(context, options, control), expected.size());
  }
  engine::run_search(context, nullptr, options, {.threads = 1}, &routes);
  return routes;
}

std::vector<Concept> within(const std::vector<Concept>& concepts, const SearchOptions& options) {
  std::vector<Concept> kept;
  std::ranges::copy_if(concepts, std::back_inserter(kept), [&](const Concept& found) {
    return found.extent.size() >= options.min_support && shapes::holds(options.subtree, found);
  });
  return kept;
}

Subtree random_subtree(Random& random, const Context& context) {
  Subtree subtree{.names_objects = random.below(4) == 0};
  const Index count = subtree.names_objects ? context.object_count() : context.attribute_count();
  if (count == 0) return {};
  for (Index i = random.below(2); i > 0; --i) subtree.has.push_back(random.below(count));
  for (Index i = random.below(4); i > 0; --i) subtree.lacks.push_back(random.below(count));
  for (Index i = random.below(2) * random.below(count); i > 0; --i)
    subtree.one_of.push_back(random.below(count));
  return subtree;
}

TEST(Concepts, EqualBruteForceOnSmallTables) {
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Context context = oracle::small_context(random, 10, 10);
    const std::set<Concept> concepts = oracle::concepts_of(context);
    SearchOptions options{.min_support = random.below(4)};
    if (seed % 2 == 1) options.subtree = random_subtree(random, context);
    expect_concepts(context, options, 1, within({concepts.begin(), concepts.end()}, options));
  }
}

TEST(Concepts, EqualBruteForceThroughEveryKernelAndSwitch) {
  Word routes = 0;
  for (int seed = 0; seed < 2 * shapes::kCount; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Context context = shapes::make(seed % shapes::kCount, random);
    const std::vector<Concept> concepts = shapes::concepts_of(context);
    const unsigned threads = std::array{1, 2, 3, 8}[random.below(4)];
    routes |= expect_concepts(context, {}, threads, concepts);
    for (const SearchOptions& options :
         {SearchOptions{.min_support = 1 + random.below(8)},
          SearchOptions{random.below(3), random_subtree(random, context)}}) {
      routes |= expect_concepts(context, options, threads, within(concepts, options));
    }
  }
  // These have tests of their own.
  for (const auto route : {engine::Route::wide_cube, engine::Route::packed_subtracted})
    routes |= bit(static_cast<int>(route));
  EXPECT_EQ(routes, low_bits(static_cast<int>(engine::Route::count)));
}

// The whole lattice is out of reach, so the oracle adds attributes while the support holds.
TEST(Concepts, HighSupportsOnNearlyFullTables) {
  for (int seed = 0; seed < 3; ++seed) {
    // Each column lacks two or three of 110 rows, and ten rows occur twice.
    const Context context = shapes::tabulate(120, 70, [&](Index g, Index a) {
      return g % 110 != a && g % 110 != mix(a + 100 * seed) % 110 && g % 110 != mix(a / 2) % 220;
    });
    const Index min_support = 116;
    std::set<Concept> expected;
    std::vector<Indices> open{context.closure_of({})};
    while (!open.empty()) {
      Indices intent = std::move(open.back());
      open.pop_back();
      if (!expected.insert({context.extent_of(intent), intent}).second) continue;
      for (intent.push_back(0); intent.back() < context.attribute_count(); ++intent.back()) {
        const Indices extent = context.extent_of(intent);
        if (extent.size() >= min_support) open.push_back(context.intent_of(extent));
      }
    }
    const Word routes =
        expect_concepts(context, {min_support}, 1 + seed, {expected.begin(), expected.end()});
    EXPECT_NE(routes & bit(static_cast<int>(engine::Route::packed_subtracted)), 0);
  }
}

TEST(Concepts, SupportsPassSixteenBits) {
  Random random(1);
  const Context small = oracle::random_context(random, 40, 12, 0.8);
  const auto copies_of = [](Index row) { return row == 0 ? 70000 : 100 * row; };
  Indices copies;
  for (Index row = 0; row < small.object_count(); ++row)
    copies.insert(copies.end(), copies_of(row), row);
  const Context context(small.rows().select_rows(copies));
  std::map<Indices, Index> expected;
  for (const Concept& found : oracle::concepts_of(small)) {
    for (const Index row : found.extent) expected[found.intent] += copies_of(row);
  }
  for (const VectorTarget target : supported_vector_targets()) {
    cap_vector_target(target);
    std::map<Indices, Index> supports;
    shapes::visit(context, {.min_support = 1}, [&](FoundConcept& found) {
      supports[{found.intent().begin(), found.intent().end()}] = found.support();
      return Next::go_on;
    });
    EXPECT_EQ(supports, expected);
  }
  Word routes = 0;
  engine::run_search(context, nullptr, {}, {}, &routes);
  EXPECT_NE(routes & bit(static_cast<int>(engine::Route::wide_cube)), 0);
}

TEST(Concepts, ExtentBitsMatchExtents) {
  for (int shape = 0; shape < shapes::kCount; ++shape) {
    Random random(shape);
    const Context context = shapes::make(shape, random);
    shapes::visit(context, {}, [&](FoundConcept& found) {
      EXPECT_TRUE(std::ranges::equal(BitSet(context.object_count(), found.extent()).words(),
                                     found.extent_bits()));
      return Next::go_on;
    });
  }
}

TEST(Concepts, PruningLosesOnlySubconcepts) {
  for (int shape = 0; shape < shapes::kCount; ++shape) {
    Random random(shape);
    const Context context = shapes::make(shape, random);
    std::size_t short_intents = 0;
    shapes::visit(context, {.visitors_prune = true}, [&](FoundConcept& found) {
      short_intents += found.intent().size() <= 3;
      return found.intent().size() >= 3 ? Next::skip_subconcepts : Next::go_on;
    });
    EXPECT_EQ(short_intents,
              std::ranges::count_if(list_concepts(context),
                                    [](const Concept& found) { return found.intent.size() <= 3; }));
  }
}

TEST(Concepts, RisingSupportEndsAHugeSearch) {
  std::atomic<Index> support = 0;
  std::size_t frequent = 0;
  shapes::visit(shapes::contranominal(70), {.rising_support = &support}, [&](FoundConcept& found) {
    support = 68;
    frequent += found.support() >= 68;
    return Next::go_on;
  });
  EXPECT_EQ(frequent, 1 + 70 + 70 * 69 / 2);
}

TEST(Concepts, StopAtLimitsOnEveryThread) {
  for (const Index size : {40, 60, 200, 2000}) {
    for (const unsigned threads : {1, 4}) {
      const Context context = shapes::contranominal(size);
      EXPECT_THROW(
          count_concepts(context, {}, RunControl{.threads = threads}.with_time_limit(0.01)),
          LimitError);
      std::atomic<int> checks = 0;
      EXPECT_THROW(
          count_concepts(context, {},
                         {.threads = threads, .is_interrupted = [&] { return ++checks == 20; }}),
          Interrupted);
    }
  }
}

TEST(Concepts, CountDeepChainsAndCubes) {
  EXPECT_EQ(count_concepts(shapes::chain(3000)), 3000);
  EXPECT_EQ(count_concepts(shapes::contranominal(22)), 1 << 22);
}

}  // namespace
}  // namespace closura
