#include "closura/io/write_context.hpp"

#include <fmt/format.h>

#include "closura/context/dictionary.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "closura/io/extensions.hpp"
#include "io/lines.hpp"
#include "io/table_formats.hpp"

namespace closura {
namespace {

bool are_ascending_numbers(const std::vector<std::string>& names) {
  const auto is_number = [](const std::string& name) {
    return is_whole_number(name) && name.size() < 19 && (name[0] != '0' || name == "0");
  };
  const auto is_out_of_order = [](const std::string& left, const std::string& right) {
    return left.size() != right.size() ? left.size() > right.size() : left >= right;
  };
  return std::ranges::all_of(names, is_number) &&
         std::ranges::adjacent_find(names, is_out_of_order) == names.end();
}

}  // namespace

std::vector<std::string> ContextWriting::spelled(const Names& names,
                                                 std::string (*spell)(std::string_view)) {
  std::vector<std::string> result = names.all();
  for (std::string& name : result) name = spell(name);
  return result;
}

bool ContextWriting::has_name(bool (*test)(const std::string&)) const {
  for (const Names* const names : {&context.objects(), &context.attributes()}) {
    for (Index i = 0; i < names->size() && !names->is_numbered(); ++i) {
      if (test((*names)[i])) return true;
    }
  }
  return false;
}

bool ContextWriting::has_empty_column() const {
  return std::ranges::count(context.supports(), 0) != 0;
}

bool has_repeats(const Names& names) {
  Dictionary seen;
  for (Index i = 0; i < names.size() && !names.is_numbered(); ++i) {
    if (seen.add(names[i]) != i) return true;
  }
  return false;
}

void write_fimi(ContextWriting& to) {
  const Context& context = to.context;
  const Index rows = context.object_count();
  std::vector<std::string> items = context.attributes().all();
  if (!are_ascending_numbers(items)) {
    to.losses.emplace_back("the attributes' names (they are numbered from 0)");
    for (Index i = 0; i < items.size(); ++i) items[i] = std::to_string(i);
  }
  to.lose_if(context.objects() != Names::numbered(rows), "the objects' names");
  to.lose_if(to.has_empty_column(), "attributes that no object has");
  to.lose_if(
      rows != 0 && (context.rows().row(0).size() == 0 || context.rows().row(rows - 1).size() == 0),
      "objects with no attributes at the start or the end");
  to.lose_if(rows == 0, "a table with no objects");
  std::string line;
  for (Index object = 0; object < rows; ++object) {
    line.clear();
    context.rows().row(object).for_each(
        [&](Index attribute) { (line += items[attribute]) += ' '; });
    if (!line.empty()) line.pop_back();
    to.write(line += '\n');
  }
}

const std::vector<std::string>& writable_formats() {
  static const std::vector<std::string> formats{"cxt",           "cex",       "csv",  "tsv",
                                                "binary-csv",    "pairs",     "fimi", "json",
                                                "concepts-json", "fcapy-json"};
  return formats;
}

std::string format_to_write(std::string_view path) {
  std::string format = path.empty() || path == "-" ? "cxt" : table_format_of(path);
  if (std::ranges::count(writable_formats(), format) != 0) return format;
  throw InputError(fmt::format(
      "the extension of {} names no format that can be written; give --to with one of {}",
      in_quotes(path), fmt::join(writable_formats(), ", ")));
}

Notes write_context(const Context& context, std::string_view format, Output& output,
                    const RunControl& control) {
  ContextWriting to{context, output, Pacer(control)};
  if (format == "cxt") {
    write_cxt(to);
  } else if (format == "cex") {
    write_cex(to);
  } else if (format == "csv" || format == "tsv" || format == "binary-csv") {
    write_csv(to, format == "tsv" ? '\t' : ',', format == "binary-csv");
  } else if (format == "pairs") {
    write_pairs(to);
  } else if (format == "fimi") {
    write_fimi(to);
  } else if (format == "json") {
    write_context_json(to);
  } else if (format == "concepts-json") {
    write_concepts_json(to);
  } else if (format == "fcapy-json") {
    write_fcapy_json(to);
  } else {
    throw InputError(fmt::format("{} is not a format that can be written; use one of {}",
                                 in_quotes(format), fmt::join(writable_formats(), ", ")));
  }
  if (to.losses.empty()) return {};
  return {fmt::format("{} cannot keep {}; json keeps everything", format,
                      fmt::join(to.losses, ", or "))};
}

}  // namespace closura
