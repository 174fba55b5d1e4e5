#include "closura/context/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "context/numbers.hpp"

namespace closura {
namespace {

constexpr std::array<std::string_view, 11> kScaleNames{
    "auto",          "bins",    "ignore",       "yes-no", "nominal",   "dichotomic",
    "contranominal", "ordinal", "interordinal", "cuts",   "set-valued"};
constexpr Index kMostBins = 10'000;

// Splits at each comma that no backslash stands before.
std::vector<std::string> split_levels(std::string_view text) {
  std::vector<std::string> parts(1);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ',') {
      parts.emplace_back();
    } else {
      parts.back() += text.substr(i).starts_with("\\,") ? text[++i] : text[i];
    }
  }
  for (std::string& part : parts) part = normalized(part);
  return parts;
}

}  // namespace

std::string_view name_of(ScaleKind kind) { return kScaleNames[static_cast<int>(kind)]; }

ScaleKind scale_kind_named(std::string_view name) {
  const auto* const found = std::ranges::find(kScaleNames, name);
  if (found != kScaleNames.end()) return static_cast<ScaleKind>(found - kScaleNames.begin());
  throw InputError(
      fmt::format("{} is not a scale; use nominal, dichotomic, contranominal, ordinal[:LEVELS], "
                  "interordinal[:LEVELS], bins:N, cuts:A,B,..., yes-no, set-valued, auto or ignore",
                  in_quotes(name)));
}

Scale Scale::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  Scale scale{.kind = scale_kind_named(lower_case(normalized(text.substr(0, colon))))};
  const bool has_list = colon != std::string_view::npos;
  const std::vector<std::string> list = split_levels(has_list ? text.substr(colon + 1) : "");
  const auto refuse = [&](std::string_view cure) {
    throw InputError(fmt::format("{} is not a scale; {}", in_quotes(text), cure));
  };
  if (scale.kind == ScaleKind::bins) {
    const double count = list.size() == 1 ? NumberReader().read(list[0]) : 0;
    if (!(count >= 1 && count <= kMostBins) || count != std::floor(count))
      refuse(fmt::format("give a number of ranges from 1 to {}, as in bins:4", kMostBins));
    scale.bin_count = static_cast<Index>(count);
  } else if (scale.kind == ScaleKind::cuts) {
    for (const std::string& cut : list) {
      const double number = NumberReader().read(cut);
      if (!std::isfinite(number) || (!scale.cuts.empty() && number <= scale.cuts.back()))
        refuse("give ascending numbers, as in cuts:0,2.5,10");
      scale.cuts.push_back(number);
    }
  } else if (has_list) {
    if (scale.kind != ScaleKind::ordinal && scale.kind != ScaleKind::interordinal)
      refuse("only ordinal and interordinal take levels");
    if (std::ranges::count(list, "") != 0) refuse("give its levels as in ordinal:low,medium,high");
    scale.levels = list;
  }
  return scale;
}

Index Scale::level_count() const {
  if (kind == ScaleKind::set_valued) return kEveryValue + 1;
  return kind == ScaleKind::yes_no ? 2 : kind == ScaleKind::cuts ? cuts.size() + 1 : levels.size();
}

std::string Scale::level_name(Index level) const {
  if (level >= level_count()) return "another value";
  if (kind == ScaleKind::yes_no) return level == 0 ? "no" : "yes";
  if (kind == ScaleKind::set_valued) return spell(level, set_valued->names());
  if (kind != ScaleKind::cuts) return levels[level];
  if (cuts.empty()) return "any";
  if (level == 0) return "under " + number_text(cuts[0]);
  if (level == cuts.size()) return number_text(cuts.back()) + " or more";
  return number_text(cuts[level - 1]) + " to under " + number_text(cuts[level]);
}

Index Scale::attribute_count() const {
  if (kind == ScaleKind::yes_no) return 1;
  if (kind == ScaleKind::set_valued) return kValueCount;
  const bool is_doubled =
      kind == ScaleKind::interordinal || (kind == ScaleKind::dichotomic && level_count() != 2);
  return level_count() * (is_doubled ? 2 : 1);
}

std::string Scale::attribute_name(std::string_view column, Index attribute) const {
  std::string name(column);
  if (kind == ScaleKind::yes_no) return name;
  if (kind == ScaleKind::set_valued) return choice_name(name, set_valued->names()[attribute]);
  if (kind == ScaleKind::cuts && !cuts.empty()) {
    if (attribute == cuts.size()) return name + ">=" + number_text(cuts.back());
    name += "<" + number_text(cuts[attribute]);
    return attribute == 0 ? name : number_text(cuts[attribute - 1]) + "<=" + name;
  }
  const bool is_second = attribute >= level_count();
  if (kind == ScaleKind::ordinal || kind == ScaleKind::interordinal) {
    name += kind == ScaleKind::ordinal || is_second ? '>' : '<';
  } else if (kind == ScaleKind::contranominal || is_second) {
    name += '!';
  }
  return (name += '=') += level_name(attribute % level_count());
}

bool Scale::covers_other_values() const {
  return kind == ScaleKind::nominal || kind == ScaleKind::dichotomic ||
         kind == ScaleKind::contranominal;
}

Scale::Runs Scale::runs_of(Index level) const {
  const Index count = level_count();
  if (level > count) {
    const Index below = level - count - 1;
    return {{{kind == ScaleKind::ordinal ? 0 : below,
              kind == ScaleKind::ordinal ? below : count + below}}};
  }
  if (level == count && !covers_other_values()) return {};
  const Index next = std::min(level + 1, count);
  switch (kind) {
    case ScaleKind::yes_no:
      return {{{0, level}}};
    case ScaleKind::set_valued:
      return {{{0, level & 1}, {1, 1 + (level >> 1 & 1)}, {2, 2 + (level >> 2)}}};
    case ScaleKind::contranominal:
      return {{{0, level}, {next, count}}};
    case ScaleKind::ordinal:
      return {{{0, next}}};
    case ScaleKind::interordinal:
      return {{{level, count + next}}};
    default:
      if (attribute_count() == count) return {{{level, next}}};
      return {{{level, next}, {count, count + level}, {count + next, 2 * count}}};
  }
}

Indices Scale::attributes_of(Index level) const {
  Indices attributes;
  for (const auto& [first, last] : runs_of(level)) {
    for (Index attribute = first; attribute < last; ++attribute) attributes.push_back(attribute);
  }
  return attributes;
}

}  // namespace closura
