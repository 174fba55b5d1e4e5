// How interesting a concept is.
#pragma once

#include "closura/lattice/lattice.hpp"
#include "closura/search/concepts.hpp"

namespace closura {

// Kuznetsov's stability: the share of the subsets of an extent that have the same intent. It
// depends on the context alone, so it is the same in an iceberg. Rounding is the only error.
struct Stability {
  double value = 1;
  // -log2(1 - value), which tells apart values that round to 1. Infinite for the bottom concept.
  double bits = 0;
};

// The binomial chance of at least a concept's support, were the attributes independent.
struct Chance {
  double value = 1;
  double log10 = 0;  // Tells apart values that round to 0.
};

enum class Measure { support, stability, chance };

// Takes "support", "stability" or "chance". Throws InputError for anything else.
Measure parse_measure(std::string_view name);

// Throws an InputError that says why, if the measure means nothing for this kind of concept.
void require_meaningful(Measure measure, const View& view);

// Measures single concepts of a context. Each thread needs a copy of its own.
class Measurer {
 public:
  explicit Measurer(const Context& context, const RunControl& control = {});

  // If it has fewer bits than `least_bits`, the result may be any other such stability.
  Stability stability(std::span<const Index> extent, double least_bits = 0) const;
  Chance chance(std::span<const Index> intent, Index support) const;

  // For each attribute that some of the objects have: how many lack it, and that attribute.
  std::vector<std::pair<Index, Index>> gap_sizes(std::span<const Index> objects) const;

 private:
  Context context_;
  RunControl control_;

  mutable Indices tally_;  // All zero between uses.
};

// For each concept of the lattice.
std::vector<Stability> stabilities(const Lattice& lattice, const RunControl& control = {});
std::vector<Chance> chances(const Lattice& lattice, const RunControl& control = {});

// The `count` concepts with the highest support or stability, or the lowest chance, best first.
// Ties go by falling support, then by intent. It takes memory in proportion to `count`.
std::vector<Concept> top_concepts(const Context& context, std::size_t count, Measure by,
                                  const SearchOptions& options = {},
                                  const RunControl& control = {});

// Gives concepts of view.context(). Supports are in the user's terms.
std::vector<Concept> top_concepts(const View& view, std::size_t count, Measure by,
                                  const SearchOptions& options = {},
                                  const RunControl& control = {});

}  // namespace closura
