#include "cli/commands.hpp"
#include "cli/input_options.hpp"
#include "cli/messages.hpp"
#include "cli/set_valued_options.hpp"
#include "closura/io/convert_table.hpp"
#include "closura/io/write_context.hpp"

namespace closura::cli {
namespace {

struct ConvertOptions {
  InputOptions input;
  Conversion conversion;
  std::string path;
  std::string to;
  Spelling spelling = Spelling::braces;
};

ExitCode run_convert(const ConvertOptions& options, const Run& run) {
  const std::string format = options.to.empty() ? format_to_write(options.path) : options.to;
  FileOutput output(options.path);
  const Table table = options.input.read_table(run.control);
  end_progress();
  const Notes notes =
      write_converted(table, options.conversion, format, options.spelling, output, run.control);
  output.commit();
  for (const std::string& note : notes) tell(note);
  return kDone;
}

}  // namespace

void add_convert_command(Command& program) {
  Command& command =
      program.add_command("convert", "Write a table's crosses in another format",
                          "closura convert examples/animals.csv --reduce -o animals.cxt");
  auto& options = command.keep<ConvertOptions>();
  command.heading("Changes, made in this order");
  command.flag("--complement", options.conversion.complement,
               "Swap crosses and blanks, or the values that a cell holds and lacks");
  command.flag("--transpose", options.conversion.transpose, "Swap objects and attributes");
  command.flag("--clarify", options.conversion.clarify,
               "Keep only the first of equal rows, and of equal columns");
  command.flag("--reduce", options.conversion.reduce,
               "Also drop rows and columns that are intersections of others");
  options.input.add_to(command);
  command.heading("Output");
  command.output_path("-o,--output", options.path,
                      "Write here, whole or not at all, instead of to standard output");
  command.choice("--to,--format", writable_formats(), options.to,
                 "Default: from the extension of -o, else cxt");
  add_spelling_option(command, options.spelling);
  command.on_run("--clarify in place of --reduce, or a sparse format such as fimi",
                 [&options](const Run& run) { return run_convert(options, run); });
}

}  // namespace closura::cli
