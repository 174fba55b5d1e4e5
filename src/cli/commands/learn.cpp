#include "cli/commands.hpp"
#include "cli/input_options.hpp"
#include "cli/messages.hpp"
#include "cli/output_options.hpp"
#include "cli/support_option.hpp"
#include "closura/io/hypothesis_writer.hpp"
#include "closura/io/model_json.hpp"

namespace closura::cli {
namespace {

struct LearnCommandOptions {
  InputOptions input;
  OutputOptions output;
  LearnOptions learning;
  std::string target;
  std::string method = "auto";
  std::string model_path;
  Index folds = 0;
};

ExitCode run_learn(const LearnCommandOptions& options, const Run& run) {
  Results results(options.output);
  std::optional<FileOutput> model_file;
  if (!options.model_path.empty()) model_file.emplace(options.model_path);
  ReadOptions reading = options.input.options();
  reading.target = options.target;
  reading.tells_of_ranges = options.method != "auto";
  const Table table =
      read_and_tell(Source::open(options.input.path(), run.control), reading, run.control).table;
  LearnOptions learning = options.learning;
  learning.learner = learner_named(options.method);
  learning.seed = run.seed;

  std::optional<Validation> validation;
  if (options.folds > 0) validation = cross_validate(table, options.folds, learning, run.control);
  const Learned learned = learn(table, learning, run.control);
  for (const std::string& note : learned.notes) tell(note);
  if (RecordWriter* const records = results.records()) {
    write_hypotheses(learned.model, *records);
    for (const std::string& sentence : describe_accidents(learned)) tell(sentence);
    if (validation) tell(describe_validation(*validation));
  } else {
    write_hypotheses(learned, learning, results);
    if (validation) results.write(describe_validation(*validation) + "\n");
  }
  if (model_file) {
    write_model(learned.model, *model_file);
    model_file->commit();
  }
  results.commit();
  return kDone;
}

}  // namespace

void add_learn_command(Command& program) {
  Command& command =
      program.add_command("learn", "Learn hypotheses for each class, and tell them from accidents",
                          "closura learn examples/animals.csv --target class --model model.json");
  auto& options = command.keep<LearnCommandOptions>();
  LearnOptions& learning = options.learning;
  command.text("--target", "COLUMN", options.target, "The column of classes");
  command.require("--target");
  command.choice("--method", {"auto", "jsm", "vkf"}, options.method,
                 "auto (default): a few that predict well; jsm: all minimal ones without "
                 "counterexamples; vkf: a random sample of such");
  add_min_support(command, learning.min_support, "The fewest examples of a hypothesis. Default: 2");
  command.number("--alpha", "A", learning.alpha, 0, 1,
                 "The risk of calling any accident significant. Default: 0.05");
  command.integer("--permutations", "N", learning.permutations, 0, 1'000'000,
                  "Shuffles of the classes for the test; 0 skips it. Default: 1000");
  command.integer("--samples", "N", learning.samples, 1, 1'000'000,
                  "Hypotheses that vkf draws for each class. Default: 1000");
  command.integer("--cross-validate", "K", options.folds, 2, kMaxContextSide,
                  "Also measure the accuracy in K folds");
  command.output_path("--model", options.model_path, "Save the model, for predict");
  options.input.add_to(command);
  options.output.add_to(command);
  command.on_run("a higher --min-support, or another --method",
                 [&options](const Run& run) { return run_learn(options, run); });
}

}  // namespace closura::cli
