#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "closura/context/dictionary.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "context/column_parts.hpp"
#include "context/quantiles.hpp"
#include "context/set_valued_columns.hpp"

namespace closura {
namespace {

constexpr Index kFewNumbers = 12;
constexpr Index kDefaultBins = 4;

// The first spellings of no and of yes, with a fitting one for whichever does not occur.
Names truth_spellings(const Cells& cells, bool blank_is_no) {
  std::array<std::optional<std::string>, 2> found;
  for (const std::string& text : cells.texts().all()) {
    const std::optional<bool> truth = text.empty() && blank_is_no ? false : truth_of(text);
    if (truth && !found[*truth ? 1 : 0]) found[*truth ? 1 : 0] = text;
  }
  using Pair = std::array<std::string_view, 2>;
  for (const Pair& pair :
       {Pair{"", "X"}, Pair{"", "x"}, Pair{"false", "true"}, Pair{"False", "True"},
        Pair{"FALSE", "TRUE"}, Pair{"no", "yes"}, Pair{"No", "Yes"}, Pair{"NO", "YES"},
        Pair{"n", "y"}, Pair{"N", "Y"}, Pair{"-", "+"}}) {
    if (found[0] == pair[0] || found[1] == pair[1])
      return {found[0].value_or(std::string(pair[0])), found[1].value_or(std::string(pair[1]))};
  }
  return {found[0].value_or("0"), found[1].value_or("1")};
}

class ColumnScaler {
 public:
  ColumnScaler(const Sheet& sheet, Index position, const Scale& scale)
      : sheet_(sheet),
        result_{std::make_shared<Column::Parts>(sheet.columns[position], position)},
        column_(*result_.parts),
        cells_(column_.cells),
        scale_(column_.scale) {
    scale_ = scale;
    column_.reader = NumberReader(sheet.comma_marks_thousands);
  }

  ScaledColumn complete() && {
    if (scale_.set_valued) return std::move(*this).apply({});
    column_.is_scale_guessed = scale_.kind == ScaleKind::automatic;
    find_value_kind();
    if (scale_.kind == ScaleKind::automatic) choose_kind();
    if (scale_.kind == ScaleKind::bins) {
      scale_.cuts = cells_.is_mostly_distinct()
                        ? quantile_cuts(numbers_->numbers, scale_.bin_count)
                        : quantile_cuts(numbers_->numbers, text_counts(cells_), scale_.bin_count);
      scale_.kind = ScaleKind::cuts;
    }
    const bool has_given_levels = !scale_.levels.empty() || scale_.kind == ScaleKind::yes_no;
    if (!scale_.levels.empty()) {
      check_given_levels();
    } else if (scale_.kind != ScaleKind::yes_no && scale_.kind != ScaleKind::cuts) {
      take_levels_from_values();
    }
    find_row_levels();
    if (has_given_levels) refuse_other_values();
    return std::move(result_);
  }

  ScaledColumn apply(const Names& earlier_values) && {
    column_.values = earlier_values;
    if (scale_.value_kind == ValueKind::number) numbers_ = read_numbers(cells_, column_.reader);
    if (scale_.set_valued) {
      check_value_sets(sheet_, column_.position, *scale_.set_valued);
      if (scale_.kind == ScaleKind::yes_no) column_.values = {"no", "yes"};
    } else if (scale_.value_kind == ValueKind::truth) {
      // A few rows may spell no "no" by chance, so the earlier table counts too.
      const bool has_crosses = cells_.texts().find("X") || cells_.texts().find("x");
      scale_.blank_is_no = (scale_.blank_is_no || has_crosses) && !spells_no(cells_);
    }
    find_row_levels();
    return std::move(result_);
  }

 private:
  std::string place(Index row) const { return sheet_.place(row, column_.position); }
  std::string text_at(Index row) const { return in_quotes(cells_.texts()[cells_.codes()[row]]); }

  void find_value_kind() {
    const bool needs_numbers = scale_.kind == ScaleKind::bins || scale_.kind == ScaleKind::cuts;
    const std::vector<std::string>& given = scale_.levels;
    const bool allows_truth =
        given.empty() || (given.size() == 2 && truth_of(given[0]) && truth_of(given[1]) &&
                          truth_of(given[0]) != truth_of(given[1]));
    if (scale_.kind == ScaleKind::yes_no ||
        (!needs_numbers && allows_truth && holds_truth_values(cells_))) {
      scale_.value_kind = ValueKind::truth;
      scale_.blank_is_no = !spells_no(cells_);
      return;
    }
    numbers_ = read_numbers(cells_, column_.reader);
    if (numbers_->first_text) {
      if (needs_numbers) {
        const Index row = numbers_->first_text_row(cells_);
        throw InputError(
            fmt::format("{}: {} is not a number; correct it, or write ? if it is unknown",
                        place(row), text_at(row)));
      }
      if (column_.is_scale_guessed) result_.note = doubt_about_text(sheet_, column_.position);
      return;
    }
    scale_.value_kind = ValueKind::number;
    if (column_.reader.has_guessed()) {
      result_.note = fmt::format("{}, column {}: a comma, as in 1,234, is taken to mark {}",
                                 sheet_.name, in_quotes(cells_.name()),
                                 column_.reader.comma_marks_thousands() ? "thousands" : "decimals");
    }
  }

  bool has_many_numbers() {
    if (cells_.is_mostly_distinct()) return true;
    Dictionary keys;
    for (Code code = 0; code < cells_.texts().size() && keys.size() <= kFewNumbers; ++code) {
      if (const auto key = column_.reader.canonical(cells_.texts()[code])) keys.add(*key);
    }
    return keys.size() > kFewNumbers;
  }

  void choose_kind() {
    if (scale_.value_kind == ValueKind::truth) {
      scale_.kind = ScaleKind::yes_no;
    } else if (scale_.value_kind == ValueKind::number && has_many_numbers()) {
      scale_.kind = ScaleKind::bins;
      scale_.bin_count = kDefaultBins;
    } else {
      scale_.kind = ScaleKind::nominal;
    }
  }

  void check_given_levels() {
    Dictionary keys;
    for (std::string& level : scale_.levels) {
      if (scale_.value_kind == ValueKind::number)
        level = NumberReader().canonical(level).value_or(level);
      if (keys.find(level) != kUnknown) {
        throw InputError(fmt::format("the scale of {} has the level {} twice; remove one",
                                     in_quotes(cells_.name()), in_quotes(level)));
      }
      keys.add(level);
    }
  }

  // Text keeps the order of the file. Numbers ascend, and no comes before yes.
  void take_levels_from_values() {
    const bool is_text = scale_.value_kind == ValueKind::text;
    const bool is_truth = scale_.value_kind == ValueKind::truth;
    const Names& values = column_.with_values().values;
    if (is_text && !scale_.covers_other_values()) {
      throw InputError(fmt::format(
          "{}, column {}: text such as {} has no order of its own; list its values from low to "
          "high, as in {}:low,medium,high",
          sheet_.name, in_quotes(cells_.name()), some_of(values.all()), name_of(scale_.kind)));
    }
    std::vector<std::string> names = values.all();
    Indices order = indices_below(names.size());
    if (!is_text) {
      std::vector<double> ranks;
      for (std::string& name : names) {
        const std::string key = column_.key_of(name);
        ranks.push_back(is_truth ? (key == "yes" ? 1 : 0) : NumberReader().read(key));
        const bool keeps_word = is_truth && !name.empty() && scale_.kind != ScaleKind::dichotomic;
        name = keeps_word ? NumberReader().canonical(name).value_or(name) : key;
      }
      std::ranges::stable_sort(order, {}, [&](Index code) { return ranks[code]; });
    }
    for (const Index code : order) {
      column_.levels[code] = scale_.levels.size();
      scale_.levels.push_back(std::move(names[code]));
    }
  }

  void find_row_levels() {
    if (scale_.kind == ScaleKind::yes_no && column_.values.size() < 2)
      column_.values = truth_spellings(cells_, scale_.blank_is_no);
    RowLevels& rows = result_.rows;
    if (scale_.kind == ScaleKind::cuts && cells_.is_mostly_distinct() && !numbers_->first_text) {
      rows = levels_of_numbers();
    } else {
      rows.codes = {result_.parts, &cells_.codes()};
      for (const Code value : column_.with_values().value_of_text)
        rows.of_code.push_back(value == kUnknown ? kUnknown : column_.levels[value]);
    }
    column_.has_other_values = std::ranges::count(rows.of_code, scale_.level_count()) != 0;
    if (std::ranges::count(rows.of_code, kUnknown) == 0) return;
    Index count = 0;
    rows.codes->for_each(
        [&](Index, Code code) { count += rows.of_code[code] == kUnknown ? 1 : 0; });
    column_.unknown_count = count;
  }

  // This needs no dictionary of the values.
  RowLevels levels_of_numbers() const {
    const std::vector<double>& cuts = scale_.cuts;
    const Code unknown = scale_.level_count();
    std::vector<Code> levels(cells_.size());
    std::ranges::transform(numbers_->numbers, levels.begin(), [&](double number) -> Code {
      if (std::isnan(number)) return unknown;
      if (cuts.size() > 16) return std::ranges::upper_bound(cuts, number) - cuts.begin();
      Code level = 0;
      for (const double cut : cuts) level += static_cast<Code>(cut <= number);
      return level;
    });
    auto codes = std::make_shared<Codes>();
    codes->append(levels, unknown + 1);
    Indices of_code(unknown + 1, kUnknown);
    std::iota(of_code.begin(), of_code.end() - 1, 0);
    return {std::move(codes), std::move(of_code)};
  }

  void refuse_other_values() const {
    const RowLevels& rows = result_.rows;
    const auto other = std::ranges::find_if(rows.of_code, [&](Index level) {
      return level != kUnknown && level >= scale_.level_count();
    });
    if (other == rows.of_code.end()) return;
    const Index row = cells_.first_row_of(other - rows.of_code.begin());
    throw InputError(
        scale_.kind == ScaleKind::yes_no
            ? fmt::format("{}: {} is neither yes nor no; correct it", place(row), text_at(row))
            : fmt::format("{}: {} is not among the levels {}; add it to the scale, or correct it",
                          place(row), text_at(row), some_of(scale_.levels, 8)));
  }

  const Sheet& sheet_;
  ScaledColumn result_;
  Column::Parts& column_;
  const Cells& cells_;
  Scale& scale_;
  std::optional<NumberColumn> numbers_;
};

}  // namespace

ScaledColumn scale_column(const Sheet& sheet, Index position, const Scale& request) {
  return ColumnScaler(sheet, position, request).complete();
}

ScaledColumn scale_column(const Sheet& sheet, Index position, const Schema::Entry& earlier) {
  return ColumnScaler(sheet, position, earlier.scale).apply(earlier.values);
}

}  // namespace closura
