#include "context/set_valued_columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "closura/context/name_list.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"

namespace closura {
namespace {

// Far more than the ways to write eight sets. A column with more texts is not looked at.
constexpr Index kMostSetSpellings = 200;

std::vector<std::string> few_texts(const Cells& cells) {
  if (cells.is_mostly_distinct() || cells.texts().size() > kMostSetSpellings) return {};
  return cells.texts().all();
}

bool is_in_braces(std::string_view text) { return text.starts_with('{') && text.ends_with('}'); }

// What the cells of some columns suggest.
struct Signs {
  ValueSet values = 0;
  bool has_set = false;    // A cell in braces, or with several values.
  bool has_other = false;  // A set that could not be a number.

  bool suggest_sets() const { return has_set || values == kEveryValue; }
};

bool may_be_zero(std::string_view text) { return text == "0" || text == "+0" || text == "-0"; }

Signs signs_in(const Sheet& sheet, const Indices& positions, const ValueNames& values) {
  Signs signs;
  for (const Index position : positions) {
    for (const std::string& text : few_texts(sheet.columns[position])) {
      const ValueSet cell = parse_value_set(text, values).value_or(0);
      if (cell == 0) continue;
      signs.values |= cell;
      signs.has_set |= std::popcount(cell) > 1 || is_in_braces(text);
      signs.has_other |= !may_be_zero(text);
    }
  }
  return signs;
}

// Whether it holds something else, and not just some slips among sets.
bool is_foreign(const Cells& cells, const ValueNames& values) {
  enum Vote { kNeither, kSet, kElse };
  std::vector<Vote> votes;
  for (const std::string& text : few_texts(cells)) {
    const bool tells_nothing = may_be_zero(text) || means_unknown(text);
    votes.push_back(tells_nothing ? kNeither : parse_value_set(text, values) ? kSet : kElse);
  }
  if (votes.empty()) return true;
  if (std::ranges::count(votes, kElse) == 0) return false;
  std::array<Index, 3> tally{};
  cells.codes().for_each([&](Index, Code code) { ++tally[votes[code]]; });
  return tally[kElse] > std::max(1U, tally[kSet]);
}

// The names in those cells that are lists in braces, in alphabetical order. It stops at one too
// many.
std::vector<std::string> names_in_braces(const Sheet& sheet, const Indices& positions) {
  std::vector<std::string> names;
  for (const Index position : positions) {
    for (const std::string& text : few_texts(sheet.columns[position])) {
      if (!is_in_braces(text) || text.find('"') != std::string::npos) continue;
      for (const std::string& name : split_names(text.substr(1, text.size() - 2))) {
        if (!name.empty() && std::ranges::count(names, name) == 0)
          names.insert(std::ranges::lower_bound(names, name), name);
        if (names.size() > kValueCount) return names;
      }
    }
  }
  return names;
}

// Those of the columns that are set-valued, going by their cells.
Indices recognise(const Sheet& sheet, const Indices& positions, const ValueNames& values) {
  if (!signs_in(sheet, positions, values).suggest_sets()) return {};
  Indices fitting = positions;
  std::erase_if(fitting,
                [&](Index position) { return is_foreign(sheet.columns[position], values); });
  const Signs signs = signs_in(sheet, fitting, values);
  // Among other columns, single values may as well be read as they are.
  const bool is_sure = fitting == positions || (signs.has_set && signs.has_other);
  return is_sure ? fitting : Indices();
}

// Finds the values too, if braces show them.
Indices set_valued_among(const Sheet& sheet, const Indices& positions, SetValuedOptions& options,
                         Notes& notes) {
  if (options.values) return positions;

  Indices found = recognise(sheet, positions, options.names());
  if (found.empty()) {
    const std::vector<std::string> names = names_in_braces(sheet, positions);
    if (names.size() == kValueCount) {
      options.values = {names[0], names[1], names[2]};
      found = recognise(sheet, positions, options.names());
    } else if (!names.empty()) {
      notes.push_back(fmt::format(
          "{}: cells in braces are read as text, since they name not three values but {} (--values "
          "A,B,C reads them as sets)",
          sheet.name, names.size() > kValueCount ? "more: " + some_of(names, 4) : some_of(names)));
    }
  }
  return found.empty() && (options.value || options.any_subset) ? positions : found;
}

}  // namespace

bool holds_value_sets(const Cells& cells, const SetValuedOptions& options) {
  const std::vector<std::string> texts = few_texts(cells);
  const ValueNames values = options.names();
  return !cells.name().empty() && !texts.empty() &&
         std::ranges::all_of(texts, [&](const std::string& text) {
           return parse_value_set(text, values) ||
                  (is_in_braces(text) && !options.values && texts.size() <= kEveryValue + 1);
         });
}

void plan_set_valued(const Sheet& sheet, SetValuedOptions options, ColumnPlan& plan, Notes& notes) {
  Indices open;
  for (std::size_t i = 0; i < plan.requests.size(); ++i) {
    const ScaleKind kind = plan.requests[i]->kind;
    if (kind == ScaleKind::automatic || kind == ScaleKind::set_valued)
      open.push_back(plan.scaled[i]);
  }
  const Indices found = set_valued_among(sheet, open, options, notes);
  const ValueNames values = options.names();
  if (options.value) options.value = values[value_named(*options.value, values)];
  plan.set_valued = std::make_unique<Scale>(
      Scale{.kind = options.value ? ScaleKind::yes_no : ScaleKind::set_valued,
            .value_kind = options.value ? ValueKind::truth : ValueKind::text,
            .set_valued = options});

  std::vector<std::string> others;
  for (std::size_t i = 0; i < plan.requests.size(); ++i) {
    if (plan.requests[i]->kind == ScaleKind::set_valued ||
        std::ranges::binary_search(found, plan.scaled[i])) {
      plan.requests[i] = plan.set_valued.get();
    } else if (!found.empty() && plan.requests[i]->kind == ScaleKind::automatic) {
      others.push_back(sheet.columns[plan.scaled[i]].name());
    }
  }
  if (others.empty()) return;
  notes.push_back(fmt::format(
      "{}: the cells are sets of values, except in {}, so this is read as an ordinary table "
      "(--scale COLUMN=ignore leaves a column out)",
      sheet.name, some_of(others)));
}

void check_value_sets(const Sheet& sheet, Index position, const SetValuedOptions& options) {
  const Cells& cells = sheet.columns[position];
  const ValueNames values = options.names();
  for (Code code = 0; code < cells.texts().size(); ++code) {
    const std::string text = cells.texts()[code];
    const std::optional<ValueSet> cell = parse_value_set(text, values);
    if (cell && (options.any_subset || (*cell != 0 && *cell != kEveryValue))) continue;

    throw InputError(fmt::format(
        "{}: {}, but a cell of this set-valued table holds one or two of {}. Correct it, {}, or "
        "read an ordinary table with --scale '*=nominal'",
        sheet.place(cells.first_row_of(code), position),
        !cell        ? "found " + in_quotes(text)
        : *cell == 0 ? "the cell is empty"
                     : "the cell is full",
        some_of(values), cell ? "allow it with --any-subset" : "name other values with --values"));
  }
}

std::string key_of_value_set(std::string_view text, const SetValuedOptions& options) {
  const ValueNames values = options.names();
  const ValueSet cell = parse_value_set(text, values).value_or(0);
  if (!options.value) return spell(cell, values);
  return (cell & bit(value_named(*options.value, values))) != 0 ? "yes" : "no";
}

}  // namespace closura
