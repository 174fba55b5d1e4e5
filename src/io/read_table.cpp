#include "closura/io/read_table.hpp"

#include <fmt/format.h>

#include "closura/context/dictionary.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "closura/io/cxt.hpp"
#include "closura/io/fimi.hpp"
#include "io/encoding.hpp"
#include "io/table_formats.hpp"

namespace closura {
namespace {

// The next CR that is not part of a CRLF.
std::size_t find_lone_return(std::string_view text, std::size_t from) {
  std::size_t at = text.find('\r', from);
  while (at != text.npos && text.substr(at + 1, 1) == "\n") at = text.find('\r', at + 2);
  return at;
}

// The FIMI reader leaves accents and old line ends to its caller, for the sake of its speed.
Source prepared_for_fimi(const DecodedSource& decoded) {
  const std::string_view bytes = decoded.text.bytes();
  if (decoded.is_ascii && find_lone_return(bytes, 0) == bytes.npos) return decoded.text;
  std::string text = with_plain_spaces(composed(bytes));
  for (std::size_t at = 0; (at = find_lone_return(text, at)) != text.npos;)
    text[at] = text.compare(at, 3, "\r\r\n") == 0 ? ' ' : '\n';
  return {decoded.text.name(), std::move(text)};
}

std::variant<Context, Sheet> read_content(const DecodedSource& decoded, const std::string& format,
                                          Notes& notes, const RunControl& control) {
  const Source& text = decoded.text;
  if (format == "cxt") return read_cxt(text, control);
  if (format == "cex") return read_cex(text, notes, control);
  if (format == "csv") return read_csv(text, notes, control);
  if (format == "pairs") return read_pairs(text, notes, control);
  if (format == "fimi") return read_fimi(prepared_for_fimi(decoded), control);
  if (format == "slf") return read_slf(text, control);
  if (format == "colibri") return read_colibri(text, control);
  if (format == "oal") return read_oal(text, control);
  if (format == "json") return read_context_json(text, control);
  throw InputError(fmt::format("{} is not a format; use one of {}", in_quotes(format),
                               fmt::join(readable_formats(), ", ")));
}

// Some formats name only the attributes that occur, so one that is missing is just empty.
Context with_absent_attributes(const Context& context, const Schema& schema) {
  Dictionary attributes;
  for (const std::string& name : context.attributes().all()) attributes.add(name);
  for (const Schema::Entry& entry : schema.columns) {
    if (entry.scale.kind == ScaleKind::yes_no) attributes.add(entry.name);
  }
  BinaryMatrix::Builder rows(attributes.size());
  for (Index object = 0; object < context.object_count(); ++object)
    rows.add_row(context.rows().row(object).indices());
  return {context.objects(), attributes.names(), std::move(rows).finish()};
}

}  // namespace

const std::vector<std::string>& readable_formats() {
  static const std::vector<std::string> formats{"cxt", "cex",     "csv", "pairs", "fimi",
                                                "slf", "colibri", "oal", "json"};
  return formats;
}

ParsedTable parse_table(const Source& source, const std::string& from, const RunControl& control) {
  const DecodedSource decoded = decode(source);
  ParsedTable parsed{.name = source.name()};
  if (decoded.encoding == kLegacyEncoding) {
    parsed.notes.push_back(
        fmt::format("{}: not UTF-8, so read as {}; if names look wrong, save it as UTF-8",
                    source.name(), kLegacyEncoding));
  }
  parsed.format = from.empty() ? detect_format(decoded.text, parsed.notes) : from;
  parsed.content = read_content(decoded, parsed.format, parsed.notes, control);
  return parsed;
}

LoadedTable scale_table(ParsedTable parsed, const TableOptions& options,
                        const RunControl& control) {
  LoadedTable loaded{.format = parsed.format, .notes = std::move(parsed.notes)};
  if (const Sheet* const sheet = std::get_if<Sheet>(&parsed.content)) {
    loaded.table = Table::from_sheet(*sheet, options, loaded.notes, control);
    return loaded;
  }
  auto& context = std::get<Context>(parsed.content);
  const std::string& format = loaded.format;
  if (options.schema &&
      (format == "fimi" || format == "pairs" || format == "colibri" || format == "oal"))
    context = with_absent_attributes(context, *options.schema);
  loaded.table = Table::from_context(context, parsed.name, options, loaded.notes, control);
  return loaded;
}

}  // namespace closura
