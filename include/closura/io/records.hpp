// Results as rows of named fields. A result is turned into records once, and so reaches JSON Lines,
// CSV and Python alike.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "closura/io/output.hpp"
#include "closura/io/set_names.hpp"
#include "closura/run/run_control.hpp"

namespace closura {

using NameList = std::vector<std::string>;

// std::monostate is null. In CSV, several sets are parted by " | ".
using Field = std::variant<std::monostate, bool, std::uint64_t, double, std::string, NameList,
                           NameSet, std::vector<NameSet>, std::vector<std::uint32_t>>;
using Record = std::vector<Field>;

// Unlike a list in braces, it copies nothing.
template <class... Values>
Record record_of(Values&&... values) {
  Record record;
  record.reserve(sizeof...(values));
  (record.emplace_back(std::forward<Values>(values)), ...);
  return record;
}

class RecordWriter {
 public:
  virtual ~RecordWriter() = default;

  // Called once, before any record.
  virtual void begin(const NameList& field_names) = 0;
  // A writer that keeps a NameSet beyond the call must keep its names too.
  virtual void write(Record record) = 0;
  // In order, though `record_at` may be called on several threads at once.
  virtual void write_each(std::size_t count, const std::function<Record(std::size_t)>& record_at,
                          const RunControl& control);
};

enum class RecordFormat { jsonl, csv };

std::unique_ptr<RecordWriter> make_record_writer(RecordFormat format, Output& output);

// Infinity and NaN become null in JSON.
void append_field(Buffer<char>& text, const Field& field, RecordFormat format);
std::string to_json(const Field& field);

}  // namespace closura
