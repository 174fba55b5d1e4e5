// Tables of many shapes, with few enough concepts for an oracle.
#pragma once

#include "support/oracle.hpp"

namespace closura::shapes {

template <class Has>
Context tabulate(Index objects, Index attributes, Has has) {
  BinaryMatrix::Builder rows(attributes);
  for (Index g = 0; g < objects; ++g) {
    BitSet row(attributes);
    for (Index a = 0; a < attributes; ++a) {
      if (has(g, a)) row.insert(a);
    }
    rows.add_row(row);
  }
  return Context(std::move(rows).finish());
}

inline Context chain(Index size) { return tabulate(size, size, std::less_equal<>()); }

// A few dense columns among many sparse ones.
inline Context core_and_noise(Random& random, Index objects, Index core, double density,
                              Index noise, double per_row) {
  return tabulate(objects, core + noise, [&](Index, Index a) {
    return random.with_probability(
        a % (1 + noise / core) == 0 && a / (1 + noise / core) < core ? density : per_row / noise);
  });
}

inline Context with_repeated_rows(Random& random, const Context& context, Index objects) {
  Indices rows(objects);
  for (Index& row : rows) row = random.below(1 + random.below(context.object_count()));
  return Context(context.rows().select_rows(rows));
}

inline Context two_ordinal_scales(Random& random, Index objects, Index levels, Index other_levels) {
  Index first = 0;
  Index second = 0;
  return tabulate(objects, levels + other_levels, [&](Index, Index a) {
    if (a == 0) first = random.below(levels), second = random.below(other_levels);
    return a < levels ? a <= first : a - levels >= second;
  });
}

// These are large enough to reach each kernel of the engine.
inline constexpr int kCount = 13;

inline Context make(int shape, Random& random) {
  switch (shape) {
    case 0:
      return oracle::random_context(random, 600, 24, 0.15);
    case 1:
      return oracle::random_context(random, 60, 14, 0.75);
    case 2:
      return oracle::random_context(random, 50, 40, 0.25);
    case 3:
      return oracle::random_context(random, 14, 400, 0.3);
    case 4:
      return oracle::random_context(random, 110, 150, 0.07);
    case 5:
      return core_and_noise(random, 500, 5, 0.55, 900, 1.5);
    case 6:
      return core_and_noise(random, 400, 7, 0.6, 90, 1.5);
    case 7:
      return core_and_noise(random, 700, 3, 0.15, 1400, 3);
    case 8:
      return two_ordinal_scales(random, 600, 400, 4);
    case 9:
      return with_repeated_rows(random, oracle::random_context(random, 90, 70, 0.12), 400);
    case 11:
      return tabulate(1600, 3204, [](Index g, Index a) {  // Pairs of rows, with a dense core.
        return a < 4 ? mix(g / 2 * 4 + a) % 10 != 0 : a / 4 == g / 2 + 1;
      });
    case 10:
      return with_repeated_rows(random, core_and_noise(random, 300, 5, 0.5, 800, 2), 600);
    default:
      return core_and_noise(random, 300, 2, 0.7, 300, 4);
  }
}

// Each object lacks one attribute, so there are 2^size concepts.
inline Context contranominal(Index size) { return tabulate(size, size, std::not_equal_to<>()); }

// These reach the code of lattices and bases for wide, tall and ordinal data.
inline std::vector<Context> contexts_of_every_shape(Random& random) {
  std::vector<Indices> skewed(600);
  for (Indices& row : skewed) {
    for (Index a = 0; a < 13; ++a) {
      if (random.with_probability(a < 5 ? 0.6 : 0.02)) row.push_back(a);
    }
  }
  return {oracle::random_context(random, 7, 100, 0.5),
          oracle::random_context(random, 7, 200, 0.5),
          oracle::random_context(random, 6, 600, 0.6),
          oracle::random_context(random, 70, 120, 0.03),
          oracle::random_context(random, 150, 280, 0.008),
          oracle::random_context(random, 1500, 8, 0.5),
          tabulate(270, 270, std::greater_equal<>()),
          Context(BinaryMatrix::from_rows(13, skewed))};
}

}  // namespace closura::shapes
