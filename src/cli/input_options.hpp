#pragma once

#include "cli/command.hpp"
#include "closura/io/read_table.hpp"

namespace closura::cli {

// FILE, and the options that say how to read it. The reading functions tell their notes.
class InputOptions {
 public:
  void add_to(Command& command, bool is_required = true);

  const std::string& path() const { return path_; }
  // To copy and add a target or a schema to.
  const ReadOptions& options() const { return options_; }

  Table read_table(const RunControl& control) const;

 private:
  std::string path_;
  ReadOptions options_;
};

LoadedTable read_and_tell(const Source& source, const ReadOptions& options,
                          const RunControl& control);

}  // namespace closura::cli
