// Tables after scaling.
#include <nanobind/stl/map.h>

#include "bindings.hpp"
#include "closura/context/reduction.hpp"
#include "closura/context/table_view.hpp"
#include "closura/context/text.hpp"
#include "closura/io/convert_table.hpp"
#include "closura/io/describe_table.hpp"
#include "closura/io/extensions.hpp"
#include "closura/io/schema_json.hpp"
#include "closura/io/write_context.hpp"

namespace closura::python {
namespace {

void make_options(TableOptions* self, std::string id,
                  const std::vector<std::pair<std::string, std::string>>& scales,
                  const std::optional<std::string>& values, std::optional<std::string> value,
                  bool any_subset, std::string target, const Schema* schema) {
  TableOptions options{.id = std::move(id), .target = std::move(target)};
  for (const auto& [column, scale] : scales)
    options.scales.emplace_back(normalized(column), Scale::parse(scale));
  if (values) options.set_valued.values = parse_value_names(*values);
  options.set_valued.value = std::move(value);
  options.set_valued.any_subset = any_subset;
  if (schema != nullptr) options.schema = *schema;
  new (self) TableOptions(std::move(options));
}

Lists lists_of(const BinaryMatrix& matrix) {
  Lists lists;
  lists.items.reserve(matrix.count());
  for (Index row = 0; row < matrix.row_count(); ++row) {
    matrix.row(row).for_each([&](Index column) { lists.items.push_back(column); });
    lists.starts.push_back(static_cast<std::int64_t>(lists.items.size()));
  }
  return lists;
}

// Row by row, 1 for a cross.
Buffer<std::uint8_t> cells_of(const BinaryMatrix& matrix) {
  const std::size_t width = matrix.column_count();
  Buffer<std::uint8_t> cells(matrix.row_count() * width, 0);
  for (Index row = 0; row < matrix.row_count(); ++row)
    matrix.row(row).for_each([&](Index column) { cells[row * width + column] = 1; });
  return cells;
}

// With the names of the values, if the table is set-valued.
std::pair<ParsedTable, GivenNames> converted_data(const Table& table, const Conversion& conversion,
                                                  const RunControl& control) {
  const std::optional<SetValuedContext> sets = set_valued_of(table);
  if (!sets) {
    Notes notes;
    ParsedTable data = data_of(converted(table, conversion, notes, control));
    data.notes = std::move(notes);
    return {data, {}};
  }
  StringOutput csv;
  const Notes notes = write_converted(table, conversion, "csv", Spelling::braces, csv, control);
  ParsedTable data = parse_table(Source("the table", csv.text()), "csv", control);
  data.notes = notes;
  return {data, NameList(sets->values().begin(), sets->values().end())};
}

}  // namespace

void bind_tables(nb::module_& module) {
  using Self = const LoadedTable&;
  nb::class_<Schema>(module, "Schema")
      .def("attributes",
           [](Schema schema, const std::map<std::string, std::string>& renamed) {
             for (Schema::Entry& entry : schema.columns) entry.name = renamed.at(entry.name);
             return schema.attributes().all();
           })
      .def("columns",
           [](const Schema& schema) {
             NameList names;
             for (const Schema::Entry& entry : schema.columns) names.push_back(entry.name);
             return names;
           })
      .def("__getstate__", schema_to_json)
      .def("__setstate__", [](Schema* self, const std::string& json) {
        new (self) Schema(schema_from_json(json));
      });
  nb::class_<TableOptions>(module, "TableOptions")
      .def("__init__", make_options, "id"_a, "scales"_a, "values"_a.none(), "value"_a.none(),
           "any_subset"_a, "target"_a, "schema"_a.none());
  nb::class_<LoadedTable>(module, "Table")
      .def("__init__",
           [](LoadedTable* self, const ParsedTable& data, const TableOptions& options,
              const Run& run) {
             new (self) LoadedTable(run_job(run, [&](const RunControl& control) {
               return scale_table(data, options, control);
             }));
           })
      .def_ro("notes", &LoadedTable::notes)
      .def_prop_ro("shape",
                   [](Self self) {
                     return std::pair(self.table.row_count(),
                                      self.table.context().attribute_count());
                   })
      .def_prop_ro("crosses", [](Self self) { return self.table.context().cross_count(); })
      .def("attributes", [](Self self) { return self.table.context().attributes().all(); })
      .def("schema", [](Self self, bool with_values) { return self.table.schema(with_values); })
      .def("describe_size", [](Self self) { return describe_size(self.table.context()); })
      .def("description",
           [](Self self) {
             return results_of(
                 1, [self](auto& writer, const RunControl&) { write_description(self, writer); });
           })
      .def("has_same_crosses",
           [](Self self, Self other) { return self.table.context() == other.table.context(); })
      .def("lists", [](Self self) { return to_numpy(lists_of(self.table.context().rows())); })
      .def("cells", [](Self self) { return to_numpy(cells_of(self.table.context().rows())); })
      .def("corner",
           [](Self self, Index rows, Index columns) {
             const Context& context = self.table.context();
             const Indices top = indices_below(std::min(rows, context.object_count()));
             const Indices left = indices_below(std::min(columns, context.attribute_count()));
             std::vector<std::pair<std::string, std::string>> lines;
             for (const Index row : top) {
               std::string marks;
               for (const Index column : left) {
                 const bool is_unknown =
                     self.table.has_unknown_cells() && self.table.unknown().contains(row, column);
                 marks += context.has(row, column) ? 'X' : is_unknown ? '?' : '.';
               }
               lines.emplace_back(context.objects()[row], marks);
             }
             return std::pair(context.attributes().at(left), lines);
           })
      .def(
          "converted",
          [](Self self, const Run& run, bool complement, bool transpose, bool clarify,
             bool reduce) {
            return run_job(run, [&](const RunControl& control) {
              return converted_data(self.table, {complement, transpose, clarify, reduce}, control);
            });
          },
          "run"_a, "complement"_a = false, "transpose"_a = false, "clarify"_a = false,
          "reduce"_a = false)
      .def("arrows",
           [](Self self, const Run& run) {
             const Context& context = self.table.context();
             return run_job(run, [&](const RunControl& control) {
               Arrows arrows = arrow_relations(context, control);
               return std::pair(
                   data_of({context.objects(), context.attributes(), std::move(arrows.down)}),
                   data_of({context.objects(), context.attributes(), std::move(arrows.up)}));
             });
           })
      .def("write", [](Self self, const std::string& format, const std::string& spelling,
                       File& file, const Run& run) {
        return run_job(run, [&](const RunControl& control) {
          return write_converted(self.table, {}, format, parse_spelling(spelling), *file.output,
                                 control);
        });
      });
  module.def("normalized", [](const std::string& text) { return normalized(text); });
  module.def("truth_of", [](const std::string& text) { return truth_of(text); });
  module.def("result_format_of", [](const nb::bytes& path, const NameList& formats) {
    return result_format_of(string_of(path), formats);
  });
  module.def("format_to_write", [](const std::string& path) { return format_to_write(path); });
}

}  // namespace closura::python
