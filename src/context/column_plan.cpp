#include "context/column_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "context/column_parts.hpp"
#include "context/set_valued_columns.hpp"

namespace closura {
namespace {

// Columns with one name are matched in order.
void match_schema(std::span<const std::string> names, const Indices& free, const Schema& schema,
                  const std::string& table_name, ColumnPlan& plan) {
  std::unordered_map<std::string_view, Indices> unmatched;
  for (auto position = free.rbegin(); position != free.rend(); ++position)
    unmatched[names[*position]].push_back(*position);
  std::vector<std::string> missing;
  BitSet is_matched(names.size());
  for (const Schema::Entry& entry : schema.columns) {
    Indices& positions = unmatched[entry.name];
    if (positions.empty()) {
      missing.push_back(entry.name);
      continue;
    }
    plan.scaled.push_back(positions.back());
    is_matched.insert(positions.back());
    positions.pop_back();
  }
  for (const Index position : free) {
    if (!is_matched.contains(position)) plan.ignored.push_back(names[position]);
  }
  if (missing.empty()) return;
  throw InputError(fmt::format(
      "{} lacks the column{} {} of the first table; add {}{}", table_name,
      missing.size() == 1 ? "" : "s", some_of(missing, 8), missing.size() == 1 ? "it" : "them",
      plan.ignored.empty() ? ", with ? in cells that are unknown"
                           : ", or correct a header such as " + some_of(plan.ignored)));
}

void match_requests(std::span<const std::string> names, const Indices& free,
                    const TableOptions& options, const std::string& table_name, ColumnPlan& plan) {
  static const Scale automatic;
  const Scale* fallback = &automatic;
  std::unordered_map<std::string_view, const Scale*> requests;
  for (const auto& [name, scale] : options.scales) {
    if (name == "*") {
      fallback = &scale;
    } else {
      requests[names[find_column(names, name, table_name)]] = &scale;
    }
  }
  for (const Index position : free) {
    const auto found = requests.find(names[position]);
    const Scale* const request = found == requests.end() ? fallback : found->second;
    if (request->kind == ScaleKind::ignore) {
      plan.ignored.push_back(names[position]);
    } else {
      plan.scaled.push_back(position);
      plan.requests.push_back(request);
    }
  }
}

bool has_other_use(const std::string& name, const TableOptions& options) {
  const auto is_scaled = [&](const auto& request) { return normalized(request.first) == name; };
  return (!options.target.empty() && normalized(options.target) == name) ||
         (options.schema
              ? std::ranges::count(options.schema->columns, name, &Schema::Entry::name) != 0
              : std::ranges::any_of(options.scales, is_scaled));
}

}  // namespace

void TableOptions::add_scale(std::string_view request) {
  // Both a column's name and a level may hold "=", but a scale's own name holds none.
  const std::size_t equals = request.rfind('=', request.find(':', request.find('=')));
  if (equals == std::string_view::npos) {
    throw InputError(
        fmt::format("{} names no scale; write COLUMN=SCALE, as in age=bins:3", in_quotes(request)));
  }
  scales.emplace_back(normalized(request.substr(0, equals)),
                      Scale::parse(request.substr(equals + 1)));
}

ColumnPlan plan_columns(std::span<const std::string> names, std::optional<Index> id,
                        const std::string& table_name, const TableOptions& options, Notes& notes) {
  ColumnPlan plan;
  if (!options.target.empty() &&
      (!options.schema || std::ranges::count(names, normalized(options.target)) != 0)) {
    plan.target = find_column(names, options.target, table_name);
    if (plan.target == id) {
      throw InputError(fmt::format("{} cannot be both the target and the object names; drop --id",
                                   in_quotes(options.target)));
    }
  }
  Indices free;
  for (Index position = 0; position < names.size(); ++position) {
    if (position != id && position != plan.target) free.push_back(position);
  }
  if (!options.schema) {
    match_requests(names, free, options, table_name, plan);
    return plan;
  }
  match_schema(names, free, *options.schema, table_name, plan);
  if (!plan.ignored.empty()) {
    notes.push_back(fmt::format("{}: left out {}, for which the first table has no scale",
                                table_name, some_of(plan.ignored)));
  }
  return plan;
}

std::optional<Index> plan_id(const Sheet& sheet, const TableOptions& options, Notes& notes) {
  if (options.id == "none" || sheet.columns.empty()) return sheet.find_id(options.id);
  if (options.schema) {
    const std::vector<std::string> names = sheet.column_names();
    const auto wanted = options.id.empty() ? options.schema->id : normalized(options.id);
    const auto found = std::ranges::find(names, wanted);
    if (found != names.end()) return found - names.begin();
  } else if (!options.id.empty()) {
    return sheet.find_id(options.id);
  }
  const std::string& first = sheet.columns.front().name();
  if (has_other_use(first, options) || !sheet.find_id("")) return std::nullopt;
  if (first != kObjectHeader && holds_value_sets(sheet.columns.front(), options.set_valued))
    return std::nullopt;
  if (!first.empty()) {
    notes.push_back(fmt::format("{}: the column {} names the objects (--id none keeps it as data)",
                                sheet.name, in_quotes(first)));
  }
  return 0;
}

}  // namespace closura
