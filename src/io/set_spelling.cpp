#include "io/set_spelling.hpp"

#include "closura/io/escape.hpp"

namespace closura {
namespace {

// Spaces part the items of a FIMI line, so a name with one is quoted.
std::string fimi_line_item(const std::string& name) {
  const std::string text = printable(name);
  return text.empty() || text.find_first_of(" \"") != std::string::npos ? json_string(text) : text;
}

std::string spelled_in_style(const std::string& name, SetStyle style) {
  switch (style) {
    case SetStyle::json:
      return json_string(name);
    case SetStyle::json_in_xml:
      return xml_text(json_string(name));
    case SetStyle::csv: {
      const std::string quoted = csv_quoted(listed_name(name));
      return quoted.substr(1, quoted.size() - 2);
    }
    case SetStyle::fimi:
      return fimi_line_item(name);
    default:
      return printable(name);
  }
}

}  // namespace

SetSpelling::SetSpelling(const Side& side, SetStyle style)
    : style_(style),
      is_json_(style == SetStyle::json || style == SetStyle::json_in_xml),
      is_complemented_(side.is_complemented),
      size_(side.size()) {
  separator_ = is_json_                  ? ","
               : style == SetStyle::text ? ", "
               : style == SetStyle::csv  ? kNameSeparator
                                         : " ";
  const bool has_groups = is_json_ || style == SetStyle::text;
  const bool are_numbers = side.names->is_numbered() && side.parts.empty();
  const Index count = side.names->size();
  if (!is_complemented_) names_.reserve(size_);
  for (Index index = 0; index < size_; ++index) {
    std::string name = (*side.names)[index % count];
    if (!side.parts.empty() && !has_groups)
      name.insert(0, side.parts[index / count] + (style == SetStyle::csv ? ": " : ":"));
    if (style == SetStyle::csv)
      starts_formula_.push_back(!are_numbers && with_formula_guard(name) != name);
    if (!are_numbers || is_json_) name = spelled_in_style(name, style);
    name += separator_;
    is_complemented_ ? runs_.push_back(name) : names_.push_back(name);
  }
  for (std::size_t part = 0; has_groups && part < side.parts.size(); ++part) {
    group_starts_.push_back(spelled_in_style(side.parts[part], style) + (is_json_ ? ":[" : ": "));
    frame_size_ += group_starts_.back().size() + 3;
  }
}

char* SetSpelling::write(char* next, std::span<const Index> set) const {
  if (!group_starts_.empty()) return write_groups(next, set);
  if (is_json_) return put_text(write_list(put_text(next, "["), set), "]");
  if (style_ == SetStyle::fimi) return write_members(next, set, 0, size_);
  if (style_ == SetStyle::text || reads_empty(set)) return write_list(next, set);
  return put_text(write_list(open_cell(next, set), set), "\"");
}

char* SetSpelling::open_cell(char* next, std::span<const Index> set) const {
  next = put_text(next, "\"");
  if (reads_empty(set)) return next;
  Index first = is_complemented_ ? 0 : set[0];
  while (is_complemented_ && first < set.size() && set[first] == first) ++first;
  return starts_formula_[first] ? put_text(next, "'") : next;
}

// `set` holds the derived indices from `first` up to `last`. A separator follows each member.
char* SetSpelling::write_members(char* next, std::span<const Index> set, Index first,
                                 Index last) const {
  return is_complemented_ ? runs_.write_without(next, set, first, last) : names_.write(next, set);
}

char* SetSpelling::write_list(char* next, std::span<const Index> set, Index first,
                              Index last) const {
  char* const end = write_members(next, set, first, last);
  return end == next ? next : end - separator_.size();
}

// JSON has every group, and text only those with members.
char* SetSpelling::write_groups(char* next, std::span<const Index> set) const {
  std::string_view lead = is_json_ ? "{" : "";
  const Index count = size_ / group_starts_.size();
  for (Index part = 0; part < group_starts_.size(); ++part) {
    const Index last = (part + 1) * count;
    Index size = 0;  // Counting beats a binary search, whose branches cannot be foreseen.
    for (const Index index : set) size += static_cast<Index>(index < last);
    const std::span<const Index> group = set.first(size);
    set = set.subspan(group.size());
    if (!is_json_ && group.size() == (is_complemented_ ? count : 0)) continue;
    next = put_text(next, std::exchange(lead, is_json_ ? "]," : "; "));
    next = write_list(put_text(next, group_starts_[part]), group, last - count, last);
  }
  return is_json_ ? put_text(next, "]}") : next;
}

}  // namespace closura
