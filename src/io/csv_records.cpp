#include "io/csv_records.hpp"

#include <fmt/format.h>

#include <map>

#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "closura/io/escape.hpp"
#include "io/lines.hpp"
#include "io/mark_bytes.hpp"

namespace closura {
namespace {

struct Evenness {
  double share = 0;  // Of the first records, those with the commonest number of fields above one.
  std::size_t lone_width = 0;  // If there is only one record, its number of fields.

  auto operator<=>(const Evenness&) const = default;
};

// A wrong separator cuts through quoted fields.
bool has_stray_quote(std::string_view field) {
  return field.find('"') != field.npos &&
         !(trimmed(field).starts_with('"') && trimmed(field).ends_with('"'));
}

Evenness evenness_of(CsvRecords records) {
  std::map<std::size_t, double> weights;  // By the number of fields.
  double total = 0;
  bool splits_first = false;
  try {
    while (total < 50 && (total < 4 || records.offset() < (1 << 20)) && records.next()) {
      const std::span<const std::string_view> fields = records.fields();
      splits_first |= total++ == 0 && fields.size() > 1;
      if (fields.size() > 1)
        weights[fields.size()] += std::ranges::any_of(fields, has_stray_quote) ? 0.6 : 1;
    }
  } catch (const InputError&) {
    ++total;  // Either the separator is wrong, or the reader will meet the fault and report it.
  }
  Evenness best;
  for (const auto& [width, weight] : weights)
    best = std::max(best, {weight / total, total == 1 ? width : 0});
  return splits_first || best.share > 0.5 ? best : Evenness();
}

}  // namespace

std::string_view unquoted_field(std::string_view spelling, std::string& storage) {
  spelling = trimmed(spelling);
  if (spelling.size() < 2 || !spelling.starts_with('"') || !spelling.ends_with('"'))
    return spelling;
  const std::string_view inner = spelling.substr(1, spelling.size() - 2);
  if (inner.find('"') == inner.npos && inner.find('\r') == inner.npos) return inner;
  storage.clear();
  for (std::size_t i = 0; i < inner.size(); ++i) {
    if (inner[i] == '"' && inner.substr(++i, 1) != "\"") return spelling;
    if (inner[i] == '\r' && inner.substr(i + 1, 1) == "\n") continue;
    storage += inner[i] == '\r' ? '\n' : inner[i];
  }
  return storage;
}

std::string_view field_text(std::string_view spelling, std::string& storage) {
  const std::string_view text = without_formula_guard(unquoted_field(spelling, storage));
  if (is_plain_text(text)) return text;
  return storage = normalized(text);
}

std::string field_text(std::string_view spelling) {
  std::string storage;
  return std::string(field_text(spelling, storage));
}

bool is_blank_field(std::string_view spelling) {
  const bool starts_with_text = !spelling.empty() && spelling[0] > '"' && spelling[0] <= '~';
  return !starts_with_text && field_text(spelling).empty();
}

std::optional<char> declared_separator(std::string_view text) {
  text = text.substr(text.starts_with('"') ? 1 : 0, 6);
  if (text.size() < 5 || lower_case(text.substr(0, 4)) != "sep=") return std::nullopt;
  const auto ends_line = [](char letter) {
    return letter == '"' || letter == '\r' || letter == '\n';
  };
  const char separator = text[4];
  const bool is_alone = text.size() == 5 || text[5] == separator || ends_line(text[5]);
  if (!is_alone || ends_line(separator) || static_cast<unsigned char>(separator) > '~')
    return std::nullopt;
  return separator;
}

CsvRecords CsvRecords::open(const Source& source, char fallback) {
  if (const std::optional<char> declared = declared_separator(source.bytes())) {
    CsvRecords records(source, *declared);
    records.read_record();
    return records;
  }
  Evenness best;
  // The order settles ties, since a comma may be a decimal mark, and a bar may be text.
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (source.bytes().substr(0, 1 << 20).find(separator) == std::string_view::npos) continue;
    if (const Evenness evenness = evenness_of(CsvRecords(source, separator)); evenness > best) {
      best = evenness;
      fallback = separator;
    }
  }
  return {source, fallback};
}

[[gnu::always_inline]] inline std::size_t CsvRecords::next_mark() {
  while (word_ == 0) {
    if (64 * next_word_ >= text_.size()) return text_.size();
    if (next_word_ % kMarkedWords == 0) {
      mark_bytes(text_.substr(64 * next_word_, 64 * kMarkedWords), {separator_, '"', '\n', '\r'},
                 marks_.data());
    }
    word_ = marks_[next_word_++ % kMarkedWords];
  }
  const std::size_t mark = 64 * (next_word_ - 1) + std::countr_zero(word_);
  word_ &= word_ - 1;
  return mark;
}

void CsvRecords::skip_quoted(std::size_t opening) {
  const std::size_t opening_line = next_line_;
  bool holds_marks = false;
  for (std::size_t at = next_mark(); at != text_.size(); at = next_mark()) {
    const char following = at + 1 < text_.size() ? text_[at + 1] : '\n';
    if (text_[at] != '"') {
      holds_marks = true;
      if (text_[at] == '\n' || (text_[at] == '\r' && following != '\n')) ++next_line_;
    } else if (following == '"') {
      next_mark();
    } else {
      // Quotes around only a part of a field, as in "Big" Ben, are text.
      if (!holds_marks) return;
      const std::size_t after = text_.find_first_not_of(separator_ == ' ' ? "" : " ", at + 1);
      if (after == text_.npos || text_[after] == separator_ || text_[after] == '\n' ||
          text_[after] == '\r') {
        return;
      }
      break;
    }
  }
  const std::string_view start = text_.substr(opening, 100);
  source_->fail(opening_line,
                fmt::format("the quote that opens {} is not closed at the end of its cell; close "
                            "it, double each quote within it, or check whether the file is cut off",
                            in_quotes(start.substr(0, start.find_first_of("\r\n")))));
}

void CsvRecords::read_record() {
  line_ = next_line_;
  std::size_t count = 0;
  std::size_t start = offset_;
  std::size_t plain_since = start;  // A quote opens a field only if nothing but spaces precede it.
  for (;;) {
    std::size_t at = next_mark();
    const char mark = at < text_.size() ? text_[at] : '\n';
    if (mark == '"') {
      if (plain_since <= start && trimmed({text_.data() + start, at - start}).empty())
        skip_quoted(at);
      plain_since = at + 1;
      continue;
    }
    if (count == fields_.size()) fields_.resize(2 * count + 16);
    fields_[count++] = {text_.data() + start, at - start};
    start = at + 1;
    if (mark == separator_) continue;
    if (mark == '\r' && text_.substr(start, 1) == "\n") at = next_mark();
    offset_ = std::min(at + 1, text_.size());
    break;
  }
  field_count_ = count;
  ++next_line_;
}

bool CsvRecords::next() {
  std::size_t blank_row = 0;
  while (offset_ < text_.size()) {
    read_record();
    if (std::ranges::all_of(fields(), is_blank_field)) {
      if (field_count_ > 1 && blank_row == 0) blank_row = line_;
      continue;
    }
    if (first_blank_row_ == 0) first_blank_row_ = blank_row;
    return true;
  }
  return false;
}

}  // namespace closura
