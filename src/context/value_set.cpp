#include "closura/context/value_set.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "closura/context/name_list.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"

namespace closura {
namespace {

// How many bytes at the start of the text spell the name, or 0. Typesetting turns a hyphen into a
// minus sign or a dash.
std::size_t spelled_length(std::string_view text, std::string_view name) {
  for (const std::string_view dash : {"-", "−", "–"}) {
    if ((name == "-" || name == "−") && text.starts_with(dash)) return dash.size();
  }
  return text.starts_with(name) ? name.size() : 0;
}

// How many bytes at the start of the text part two values, or 0.
std::size_t gap_length(std::string_view text) {
  for (const std::string_view gap :
       {",", " ", ";", "/", "|", "\t", "\r", "\n", "\u00a0", "\uff0c"}) {
    if (text.starts_with(gap)) return gap.size();
  }
  return 0;
}

}  // namespace

ValueNames parse_value_names(std::string_view list) {
  const std::vector<std::string> names = split_names(list);
  const auto is_fit = [&](const std::string& name) {
    return !name.empty() && std::ranges::count(names, name) == 1;
  };
  if (names.size() != kValueCount || !std::ranges::all_of(names, is_fit)) {
    throw InputError(
        fmt::format("'{}' is not three different names, such as ginger,mint,sage", list));
  }
  return {names[0], names[1], names[2]};
}

Index value_named(std::string_view name, const ValueNames& values) {
  const auto cell = parse_value_set(normalized(name), values);
  if (cell && std::has_single_bit(*cell)) return std::countr_zero(*cell);
  throw InputError(fmt::format("'{}' is not a value of this table: choose {}, {} or {}", name,
                               values[0], values[1], values[2]));
}

std::optional<ValueSet> parse_value_set(std::string_view text, const ValueNames& values) {
  if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
  ValueSet cell = 0;
  while (!text.empty()) {
    std::array<std::size_t, kValueCount> lengths{};
    for (Index v = 0; v < kValueCount; ++v) lengths[v] = spelled_length(text, values[v]);
    const auto longest = std::ranges::max_element(lengths);
    if (*longest > 0) {
      const Word value = bit(longest - lengths.begin());
      if ((cell & value) != 0) return std::nullopt;
      cell |= value;
    } else if (gap_length(text) == 0) {
      return std::nullopt;
    }
    text.remove_prefix(*longest > 0 ? *longest : gap_length(text));
  }
  return cell;
}

const std::vector<std::string>& spelling_names() {
  static const std::vector<std::string> names{"braces", "commas", "compact"};
  return names;
}

Spelling parse_spelling(std::string_view name) {
  return static_cast<Spelling>(place_among(spelling_names(), name));
}

std::string spell(ValueSet cell, const ValueNames& values, Spelling spelling) {
  std::vector<std::string_view> held;
  for_each_bit(Word{cell}, [&](Index value) { held.emplace_back(values[value]); });
  const std::string in_braces = fmt::format("{{{}}}", fmt::join(held, ", "));
  std::string text = spelling == Spelling::braces || held.empty()
                         ? in_braces
                         : fmt::to_string(fmt::join(held, spelling == Spelling::commas ? "," : ""));
  if (parse_value_set(text, values) == cell) return text;
  throw InputError(fmt::format(
      "{} cannot be written as '{}', which means something else. Choose another spelling",
      in_braces, text));
}

}  // namespace closura
