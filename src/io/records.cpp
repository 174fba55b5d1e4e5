#include "closura/io/records.hpp"

#include <fmt/compile.h>

#include <cmath>

#include "closura/io/escape.hpp"
#include "io/set_spelling.hpp"

namespace closura {
namespace {

class FieldSpeller {
 public:
  FieldSpeller(Buffer<char>& text, RecordFormat format)
      : text_(text), is_json_(format == RecordFormat::jsonl) {}

  void operator()(std::monostate /*null*/) const { append_text(text_, is_json_ ? "null" : ""); }
  void operator()(std::integral auto value) const { add_number(value); }
  void operator()(double number) const {
    (is_json_ ? std::isfinite(number) : !std::isnan(number)) ? add_number(number)
                                                             : (*this)(std::monostate());
  }
  void operator()(const std::string& value) const {
    append_text(text_, is_json_ ? json_string(value) : csv_field(value));
  }
  void operator()(const NameSet& set) const {
    set.names->append(text_, set.members, is_json_ ? SetStyle::json : SetStyle::csv);
  }

  template <class Item>
  void operator()(const std::vector<Item>& items) const {
    if (!is_json_) return add_cell(items);
    append_text(text_, "[");
    add_joined(items, ",", *this);
    append_text(text_, "]");
  }

 private:
  void add_number(auto number) const {
    constexpr std::size_t kLongest = 32;
    append_within(text_, kLongest,
                  [&](char* next) { return fmt::format_to(next, FMT_COMPILE("{}"), number); });
  }

  void add_joined(const auto& items, std::string_view separator, const auto& add) const {
    for (const auto& item : items) {
      if (&item != items.data()) append_text(text_, separator);
      add(item);
    }
  }

  void add_cell(const NameList& names) const {
    std::string list;
    for (const std::string& name : names)
      (list += &name == names.data() ? "" : kNameSeparator) += listed_name(name);
    (*this)(list);
  }

  void add_cell(const std::vector<std::uint32_t>& numbers) const {
    const std::string_view quote = numbers.size() > 1 ? "\"" : "";
    append_text(text_, quote);
    add_joined(numbers, kNameSeparator, *this);
    append_text(text_, quote);
  }

  void add_cell(const std::vector<NameSet>& sets) const {
    add_joined(sets, " | ", [&](const NameSet& set) {
      const SetSpelling& spelling = set.names->spelling(SetStyle::csv);
      append_within(text_, spelling.bound(set.members), [&](char* next) {
        return spelling.write_list(
            &set == sets.data() ? spelling.open_cell(next, set.members) : next, set.members);
      });
    });
    if (!sets.empty()) append_text(text_, "\"");
  }

  Buffer<char>& text_;
  bool is_json_;
};

// A line for each record.
class LineWriter final : public RecordWriter {
 public:
  LineWriter(RecordFormat format, Output& output) : format_(format), output_(output) {}

  void begin(const NameList& field_names) override {
    const bool is_json = format_ == RecordFormat::jsonl;
    for (const std::string& name : field_names) {
      const std::string lead = !leads_.empty() ? "," : is_json ? "{" : "";
      leads_.push_back(is_json ? lead + json_string(name) + ":" : lead);
    }
    if (!is_json) write(Record(field_names.begin(), field_names.end()));
  }

  void write(Record record) override {
    line_.clear();
    append(line_, record);
    output_.write({line_.data(), line_.size()});
  }

  void write_each(std::size_t count, const std::function<Record(std::size_t)>& record_at,
                  const RunControl& control) override {
    spell_in_order(count, output_, control,
                   [&](std::size_t i, Buffer<char>& text) { append(text, record_at(i)); });
  }

 private:
  void append(Buffer<char>& text, const Record& record) const {
    for (std::size_t i = 0; i < record.size(); ++i) {
      append_text(text, leads_[i]);
      append_field(text, record[i], format_);
    }
    append_text(text, format_ == RecordFormat::jsonl ? "}\n" : "\n");
  }

  RecordFormat format_;
  Output& output_;
  NameList leads_;  // What stands before each field.
  Buffer<char> line_;
};

}  // namespace

void RecordWriter::write_each(std::size_t count,
                              const std::function<Record(std::size_t)>& record_at,
                              const RunControl& control) {
  for (std::size_t i = 0; i < count; ++i) {
    control.check();
    write(record_at(i));
  }
}

std::unique_ptr<RecordWriter> make_record_writer(RecordFormat format, Output& output) {
  return std::make_unique<LineWriter>(format, output);
}

void append_field(Buffer<char>& text, const Field& field, RecordFormat format) {
  std::visit(FieldSpeller(text, format), field);
}

std::string to_json(const Field& field) {
  Buffer<char> text;
  append_field(text, field, RecordFormat::jsonl);
  return {text.begin(), text.end()};
}

}  // namespace closura
