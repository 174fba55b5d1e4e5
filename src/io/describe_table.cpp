#include "closura/io/describe_table.hpp"

#include <fmt/format.h>

#include "closura/context/wording.hpp"
#include "closura/io/escape.hpp"

namespace closura {
namespace {

// The first few of a run of names, as fit on a line.
std::string first_names(const Names& names, Index first, Index count) {
  constexpr std::size_t kRoom = 60;
  std::string text;
  for (Index i = 0; i < count; ++i) {
    if (i > 0 && text.size() > kRoom && i + 1 < count)
      return fmt::format("{} and {} more", text, count - i);
    const std::string name = names[first + i];
    text += (i == 0 ? "" : ", ") + (name.size() > kRoom ? in_quotes(name) : name);
  }
  return text;
}

}  // namespace

std::vector<ColumnDescription> describe_columns(const Table& table, Index most) {
  std::vector<ColumnDescription> described;
  if (table.id_column())
    described.push_back({*table.id_column(), "id", 0, 0, "the names of the objects"});
  const Names& attributes = table.context().attributes();
  for (Index index = 0; index < std::min(most, table.column_count()); ++index) {
    if (table.is_plain()) {
      described.push_back({attributes[index], "yes-no", 1, 0, attributes[index]});
      continue;
    }
    const Column column = table.column(index);
    described.push_back(
        {column.name(), std::string(name_of(column.scale().kind)), column.attribute_count(),
         column.unknown_count(),
         first_names(attributes, column.first_attribute(), column.attribute_count())});
  }
  if (const std::optional<Column>& target = table.target()) {
    described.push_back({target->name(), "target", 0, target->unknown_count(),
                         "the classes " + first_names(target->values(), 0, target->value_count())});
  }
  for (const std::string& name : table.ignored_columns())
    described.push_back({name, "ignore", 0, 0, "nothing"});
  return described;
}

std::string describe_size(const Context& context) {
  std::string text = fmt::format("{}, {}, {}", counted(context.object_count(), "object"),
                                 counted(context.attribute_count(), "attribute"),
                                 counted(context.cross_count(), "cross"));
  const double cells = static_cast<double>(context.object_count()) * context.attribute_count();
  if (cells == 0) return text;
  return fmt::format("{} (density {:.3g}%)", text,
                     100 * static_cast<double>(context.cross_count()) / cells);
}

void write_description(const LoadedTable& loaded, Output& output) {
  const Table& table = loaded.table;
  const Context& context = table.context();
  output.write(fmt::format("Read as {}: {}\n", loaded.format, describe_size(context)));
  if (context.object_count() != 0)
    output.write(
        "Objects: " + printable(first_names(context.objects(), 0, context.object_count())) + "\n");
  if (loaded.format != "csv" && table.is_plain() && table.ignored_columns().empty()) {
    if (context.attribute_count() != 0)
      output.write("Attributes: " +
                   printable(first_names(context.attributes(), 0, context.attribute_count())) +
                   "\n");
    return;
  }
  const std::vector<ColumnDescription> columns = describe_columns(table);
  constexpr std::size_t kWidestName = 40;
  std::size_t width = 6;
  for (const ColumnDescription& column : columns)
    width = std::max(width, std::min(column.name.size(), kWidestName));
  const auto write_row = [&](const auto& name, const auto& scale, const auto& unknown,
                             const auto& count, const auto& became) {
    output.write(fmt::format("{:<{}}  {:<13}  {:>7}  {:>10}  {}\n", name, width, scale, unknown,
                             count, became));
  };
  output.write("\n");
  write_row("Column", "Scale", "Unknown", "Attributes", "Became");
  for (const ColumnDescription& column : columns)
    write_row(printable(column.name), column.scale, column.unknown_count, column.attribute_count,
              printable(column.became));
}

void write_description(const LoadedTable& loaded, RecordWriter& records) {
  const Table& table = loaded.table;
  const Context& context = table.context();
  // A file of crosses has nothing to tell of its columns, and may have millions.
  const bool tells_columns = loaded.format == "csv" || !table.is_plain();
  NameList columns;
  NameList scales;
  std::uint64_t unknown_count = 0;
  for (ColumnDescription& column :
       describe_columns(table, tells_columns ? table.column_count() : 0)) {
    columns.push_back(std::move(column.name));
    scales.push_back(std::move(column.scale));
    unknown_count += column.unknown_count;
  }
  records.begin(
      {"objects", "attributes", "crosses", "format", "unknown_cells", "columns", "scales"});
  records.write({std::uint64_t{context.object_count()}, std::uint64_t{context.attribute_count()},
                 std::uint64_t{context.cross_count()}, loaded.format, unknown_count, columns,
                 scales});
}

}  // namespace closura
