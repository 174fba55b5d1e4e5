#include <numeric>

#include "closura/io/describe_table.hpp"
#include "report/cell_table.hpp"
#include "report/findings.hpp"
#include "report/sections.hpp"

namespace closura {
namespace {

constexpr Index kMostColumnsDescribed = 60;
constexpr Index kMostRowsPreviewed = 200;

Html column_table(const Table& table) {
  FindingsTable columns({{"Column"}, {"Scale"}, {"Became"}, {"Unknown cells", "number"}});
  for (const ColumnDescription& column : describe_columns(table, kMostColumnsDescribed)) {
    columns.add_row({html("<b>{}</b>", clipped(column.name)), html("{}", column.scale),
                     html("{}", column.became),
                     column.unknown_count == 0 ? Html() : html("{}", column.unknown_count)});
  }
  Html markup = columns.markup();
  if (table.column_count() > kMostColumnsDescribed) {
    markup += limit_note("These are the first {} of {} columns. <code>closura info</code> has all.",
                         kMostColumnsDescribed, table.column_count());
  }
  return markup;
}

Html row_preview(const Table& table) {
  Indices rows = indices_below(std::min(table.row_count(), kMostRowsPreviewed));
  return html("<details><summary>Show {}</summary>\n{}</details>\n",
              rows.size() == table.row_count()
                  ? html("the table")
                  : html("the first {} of {} rows", rows.size(), table.row_count()),
              cell_table(table, rows, {}, {}));
}

}  // namespace

Html reading_section(const LoadedTable& loaded, const std::string& file_name) {
  const Table& table = loaded.table;
  Html markup = html(
      "<p>The file was read as {}. Each row is an <i>object</i>, and each column became "
      "<i>attributes</i>, which an object has or lacks: {}.</p>\n",
      loaded.format, describe_size(table.context()));
  if (table.has_unknown_cells()) markup += html("<p>An unknown cell gives no attribute.</p>\n");
  for (std::string_view note : loaded.notes) {
    // A page gets passed on, and need not tell where the file lay.
    if (note.starts_with(file_name + ": ") || note.starts_with(file_name + ", "))
      note.remove_prefix(file_name.size() + 2);
    markup += limit_note("Note: {}.", note);
  }
  // The columns of a file of crosses are just its attributes.
  if (loaded.format == "csv" || !table.is_plain() || !table.ignored_columns().empty())
    markup += column_table(table);
  return markup += row_preview(table);
}

}  // namespace closura
