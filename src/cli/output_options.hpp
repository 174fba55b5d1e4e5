#pragma once

#include "cli/command.hpp"
#include "closura/io/records.hpp"

namespace closura::cli {

// -o and --format.
class OutputOptions {
 public:
  // The first format is the default.
  void add_to(Command& command, std::vector<std::string> formats = {"text", "jsonl", "csv"});

  const std::string& path() const { return path_; }
  // From --format, else from the extension of -o, else the default.
  std::string format() const;

 private:
  std::vector<std::string> formats_;
  std::string path_;
  std::string format_;
};

// The output of a command. Make it before the work, so that a bad path fails early, and commit it
// after. The progress line makes way for it on a terminal.
class Results final : public Output {
 public:
  explicit Results(const OutputOptions& options);

  void write(std::string_view text) override;
  // For jsonl and csv, and otherwise null.
  RecordWriter* records() const { return records_.get(); }
  // Calls write(records) if there are such, and otherwise write(text).
  template <class Write>
  auto in_format(Write write) {
    return records_ ? write(*records_) : write(static_cast<Output&>(*this));
  }
  void commit() { file_.commit(); }

 private:
  FileOutput file_;
  bool is_on_terminal_;
  std::unique_ptr<RecordWriter> records_;
};

}  // namespace closura::cli
