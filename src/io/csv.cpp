#include <fmt/format.h>

#include "closura/context/cells_builder.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "closura/io/escape.hpp"
#include "io/lines.hpp"
#include "io/table_formats.hpp"

namespace closura {
namespace {

constexpr std::size_t kCsvWindow = 4 << 20;

// The number of fields up to the last that is not blank.
std::size_t filled_width(std::span<const std::string_view> fields) {
  std::size_t width = fields.size();
  while (width > 0 && is_blank_field(fields[width - 1])) --width;
  return width;
}

bool could_be_title(std::span<const std::string_view> fields) {
  return filled_width(fields) == 1 || trimmed(fields[0]).starts_with("# ");
}

bool is_numeral(std::string_view spelling) {
  const std::string text = field_text(spelling);
  return !text.empty() && text.find_first_not_of("0123456789.,-") == std::string::npos;
}

class SheetReader {
 public:
  SheetReader(const Source& source, Notes& notes, const RunControl& control)
      : source_(source), notes_(notes), control_(control), records_(open_at_header(source, notes)) {
    // The check of the encoding has brought in the whole file, and only a window is needed.
    if (source.bytes().size() > kCsvWindow) source.release(source.bytes());
    header_line_ = records_.line();
    for (const std::string_view field : records_.fields()) names_.push_back(field_text(field));
    least_width_ = filled_width(records_.fields());
    batch_rows_ = std::clamp<std::size_t>(16384 / names_.size(), 8, 500);
    batch_rows_ = std::min(batch_rows_, source.bytes().size() / names_.size() + 1);
    control.check_room_for(names_.size() * 1000);
    batch_.resize(batch_rows_ * names_.size());
    builders_.assign(names_.size(), Cells::Builder(field_text));
    sheet_.name = source.name();
    sheet_.comma_marks_thousands = records_.separator() == ',';
  }

  Sheet read() && {
    note_missing_header();
    std::size_t expected_line = 0;
    std::string_view last_start;
    while (records_.next()) {
      if (records_.line() != expected_line) sheet_.lines.emplace_back(row_count_, records_.line());
      expected_line = records_.line() + 1;
      add_row(records_.fields());
      last_start = records_.fields()[0];
    }
    note_totals(last_start, expected_line - 1);
    flush();
    source_.release(source_.bytes());
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (i % 1024 == 0) control_.check();
      add_column(std::move(builders_[i]).finish(names_[i]), i);
    }
    note_pairs();
    const bool has_names = !sheet_.columns.empty() && sheet_.columns[0].name().empty();
    if (records_.first_blank_row() > header_line_ && !has_names) {
      notes_.push_back(fmt::format("{}, line {}: skipped this and any other row with only blanks",
                                   sheet_.name, records_.first_blank_row()));
    }
    return std::move(sheet_);
  }

 private:
  void note_missing_header() {
    if (!std::ranges::all_of(records_.fields().first(least_width_), is_numeral)) return;
    notes_.push_back(
        fmt::format("{}, line {}: these numbers are read as the names of the columns; "
                    "if they are data, put a header above them",
                    sheet_.name, header_line_));
  }

  void note_pairs() {
    const std::vector<Cells>& columns = sheet_.columns;
    const auto holds_own_name = [](const Cells& cells) {
      return !cells.name().empty() && !cells.is_mostly_distinct() &&
             cells.texts().find(cells.name());
    };
    if (columns.size() == 2 && (is_header_of_pairs(columns[0].name(), columns[1].name()) ||
                                std::ranges::any_of(columns, holds_own_name))) {
      notes_.push_back(sheet_.name +
                       ": read as a table; if each line is an object and one of its attributes, "
                       "give --from pairs");
    }
  }

  void note_totals(std::string_view first_field, std::size_t line) {
    const std::string word = lower_case(field_text(first_field));
    if (word != "total" && word != "totals" && word != "grand total" && word != "sum") return;
    notes_.push_back(
        fmt::format("{}, line {}: {} is read as an object; if it sums up the others, remove it",
                    sheet_.name, line, in_quotes(field_text(first_field))));
  }

  void add_row(std::span<const std::string_view> fields) {
    if (fields.size() != names_.size() &&
        (fields.size() < least_width_ || filled_width(fields) > names_.size())) {
      refuse_row(fields);
    }
    std::string_view* const cells = batch_.data() + batched_;
    const std::size_t stride = batch_rows_;
    const std::size_t given = std::min(fields.size(), names_.size());
    for (std::size_t i = 0; i < given; ++i) cells[i * stride] = fields[i];
    for (std::size_t i = given; i < names_.size(); ++i) cells[i * stride] = fields[0].substr(0, 0);
    if (++row_count_ > kMaxContextSide)
      source_.fail(records_.line(), fmt::format("a table has at most {} rows", kMaxContextSide));
    if (++batched_ == batch_rows_) flush();
  }

  void flush() {
    control_.check();
    const std::string_view text = source_.bytes();
    for (std::size_t i = 0; i < names_.size(); ++i)
      builders_[i].add({batch_.data() + i * batch_rows_, batched_}, text.data() + text.size());
    batched_ = 0;
    if (records_.offset() - released_ > kCsvWindow) {
      source_.release(text.substr(released_, records_.offset() - released_));
      released_ = records_.offset();
    }
  }

  [[noreturn]] void refuse_row(std::span<const std::string_view> fields) const {
    const bool is_short = fields.size() < least_width_;
    std::string cure =
        is_short ? "add the missing cells, with ? for any that is unknown"
                 : fmt::format("remove the extra cells, or put quotes around text that holds {}",
                               in_quotes(std::string(1, records_.separator())));
    if (is_short && records_.offset() == source_.bytes().size()) {
      cure = "the file may be cut off; save it again, or " + cure;
    } else if (row_count_ == 0) {
      cure += fmt::format("; if line {} ({}) is a title, remove it{}", header_line_,
                          in_quotes(names_[0]), is_short ? "" : "; if it lacks a name, add one");
    }
    source_.fail(records_.line(),
                 fmt::format("the row has {}, but the header in line {} has {}; {}",
                             counted(fields.size(), "cell"), header_line_, least_width_, cure));
  }

  // A column with neither a name nor values comes of a separator at the edge.
  void add_column(const Cells& cells, std::size_t position) {
    const bool names_objects = sheet_.columns.empty() && (row_count_ == 0 || !cells.is_blank());
    if (!cells.name().empty() || names_objects || !cells.is_blank())
      sheet_.positions.push_back(position);
    if (!cells.name().empty() || names_objects) {
      sheet_.columns.push_back(cells);
    } else if (!cells.is_blank()) {
      sheet_.columns.push_back(cells.renamed(fmt::format("column {}", position + 1)));
      if (std::exchange(has_told_unnamed_, true)) return;
      notes_.push_back(fmt::format(
          "{}, line {}: column {} has values but no name, so it is called {}", sheet_.name,
          header_line_, position + 1, in_quotes(sheet_.columns.back().name())));
    }
  }

  const Source& source_;
  Notes& notes_;
  const RunControl& control_;
  CsvRecords records_;
  std::size_t header_line_;
  std::vector<std::string> names_;
  std::size_t least_width_;
  std::vector<Cells::Builder> builders_;
  std::vector<std::string_view> batch_;  // Column after column, so that each is handled in one go.
  std::size_t batch_rows_;
  std::size_t batched_ = 0;
  std::size_t released_ = 0;
  Index row_count_ = 0;
  bool has_told_unnamed_ = false;
  Sheet sheet_;
};

}  // namespace

CsvRecords open_at_header(const Source& source, Notes& notes) {
  CsvRecords first = CsvRecords::open(source);
  if (!first.next())
    throw InputError(source.name() + " has no header; start it with the names of the columns");
  if (!could_be_title(first.fields())) return first;

  constexpr int kMostTitleLines = 20;
  CsvRecords header = first;
  for (int i = 0; could_be_title(header.fields()); ++i) {
    if (i == kMostTitleLines || !header.next()) return first;
  }
  // Otherwise it may be a single column with a stray separator, or with decimal commas.
  CsvRecords row = header;
  if (is_numeral(header.fields()[0]) || !row.next() ||
      row.fields().size() < filled_width(header.fields())) {
    return first;
  }
  // A header can start with "# " too.
  if (filled_width(first.fields()) == filled_width(header.fields())) return first;
  notes.push_back(fmt::format("{}: skipped the title {}; the header is line {}", source.name(),
                              in_quotes(field_text(first.fields()[0])), header.line()));
  return header;
}

Sheet read_csv(const Source& source, Notes& notes, const RunControl& control) {
  return SheetReader(source, notes, control).read();
}

void lose_what_csv_loses(ContextWriting& to) {
  const auto is_empty = [](const std::string& name) { return name.empty(); };
  to.lose_if(to.has_name(is_empty), "empty names");
  const auto has_return = [](const std::string& name) { return name.find('\r') != name.npos; };
  to.lose_if(to.has_name(has_return), "carriage returns within names");
}

void write_csv(ContextWriting& to, char separator, bool uses_digits) {
  const Context& context = to.context;
  lose_what_csv_loses(to);
  std::string line = context.attribute_count() == 0 ? "object" : "";
  for (Index attribute = 0; attribute < context.attribute_count(); ++attribute)
    (line += separator) += csv_field(context.attributes()[attribute]);
  to.write(line += '\n');
  const std::size_t step = uses_digits ? 2 : 1;
  std::string blanks(step * context.attribute_count(), '0');
  for (std::size_t i = 0; i < blanks.size(); i += step) blanks[i] = separator;
  for (Index object = 0; object < context.object_count(); ++object) {
    line = csv_field(context.objects()[object]);
    Index next = 0;
    context.rows().row(object).for_each([&](Index attribute) {
      line.append(blanks.data(), step * (attribute - next) + 1) += uses_digits ? '1' : 'X';
      next = attribute + 1;
    });
    to.write(line.append(blanks, step * next) += '\n');
  }
}

}  // namespace closura
