#include "closura/context/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "closura/bits/bit_set.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "context/column_parts.hpp"

namespace closura {
namespace {

// Such as "name", "ID" and "patient_no".
bool is_header_of_names(const std::string& header) {
  const std::string lower = lower_case(header);
  const std::string last_word = lower.substr(lower.find_last_of(" _-") + 1);
  for (const std::string_view word :
       {"id", "name", "object", "objects", "key", "no", "no.", "nr", "nr.", "#", "code", "row"}) {
    if (last_word == word) return true;
  }
  return lower == "index" || header.ends_with("Id") || header.ends_with("ID");
}

// Among many cells it is an estimate, by linear counting, that is off by well under a percent.
double distinct_text_count(const Cells& cells) {
  if (!cells.is_mostly_distinct()) return cells.texts().size();
  BitSet seen(16 * std::size_t{cells.size()});
  cells.for_each_text([&](std::string_view text) {
    seen.insert(std::hash<std::string_view>()(text) % seen.universe());
  });
  const auto slots = static_cast<double>(seen.universe());
  return -slots * std::log1p(-static_cast<double>(seen.count()) / slots);
}

// Whole numbers are labels if they count the rows, or lie too close together to differ by chance.
bool are_labels(std::span<const double> numbers, double distinct, bool is_named_so) {
  if (!std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); }))
    return false;
  if (is_named_so) return true;
  const auto [lowest, highest] = std::ranges::minmax(numbers);
  const auto count = static_cast<double>(numbers.size());
  const double span = highest - lowest + 1;
  if (span == count && std::ranges::is_sorted(numbers) && (count >= 4 || lowest == 1)) return true;
  const double repeats_by_chance = count + span * std::expm1(-count / span);
  return repeats_by_chance > 5 + 3 * std::max(0.0, count - distinct) && distinct > 0.98 * count;
}

bool holds_names(const Cells& cells) {
  if (cells.name().empty() || cells.name() == kObjectHeader) return true;
  const bool is_named_so = is_header_of_names(cells.name());
  if (cells.size() == 0) return is_named_so;
  const double distinct = distinct_text_count(cells);
  const double repeats = cells.size() - distinct;
  const double allowed = is_named_so ? cells.size() / 2.0
                                     : std::max(cells.size() / 10.0, cells.size() >= 5 ? 1.0 : 0.0);
  if (repeats > allowed) return false;
  if (holds_truth_values(cells)) return is_named_so && repeats == 0 && !cells.is_blank();
  NumberReader reader;
  NumberColumn column = read_numbers(cells, reader);
  if (column.first_text) return true;
  column.spread_over_rows(cells);
  return are_labels(column.numbers, distinct, is_named_so);
}

}  // namespace

Index Sheet::row_count() const {
  return !columns.empty() ? columns.front().size() : objects ? objects->size() : 0;
}

std::vector<std::string> Sheet::column_names() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Cells& cells : columns) names.push_back(cells.name());
  return names;
}

Index Sheet::column_named(std::string_view wanted) const {
  return find_column(column_names(), wanted, name);
}

std::string Sheet::place(Index row, Index column) const {
  const auto next = std::ranges::upper_bound(lines, row, {}, &std::pair<Index, std::size_t>::first);
  const std::string where = next == lines.begin()
                                ? fmt::format("row {}", row + 1)
                                : fmt::format("line {}", next[-1].second + row - next[-1].first);
  return fmt::format("{}, {}, column {}", name, where, in_quotes(columns[column].name()));
}

std::optional<Index> Sheet::find_id(const std::string& id) const {
  if (id == "none") return std::nullopt;
  if (!id.empty()) return column_named(id);
  if (objects || columns.empty() || !holds_names(columns.front())) return std::nullopt;
  return 0;
}

Names Sheet::object_names(std::optional<Index> id_column) const {
  if (!id_column) return objects.value_or(Names::numbered(row_count()));
  Names names;
  columns[*id_column].for_each_text([&](std::string_view text) { names.push_back(text); });
  return names;
}

Index find_column(std::span<const std::string> names, std::string_view wanted,
                  std::string_view table_name) {
  const auto found = std::ranges::find(names, normalized(wanted));
  if (found != names.end()) return found - names.begin();
  throw InputError(fmt::format("{} has no column {}; {}", table_name, in_quotes(wanted),
                               suggest_name(wanted, names)));
}

}  // namespace closura
