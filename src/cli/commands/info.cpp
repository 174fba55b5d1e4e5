#include "cli/commands.hpp"
#include "cli/input_options.hpp"
#include "cli/output_options.hpp"
#include "closura/io/describe_table.hpp"

namespace closura::cli {
namespace {

struct InfoOptions {
  InputOptions input;
  OutputOptions output;
};

ExitCode run_info(const InfoOptions& options, const Run& run) {
  Results results(options.output);
  const LoadedTable loaded = read_and_tell(Source::open(options.input.path(), run.control),
                                           options.input.options(), run.control);
  results.in_format([&](auto& to) { write_description(loaded, to); });
  results.commit();
  return kDone;
}

}  // namespace

void add_info_command(Command& program) {
  Command& command = program.add_command("info", "Show how a table is read, column by column",
                                         "closura info examples/animals.csv --scale legs=ordinal");
  auto& options = command.keep<InfoOptions>();
  options.input.add_to(command);
  options.output.add_to(command);
  command.on_run("--scale COLUMN=ignore for columns with many values",
                 [&options](const Run& run) { return run_info(options, run); });
}

}  // namespace closura::cli
