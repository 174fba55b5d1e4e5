#include <algorithm>
#include <cmath>

#include "closura/context/dictionary.hpp"
#include "closura/context/text.hpp"
#include "context/column_parts.hpp"
#include "context/set_valued_columns.hpp"

namespace closura {

namespace {

// The levels of an ordinal or interordinal scale, if they are numbers in their natural order.
std::vector<double> ascending_levels(const Scale& scale) {
  if (scale.kind != ScaleKind::ordinal && scale.kind != ScaleKind::interordinal) return {};
  std::vector<double> numbers;
  for (const std::string& level : scale.levels) {
    const double number = NumberReader().read(level);
    if (std::isnan(number) || (!numbers.empty() && number < numbers.back())) return {};
    numbers.push_back(number);
  }
  return numbers;
}

}  // namespace

bool holds_truth_values(const Cells& cells) {
  constexpr Index kMostSpellings = 100;
  if (cells.is_mostly_distinct() || cells.texts().size() > kMostSpellings) return false;
  std::vector<std::string> words;
  bool has_word_for_no = false;
  for (const std::string& text : cells.texts().all()) {
    if (means_unknown(text)) continue;
    const std::optional<bool> truth = truth_of(text);
    if (!truth) return false;
    words.push_back(lower_case(text));
    has_word_for_no |= !*truth && text != "-" && text != "−" && text != ".";
  }
  // Such mixtures are more likely values of their own than two spellings of one.
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) != 0; };
  return !(has("x") && has("y")) && !(has_word_for_no && (has("-") || has("−") || has(".")));
}

bool spells_no(const Cells& cells) {
  return std::ranges::any_of(cells.texts().all(),
                             [](const std::string& text) { return truth_of(text) == false; });
}

Indices text_counts(const Cells& cells) {
  Indices counts(cells.texts().size());
  cells.codes().for_each([&](Index, Code code) { ++counts[code]; });
  return counts;
}

NumberColumn read_numbers(const Cells& cells, NumberReader& reader) {
  NumberColumn column;
  column.numbers.resize(cells.is_mostly_distinct() ? cells.size() : cells.texts().size());
  Index next = 0;
  const auto read = [&](std::string_view text) {
    const double number = reader.read(text);
    if (std::isnan(number) && !column.first_text && !means_unknown(text)) column.first_text = next;
    column.numbers[next++] = number;
  };
  if (cells.is_mostly_distinct()) {
    cells.for_each_text(read);
  } else {
    for (Code code = 0; code < cells.texts().size(); ++code) read(cells.texts().stored(code));
  }
  if (reader.settle()) return read_numbers(cells, reader);
  return column;
}

Index NumberColumn::first_text_row(const Cells& cells) const {
  return cells.is_mostly_distinct() ? *first_text : cells.first_row_of(*first_text);
}

void NumberColumn::spread_over_rows(const Cells& cells) {
  if (cells.is_mostly_distinct()) return;
  Buffer<double> rows(cells.size());
  cells.codes().for_each([&](Index row, Code code) { rows[row] = numbers[code]; });
  numbers = std::move(rows);
}

std::string Column::Parts::key_of(std::string_view text) {
  if (scale.set_valued) return key_of_value_set(text, *scale.set_valued);
  if (scale.value_kind == ValueKind::number) {
    if (auto canonical = reader.canonical(text)) return std::move(*canonical);
  } else if (scale.value_kind == ValueKind::truth) {
    if (text.empty() && scale.blank_is_no) return "no";
    if (const std::optional<bool> truth = truth_of(text)) return *truth ? "yes" : "no";
  }
  return std::string(text);
}

Column::Parts& Column::Parts::with_values() {
  std::call_once(has_values, [&] {
    // A scale that is still to get its levels has none, and so every value is "another".
    Dictionary level_keys;
    if (scale.kind != ScaleKind::cuts) {
      for (Index level = 0; level < scale.level_count(); ++level) {
        const std::string name = scale.level_name(level);
        level_keys.add(scale.value_kind == ValueKind::truth && !scale.set_valued ? key_of(name)
                                                                                 : name);
      }
    }
    const std::vector<double> bounds =
        scale.kind == ScaleKind::cuts ? scale.cuts : ascending_levels(scale);
    const auto level_of = [&](const std::string& key) -> Index {
      if (const Index level = level_keys.find(key); level != kUnknown) return level;
      if (scale.kind != ScaleKind::cuts && bounds.empty()) return scale.level_count();
      const double number = NumberReader().read(key);
      if (std::isnan(number)) return scale.level_count();
      const Index below = std::ranges::upper_bound(bounds, number) - bounds.begin();
      return scale.kind == ScaleKind::cuts ? below : scale.level_count() + 1 + below;
    };

    Dictionary keys;
    std::vector<Code> value_of_key;
    const auto add_value = [&](const std::string& key) {
      if (keys.add(key) == value_of_key.size()) value_of_key.push_back(levels.size());
      levels.push_back(level_of(key));
    };
    for (Code code = 0; code < values.size(); ++code) {
      const bool is_fixed = scale.kind == ScaleKind::yes_no && code <= kYes;
      add_value(is_fixed ? scale.level_name(code) : key_of(values[code]));
    }
    const Names& texts = cells.texts();
    value_of_text.assign(texts.size(), kUnknown);
    for (Code code = 0; code < texts.size(); ++code) {
      const std::string text = texts[code];
      const std::string key = key_of(text);
      if (means_unknown(key) && level_keys.find(key) == kUnknown) continue;
      const Code found = keys.find(key);
      value_of_text[code] = found == kUnknown ? values.size() : value_of_key[found];
      if (found != kUnknown) continue;
      add_value(key);
      values.push_back(text);
    }
  });
  return *this;
}

Column::Parts& Column::Parts::with_codes() {
  std::call_once(has_codes, [&] { codes = cells.codes().mapped(with_values().value_of_text); });
  return *this;
}

const std::string& Column::name() const { return parts_->cells.name(); }
Index Column::position() const { return parts_->position; }
const Scale& Column::scale() const { return parts_->scale; }
const Names& Column::values() const { return parts_->with_values().values; }
const Codes& Column::codes() const { return parts_->with_codes().codes; }
std::span<const Index> Column::levels() const { return parts_->with_values().levels; }
Index Column::unknown_count() const { return parts_->unknown_count; }
Index Column::first_attribute() const { return parts_->first_attribute; }

bool Column::is_scale_guessed() const { return parts_->is_scale_guessed; }

std::vector<double> Column::numbers() const {
  if (scale().value_kind != ValueKind::number) return {};
  std::vector<double> result(value_count());
  NumberReader reader = parts_->reader;
  for (Code code = 0; code < result.size(); ++code) result[code] = reader.read(values()[code]);
  return result;
}

std::vector<double> Column::numbers_by_row() const {
  NumberReader reader = parts_->reader;
  NumberColumn column = read_numbers(parts_->cells, reader);
  column.spread_over_rows(parts_->cells);
  return {column.numbers.begin(), column.numbers.end()};
}

bool Column::has_other_values() const { return parts_->has_other_values; }

std::string Column::label(Code code) const {
  if (code == kUnknown) return "?";
  if (scale().kind == ScaleKind::yes_no && code <= kYes) return scale().level_name(code);
  if (scale().set_valued) return scale().level_name(levels()[code]);
  const std::string value = values()[code];
  return value.empty() ? "no" : value;
}

Indices Column::attributes_of(Code code) const {
  if (code == kUnknown) return {};
  Indices attributes = scale().attributes_of(levels()[code]);
  for (Index& attribute : attributes) attribute += first_attribute();
  return attributes;
}

}  // namespace closura
