#include "cli/commands.hpp"
#include "cli/input_options.hpp"
#include "cli/messages.hpp"
#include "cli/output_options.hpp"
#include "closura/error.hpp"
#include "closura/io/model_json.hpp"
#include "closura/io/prediction_writer.hpp"

namespace closura::cli {
namespace {

struct PredictOptions {
  std::string model_path;
  InputOptions input;
  OutputOptions output;
  bool abstain = false;
};

ExitCode run_predict(const PredictOptions& options, const Run& run) {
  Results results(options.output);
  ReadOptions reading = options.input.options();
  if (!reading.scales.empty())
    throw InputError("--scale: a model holds its own scales, so give this option to learn");
  const Model model = read_model(Source::open(options.model_path, run.control));
  reading.schema = model.schema;
  reading.target = model.target;
  const Table table =
      read_and_tell(Source::open(options.input.path(), run.control), reading, run.control).table;
  for (const std::string& note : describe_unseen_values(table)) tell(note);
  results.in_format(
      [&](auto& to) { write_predictions(model, table, options.abstain, to, run.control); });
  results.commit();
  return kDone;
}

}  // namespace

void add_predict_command(Command& program) {
  Command& command =
      program.add_command("predict", "Classify rows by a saved model, with reasons",
                          "closura predict model.json examples/animals.csv --abstain");
  auto& options = command.keep<PredictOptions>();
  command.argument("MODEL", options.model_path, "A file saved by learn --model");
  command.flag("--abstain", options.abstain,
               "Give no class to a row that meets hypotheses of several classes, or of none");
  options.input.add_to(command);
  options.output.add_to(command);
  command.on_run("fewer rows", [&options](const Run& run) { return run_predict(options, run); });
}

}  // namespace closura::cli
