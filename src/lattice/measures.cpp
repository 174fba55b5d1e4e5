#include "closura/lattice/measures.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <utility>

#include "closura/bits/counting.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "closura/run/parallel.hpp"
#include "lattice/row_kernels.hpp"
#include "lattice/stability.hpp"

namespace closura {
namespace {

double log_factorial(double n) {
  int sign = 0;
  return lgamma_r(n + 1, &sign);  // std::lgamma writes to a global.
}

// The sum of the binomial terms from `successes` upwards, over the first. They must be falling.
double relative_tail(double trials, Index successes, double odds) {
  double sum = 1;
  double term = 1;
  for (Index k = successes; k < trials && term > sum * 0x1p-56; ++k) {
    sum += term *= (trials - k) / (k + 1) * odds;
  }
  return sum;
}

// Whether whole columns are quicker to go through than the rows of these objects, which are not
// none.
bool fills_columns(const Context& context, std::span<const Index> objects) {
  const std::size_t cells = objects.size() * context.cross_count() / context.object_count();
  const std::size_t vectors =
      std::size_t{context.attribute_count()} * (context.object_count() / 512 + 4);
  return cells > vectors && context.columns().is_packed();
}

// For each attribute in turn, the objects of the extent that lack it. Only the objects in some gap
// get a bit.
std::vector<Word> gaps_from_rows(const Context& context, std::span<const Index> extent,
                                 const Indices& attributes) {
  Indices involved;
  for (const Index g : extent) {
    const Row row = context.rows().row(g);
    if (!std::ranges::all_of(attributes, [&](Index a) { return row.contains(a); }))
      involved.push_back(g);
  }
  const std::size_t width = words_for(involved.size());
  std::vector<Word> gaps(attributes.size() * width);
  for (std::size_t i = 0; i < involved.size(); ++i) {
    const Row row = context.rows().row(involved[i]);
    for (std::size_t gap = 0; gap < attributes.size(); ++gap)
      gaps[gap * width + i / 64] |= Word{!row.contains(attributes[gap])} << i % 64;
  }
  return gaps;
}

// The same, if the columns are packed.
std::vector<Word> gaps_from_columns(const Context& context, std::span<const Index> extent,
                                    const Indices& attributes) {
  BitSet involved(context.object_count(), extent);
  BitSet spared = involved;
  for (const Index a : attributes) spared &= context.columns().row_set(a);
  involved -= spared;
  const BitSet all = BitSet::full(involved.count());
  const std::size_t width = all.words().size();
  std::vector<Word> gaps(attributes.size() * width);
  extract_columns(context.columns(), attributes, involved.words(), gaps.data());
  for (std::size_t start = 0; start < gaps.size(); start += width) {
    for (std::size_t w = 0; w < width; ++w) gaps[start + w] ^= all.words()[w];
  }
  return gaps;
}

template <class Value, class Compute>
std::vector<Value> measure_each(const Lattice& lattice, const RunControl& control,
                                Compute compute) {
  constexpr std::size_t kConceptsPerItem = 64;
  control.check_room_for(sizeof(Value) * lattice.size());
  std::vector<Value> values(lattice.size());
  std::vector<Measurer> measurers(control.thread_count(), Measurer(lattice.context(), control));
  parallel_ranges(control, values.size(), kConceptsPerItem,
                  [&](ConceptId begin, ConceptId end, unsigned worker) {
                    for (ConceptId id = begin; id < end; ++id) {
                      values[id] = compute(measurers[worker], id);
                    }
                  });
  return values;
}

}  // namespace

Measure parse_measure(std::string_view name) {
  const std::string names[] = {"support", "stability", "chance"};
  return static_cast<Measure>(place_among(names, name));
}

void require_meaningful(Measure measure, const View& view) {
  if (measure != Measure::support && view.is_reversed()) {
    throw InputError(fmt::format(
        "stability and chance measure what a group of objects shares, and the extent of a concept "
        "of kind {} is what such a group leaves over. Measure the {} concepts instead",
        name_of(view.kind()), view.kind() == Kind::dual ? "formal" : "property-oriented"));
  }
  if (measure == Measure::chance && view.kind() == Kind::attribute_three_way) {
    throw InputError(
        "chance needs independent objects, and attribute-three-way concepts count each object "
        "twice. "
        "Use stability, or the kind three-way");
  }
}

Measurer::Measurer(const Context& context, const RunControl& control)
    : context_(context), control_(control), tally_(context.attribute_count()) {}

std::vector<std::pair<Index, Index>> Measurer::gap_sizes(std::span<const Index> objects) const {
  std::vector<std::pair<Index, Index>> gaps;
  const auto add = [&](Index attribute, Index count) {
    if (tally_[attribute] == 0 && count != 0) gaps.emplace_back(0, attribute);
    tally_[attribute] += count;
  };
  if (objects.empty()) return gaps;
  if (fills_columns(context_, objects)) {
    const BitSet bits(context_.object_count(), objects);
    const BinaryMatrix& columns = context_.columns();
    for (Index a = 0; a < tally_.size(); ++a) {
      add(a, count_common(bits.words(), columns.row(a).words()));
    }
  } else {
    for (const Index g : objects) context_.rows().row(g).for_each([&](Index a) { add(a, 1); });
  }
  for (auto& [size, attribute] : gaps) size = objects.size() - std::exchange(tally_[attribute], 0);
  return gaps;
}

Stability Measurer::stability(std::span<const Index> extent, double least_bits) const {
  const Index support = extent.size();
  if (support == 0) return {1, INFINITY};
  auto outside = gap_sizes(extent);
  const Index intent_size = std::erase_if(outside, [](auto gap) { return gap.first == 0; });
  if (intent_size == context_.attribute_count()) return {1, INFINITY};
  if (outside.empty()) return stability_from_loss(1, support);
  const Index least = std::ranges::min(outside).first;
  std::erase_if(outside, [&](auto gap) { return gap.first > least + kNegligibleObjects; });
  if (outside.size() == 1 || least < least_bits) return stability_from_loss(1, least);

  Indices attributes;
  for (const auto& [size, attribute] : outside) attributes.push_back(attribute);
  const std::vector<Word> gaps =
      (fills_columns(context_, extent) ? gaps_from_columns : gaps_from_rows)(context_, extent,
                                                                             attributes);
  return stability_from_gaps(gaps, gaps.size() / attributes.size(), control_);
}

Chance Measurer::chance(std::span<const Index> intent, Index support) const {
  const Indices& supports = context_.supports();
  double log_p = 0;
  for (const Index attribute : intent)
    log_p += std::log(static_cast<double>(supports[attribute]) / context_.object_count());
  if (support == 0 || log_p == 0) return {};
  const Index n = context_.object_count();
  const double log_q = std::log(-std::expm1(log_p));
  const double odds = std::exp(log_p - log_q);
  const auto log_term = [&](Index k) {
    return log_factorial(n) - log_factorial(k) - log_factorial(n - k) + k * log_p + (n - k) * log_q;
  };
  // Sum whichever tail falls away from the support, in logarithms since the sum may underflow.
  const double log_chance = support > n * std::exp(log_p)
                                ? log_term(support) + std::log(relative_tail(n, support, odds))
                                : std::log1p(-std::exp(log_term(support - 1)) *
                                             relative_tail(n, n - support + 1, 1 / odds));
  return {std::exp(log_chance), log_chance / std::numbers::ln10};
}

std::vector<Stability> stabilities(const Lattice& lattice, const RunControl& control) {
  if (lattice.parts().min_support <= 1 && !lattice.parts().is_aoc_poset) {
    return stabilities_from_covers(lattice, control);
  }
  return measure_each<Stability>(lattice, control, [&](const Measurer& measurer, ConceptId id) {
    return measurer.stability(lattice.extent(id));
  });
}

std::vector<Chance> chances(const Lattice& lattice, const RunControl& control) {
  return measure_each<Chance>(lattice, control, [&](const Measurer& measurer, ConceptId id) {
    return measurer.chance(lattice.intent(id), lattice.support(id));
  });
}

}  // namespace closura
