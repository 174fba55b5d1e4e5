#include "closura/io/measure_fields.hpp"

#include <fmt/format.h>

#include <cmath>

namespace closura {

std::string describe(Stability stability) {
  constexpr double kBitsOfFourDecimals = 10;
  if (std::isinf(stability.bits)) return "1";
  if (stability.bits < kBitsOfFourDecimals) return fmt::format("{:.4g}", stability.value);
  return fmt::format("1 - 2^-{:.10g}", std::round(100 * stability.bits) / 100);
}

std::string describe(Chance chance) {
  constexpr double kLog10OfSmallDouble = -300;
  if (chance.log10 > kLog10OfSmallDouble) return fmt::format("{:.3g}", chance.value);
  const double exponent = std::floor(chance.log10 + 0.001);  // So that nothing rounds up to 10.
  return fmt::format("{:.3g}e{:.0f}", std::pow(10, chance.log10 - exponent), exponent);
}

struct MeasureFields::Known {
  Lattice lattice;
  std::vector<Stability> stabilities;
};

MeasureFields::MeasureFields(const View& view, const std::vector<Measure>& measures,
                             bool is_for_people, const RunControl& control)
    : context_(view.context()),
      control_(control),
      is_for_people_(is_for_people),
      measurer_(context_, control) {
  for (const Measure measure : measures) {
    require_meaningful(measure, view);
    if (measure != Measure::support && std::ranges::count(measures_, measure) == 0)
      measures_.push_back(measure);
  }
}

NameList MeasureFields::names() const {
  NameList names;
  for (const Measure measure : measures_) {
    const bool is_stability = measure == Measure::stability;
    names.emplace_back(is_stability ? "stability" : "chance");
    if (!is_for_people_) names.emplace_back(is_stability ? "stability_bits" : "chance_log10");
  }
  return names;
}

void MeasureFields::expect_all(Index min_support) {
  if (min_support > 1 || std::ranges::count(measures_, Measure::stability) == 0) return;
  const Lattice lattice(context_, min_support, control_);
  known_ = std::make_shared<Known>(Known{lattice, stabilities(lattice, control_)});
}

template <class ExtentOf>
std::span<const Field> MeasureFields::fields_of(std::span<const Index> intent, Index support,
                                                ExtentOf extent_of) {
  fields_.clear();
  const auto add = [&](auto measure, double logarithm) {
    if (is_for_people_) return void(fields_.emplace_back(describe(measure)));
    fields_.emplace_back(measure.value);
    fields_.emplace_back(logarithm);
  };
  for (const Measure measure : measures_) {
    if (measure == Measure::chance) {
      const Chance chance = measurer_.chance(intent, support);
      add(chance, chance.log10);
    } else {
      const auto id = known_ ? known_->lattice.find(intent, support) : std::nullopt;
      const Stability stability = id ? known_->stabilities[*id] : measurer_.stability(extent_of());
      add(stability, stability.bits);
    }
  }
  return fields_;
}

std::span<const Field> MeasureFields::operator()(FoundConcept& found) {
  return fields_of(found.intent(), found.support(), [&] { return found.extent(); });
}

std::span<const Field> MeasureFields::operator()(std::span<const Index> intent, Index support) {
  return fields_of(intent, support, [&] { return context_.extent_of(intent); });
}

}  // namespace closura
