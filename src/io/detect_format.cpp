#include <fmt/format.h>

#include "closura/context/text.hpp"
#include "closura/error.hpp"
#include "closura/io/extensions.hpp"
#include "closura/io/write_context.hpp"
#include "io/lines.hpp"
#include "io/table_formats.hpp"

namespace closura {
namespace {

bool has_any(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != std::string_view::npos;
}

// The first lines that are neither blank nor comments.
std::vector<std::string_view> sample_lines(std::string_view text) {
  std::vector<std::string_view> sample;
  for (Lines lines(text); !lines.at_end() && sample.size() < 20;) {
    const std::string_view line = lines.next().substr(0, 4096);
    if (!trimmed(line).empty() && line[0] != '#' && line[0] != '%') sample.push_back(line);
  }
  return sample;
}

// As a list of items, such a line would have to repeat one.
bool is_row_of_bits(std::string_view line) {
  const auto is_bit = [](char letter) { return letter == '0' || letter == '1'; };
  return line.find_first_not_of("01 \t") == line.npos && std::ranges::count_if(line, is_bit) > 2 &&
         std::ranges::adjacent_find(line, [&](char a, char b) { return is_bit(a) && is_bit(b); }) ==
             line.end();
}

// From marks at the start that no other format has.
std::string format_of_start(std::string_view text, bool is_named_csv) {
  if (declared_separator(text)) return "csv";
  text.remove_prefix(text.find_first_not_of(" \t\r\n"));
  for (const std::string_view start : {"<?xml", "<ConceptualSystem", "<!", "<html", "<Galicia"}) {
    if (text.starts_with(start)) return "cex";
  }
  Lines lines(text.substr(0, 4096));
  const std::string_view first = trimmed(lines.next());

  if (lower_case(first) == "[lattice]") return "slf";
  if (first == "B" &&
      (!is_named_csv || (trimmed(lines.next()).empty() && is_whole_number(trimmed(lines.next())))))
    return "cxt";
  if (first.starts_with('{') || first.starts_with('[')) {
    const std::size_t second = text.find_first_not_of(" \t\r\n", 1);
    if (second == text.npos || has_any(text.substr(second, 1), "\"{[]}")) return "json";
  }
  return "";
}

}  // namespace

std::string detect_format(const Source& text, Notes& notes) {
  std::string named = table_format_of(text.name());
  if (named == "tsv") named = "csv";
  if (std::string marked = format_of_start(text.bytes(), named == "csv"); !marked.empty())
    return marked;
  if (!named.empty() && named != "fimi") return named;

  const std::vector<std::string_view> sample = sample_lines(text.bytes());
  const auto count_lines = [&](auto test) {
    return static_cast<std::size_t>(std::ranges::count_if(sample, test));
  };
  if (sample.empty()) return "csv";
  if (count_lines(is_row_of_bits) == sample.size()) {
    throw InputError(fmt::format(
        "{}: this looks like a matrix of 0 and 1 without a header; save it as CSV with a line of "
        "column names, or give --from fimi if each line lists items",
        text.name()));
  }
  if (count_lines([](auto line) { return line.find_first_not_of("0123456789 \t") == line.npos; }) ==
      sample.size())
    return "fimi";
  const bool has_colons = count_lines([](auto line) {
                            const std::size_t colon = line.find(':');
                            return colon != line.npos && !has_any(line.substr(0, colon), ",;\"");
                          }) == sample.size();
  const bool has_separators =
      2 * count_lines([&](auto line) { return has_any(line, named.empty() ? ",;\t|" : ",;"); }) >=
      sample.size();
  if (has_colons && named.empty()) {
    const auto ends_list = [](std::string_view line) {
      line = without_colibri_comment(line);
      return has_any(line, ";") && line.find(';') + 1 == line.find_last_not_of(" \t") + 1;
    };
    return count_lines(ends_list) == sample.size() ? "colibri" : "oal";
  }
  if (has_separators) return "csv";
  if (named.empty()) {
    notes.push_back(
        fmt::format("{}: read as FIMI, a list of items on each line (--from names another format)",
                    text.name()));
  }
  return "fimi";
}

}  // namespace closura
