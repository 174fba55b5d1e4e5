#include "cli/commands.hpp"
#include "cli/output_options.hpp"
#include "closura/context/context.hpp"
#include "closura/io/chance_writer.hpp"

namespace closura::cli {
namespace {

struct ChanceOptions {
  OutputOptions output;
  ChanceQuestion question;
};

ExitCode run_chance(const ChanceOptions& options, const Run& run) {
  Results results(options.output);
  const ChanceFigures figures = chance_figures(options.question, run.seed, run.control);
  if (RecordWriter* const records = results.records()) {
    write_chance(figures, *records);
  } else {
    write_chance(options.question, figures, results);
  }
  results.commit();
  return kDone;
}

}  // namespace

void add_chance_command(Command& program) {
  constexpr std::uint64_t kMostDraws = 1'000'000'000'000;
  Command& command = program.add_command(
      "chance", "The probability that examples share a hypothesis by accident",
      "closura chance --attributes 100 --density 0.1 --counterexamples 10 --simulate 100000");
  auto& options = command.keep<ChanceOptions>();
  AccidentModel& model = options.question.model;
  command.integer("--attributes", "N", model.attributes, 1, kMaxContextSide,
                  "How many irrelevant attributes there are");
  command.number("--density", "P", model.density, 0, 1, "The probability of each, in each row");
  command.integer("--counterexamples", "M", model.counterexamples, 0, kMostDraws,
                  "How many rows could refute the hypothesis");
  for (const char* name : {"--attributes", "--density", "--counterexamples"}) command.require(name);
  command.integer("--parents", "K", model.parents, 1, kMaxContextSide,
                  "How many examples must share it. Default: 2");
  command.integer("--simulate", "TRIALS", options.question.trials, 1, kMostDraws,
                  "Also draw so many tables, and count");
  command.number("--epsilon", "E", options.question.epsilon, 0, 1,
                 "The chance to give the critical density for. Default: 0.05");
  options.output.add_to(command);
  command.on_run("fewer trials", [&options](const Run& run) { return run_chance(options, run); });
}

}  // namespace closura::cli
