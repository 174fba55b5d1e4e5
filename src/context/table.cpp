#include "closura/context/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "context/column_parts.hpp"
#include "context/column_plan.hpp"
#include "context/set_valued_columns.hpp"

namespace closura {
namespace {

const Scale& cross_scale() {
  static const Scale scale{
      .kind = ScaleKind::yes_no, .value_kind = ValueKind::truth, .blank_is_no = true};
  return scale;
}

Cells cells_of_attribute(const Context& context, Index attribute) {
  std::vector<Code> codes(context.object_count(), Column::kNo);
  context.columns().row(attribute).for_each([&](Index object) { codes[object] = Column::kYes; });
  return Cells::from_codes(context.attributes()[attribute], std::array<std::string, 2>{"no", "yes"},
                           codes);
}

Column column_of_context(const Context& context, Index attribute, Index position,
                         const Scale& request) {
  const Sheet sheet{.columns = {cells_of_attribute(context, attribute)}};
  const auto parts = scale_column(sheet, 0, request).parts;
  parts->position = position;
  parts->first_attribute = attribute;
  return Column(parts);
}

void add_attribute_names(const std::string& column, const Scale& scale, Names& names) {
  if (std::size_t{names.size()} + scale.attribute_count() > kMaxContextSide) {
    throw InputError(fmt::format("the scales make over {} attributes; ignore a column such as {}",
                                 kMaxContextSide, in_quotes(column)));
  }
  for (Index attribute = 0; attribute < scale.attribute_count(); ++attribute)
    names.push_back(scale.attribute_name(column, attribute));
}

void check_sizes(const Sheet& sheet) {
  for (const Cells& cells : sheet.columns) {
    if (cells.size() == sheet.row_count()) continue;
    throw InputError(fmt::format("{}: the column {} has {}, but the first has {}", sheet.name,
                                 in_quotes(cells.name()), counted(cells.size(), "cell"),
                                 sheet.row_count()));
  }
}

// The guesses take a few lines, however many columns they are about.
void note_guesses(const Sheet& sheet, std::span<const ScaledColumn> columns, const ColumnPlan& plan,
                  const TableOptions& options, Notes& notes) {
  std::vector<std::string> binned;
  constexpr std::size_t kMostDoubts = 3;
  Notes doubts;
  std::vector<std::string> others;
  for (std::size_t i = 0; i < plan.requests.size(); ++i) {
    const Column column(columns[i].parts);
    if (plan.requests[i]->kind == ScaleKind::automatic && column.scale().kind == ScaleKind::cuts)
      binned.push_back(column.name());
    if (columns[i].note.empty()) continue;
    doubts.size() < kMostDoubts ? doubts.push_back(columns[i].note)
                                : others.push_back(column.name());
  }
  if (!binned.empty() && options.tells_of_ranges) {
    notes.push_back(fmt::format(
        "{}: cut the numbers of {} into ranges (closura info shows them; --scale changes them)",
        sheet.name, some_of(binned)));
  }
  if (!others.empty()) doubts.back() += fmt::format(" (and a doubt about {})", some_of(others));
  notes.insert(notes.end(), doubts.begin(), doubts.end());
}

}  // namespace

struct Table::Parts {
  Context context;
  bool is_plain = true;
  bool has_unknown_cells = false;
  std::vector<Column> columns;  // Empty if the table was made from a context.
  Indices positions;            // In that case, of the attributes, if they have moved.

  std::optional<std::string> id_column;
  std::vector<std::string> ignored;
  BinaryMatrix unknown;
  std::once_flag has_unknown;
};

Names Schema::attributes() const {
  Names names;
  for (const Entry& entry : columns) add_attribute_names(entry.name, entry.scale, names);
  return names;
}

Table::Table(Context context) : parts_(std::make_shared<Parts>()) {
  parts_->context = std::move(context);
}

Table Table::from_sheet(const Sheet& sheet, const TableOptions& options, Notes& notes,
                        const RunControl& control) {
  check_sizes(sheet);
  const std::optional<Index> id = plan_id(sheet, options, notes);
  ColumnPlan plan = plan_columns(sheet.column_names(), id, sheet.name, options, notes);
  if (!options.schema) plan_set_valued(sheet, options.set_valued, plan, notes);
  Table table;
  Parts& parts = *table.parts_;
  std::vector<ScaledColumn> scaled;
  Names attributes;
  Pacer pacer(control);
  for (std::size_t i = 0; i < plan.scaled.size(); ++i) {
    pacer.tick(sheet.row_count() + 100);
    scaled.push_back(options.schema
                         ? scale_column(sheet, plan.scaled[i], options.schema->columns[i])
                         : scale_column(sheet, plan.scaled[i], *plan.requests[i]));
    if (!sheet.positions.empty()) scaled.back().parts->position = sheet.positions[plan.scaled[i]];
    scaled.back().parts->first_attribute = attributes.size();
    const Column& column = parts.columns.emplace_back(scaled.back().parts);
    const Scale& scale = column.scale();
    add_attribute_names(column.name(), scale, attributes);
    const bool has_unscalable_value = !scale.covers_other_values() && column.has_other_values();
    parts.has_unknown_cells |= column.unknown_count() != 0 || has_unscalable_value;
    parts.is_plain &= scale.kind == ScaleKind::yes_no && !parts.has_unknown_cells;
  }
  note_guesses(sheet, scaled, plan, options, notes);
  BinaryMatrix rows = scaled_rows(scaled, sheet.row_count(), control);
  scaled.clear();
  parts.context = Context(sheet.object_names(id), std::move(attributes), std::move(rows));
  if (plan.target)
    table.target_.emplace(scale_column(sheet, *plan.target, Scale{ScaleKind::nominal}).parts);
  if (id) parts.id_column = sheet.columns[*id].name();
  parts.ignored = std::move(plan.ignored);
  return table;
}

Table Table::from_context(const Context& context, const std::string& name,
                          const TableOptions& options, Notes& notes, const RunControl& control) {
  if (options.set_valued != SetValuedOptions()) {
    throw InputError(fmt::format(
        "{} holds crosses, not sets of values; drop --value, --values and --any-subset", name));
  }
  if (options.id.empty() && options.scales.empty() && options.target.empty() && !options.schema)
    return Table(context);
  const bool drops_names = options.id == "none";
  if (!options.id.empty() && !drops_names && !options.schema)
    throw InputError(fmt::format("{} names its objects itself; drop --id", name));
  const Names objects = drops_names ? Names::numbered(context.object_count()) : context.objects();
  Notes plan_notes;
  ColumnPlan plan =
      plan_columns(context.attributes().all(), std::nullopt, name, options, plan_notes);

  const auto keeps_crosses = [](const Scale& scale) {
    return scale.kind == ScaleKind::automatic || scale.kind == ScaleKind::yes_no;
  };
  if (options.schema
          ? !std::ranges::all_of(options.schema->columns, keeps_crosses, &Schema::Entry::scale)
          : !std::ranges::all_of(plan.requests, keeps_crosses,
                                 [](const Scale* scale) -> const Scale& { return *scale; })) {
    control.check_room_for(std::size_t{context.object_count()} * context.attribute_count());
    Sheet sheet{.name = name, .objects = objects};
    for (Index attribute = 0; attribute < context.attribute_count(); ++attribute) {
      control.check();
      sheet.columns.push_back(cells_of_attribute(context, attribute));
    }
    return from_sheet(sheet, options, notes, control);
  }

  notes.insert(notes.end(), plan_notes.begin(), plan_notes.end());
  Table table(Context(objects, context.attributes().select(plan.scaled),
                      context.rows().select_columns(plan.scaled)));
  if (plan.target)
    table.target_ = column_of_context(context, *plan.target, *plan.target, {ScaleKind::nominal});
  table.parts_->positions = std::move(plan.scaled);
  table.parts_->ignored = std::move(plan.ignored);
  return table;
}

Table Table::with_target(const Cells& classes) const {
  if (classes.size() != row_count()) {
    throw InputError(
        fmt::format("the table has {}, but the target has {}; give one class for each row",
                    counted(row_count(), "row"), counted(classes.size(), "cell")));
  }
  Table table = *this;
  table.target_.emplace(scale_column({.columns = {classes}}, 0, Scale{ScaleKind::nominal}).parts);
  return table;
}

const Context& Table::context() const { return parts_->context; }
bool Table::is_plain() const { return parts_->is_plain; }

const std::optional<std::string>& Table::id_column() const { return parts_->id_column; }
const std::vector<std::string>& Table::ignored_columns() const { return parts_->ignored; }
bool Table::has_unknown_cells() const { return parts_->has_unknown_cells; }

Index Table::column_count() const {
  return is_plain() ? context().attribute_count() : parts_->columns.size();
}

Column Table::column(Index index) const {
  if (!parts_->columns.empty()) return parts_->columns[index];
  return column_of_context(context(), index, position_of(index), cross_scale());
}

Index Table::position_of(Index index) const {
  if (!parts_->columns.empty()) return parts_->columns[index].position();
  return parts_->positions.empty() ? index : parts_->positions[index];
}

std::string Table::column_name(Index index) const {
  return is_plain() ? context().attributes()[index] : parts_->columns[index].name();
}

Index Table::column_named(std::string_view name) const {
  std::vector<std::string> names(column_count());
  for (Index index = 0; index < names.size(); ++index) names[index] = column_name(index);
  return find_column(names, name, "the table");
}

Index Table::column_of_attribute(Index attribute) const {
  if (is_plain()) return attribute;
  const std::vector<Column>& columns = parts_->columns;
  return std::ranges::upper_bound(columns, attribute, {}, &Column::first_attribute) -
         columns.begin() - 1;
}

const BinaryMatrix& Table::unknown() const {
  std::call_once(parts_->has_unknown, [&] {
    std::vector<Column> gapped;
    std::ranges::copy_if(parts_->columns, std::back_inserter(gapped), [&](const Column& column) {
      return column.unknown_count() != 0 ||
             (column.has_other_values() && !column.scale().covers_other_values());
    });
    parts_->unknown = unknown_attributes(gapped, row_count(), context().attribute_count());
  });
  return parts_->unknown;
}

BinaryMatrix Table::lacking(const RunControl& control) const {
  const BinaryMatrix& rows = context().rows();
  control.check_room_for(rows.row_count() * words_for(rows.column_count()) * sizeof(Word));
  if (!has_unknown_cells()) return rows.complemented();
  BinaryMatrix::Builder lacks(rows.column_count());
  for (Index row = 0; row < rows.row_count(); ++row)
    lacks.add_row((rows.row_set(row) | unknown().row_set(row)).complement());
  return std::move(lacks).finish();
}

Schema Table::schema(bool with_values) const {
  Schema result{.id = id_column()};
  for (Index index = 0; index < column_count(); ++index) {
    if (parts_->columns.empty()) {
      result.columns.push_back({column_name(index), cross_scale(), {"no", "yes"}});
    } else {
      const Column& given = parts_->columns[index];
      result.columns.push_back(
          {given.name(), given.scale(), with_values ? given.values() : Names()});
    }
  }
  return result;
}

}  // namespace closura
