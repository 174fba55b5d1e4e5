#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/input_options.hpp"
#include "cli/interview.hpp"
#include "cli/messages.hpp"
#include "cli/output_options.hpp"
#include "cli/view_options.hpp"
#include "closura/error.hpp"
#include "closura/io/question_writer.hpp"
#include "closura/io/suspect_writer.hpp"

namespace closura::cli {
namespace {

constexpr Index kFewRowsToRank = 30;

struct CheckCommandOptions {
  InputOptions input;
  OutputOptions output;
  ViewOptions view;
  std::string new_path;
  std::string method = "ranked";
  std::string fix_path;
  CheckOptions ranked;
  bool is_interactive = false;

  bool is_exact() const { return method != "ranked"; }
};

struct CheckOutcome {
  bool has_suspects = false;
  std::vector<CellEdit> corrections;
  Notes notes;
};

void refuse_misuse(const CheckCommandOptions& options) {
  const auto refuse_if = [](bool is_misuse, const char* message) {
    if (is_misuse) throw InputError(message);
  };
  const std::string& path = options.input.path();
  const std::string& results = options.output.path();
  const Kind kind = options.view.kind();
  refuse_if(options.is_exact() && options.new_path.empty(),
            "the exact methods judge new rows by trusted ones: give NEW after FILE, or leave out "
            "--method");
  refuse_if(options.is_exact() && options.ranked.every_row,
            "--all is for the ranked method; the exact methods always list every question");
  refuse_if(options.is_interactive && !options.is_exact(),
            "--interactive asks the questions of an exact method: add --method questions");
  refuse_if(options.is_exact() && !options.is_interactive && !options.fix_path.empty(),
            "only an expert can say which question is right: add --interactive to --fix, or leave "
            "out --method");
  refuse_if(!options.is_exact() && kind != Kind::formal && kind != Kind::three_way,
            "the ranked method already weighs both what rows have and what they lack: leave out "
            "--kind, or add --method questions");
  refuse_if(path == "-" && options.new_path == "-",
            "FILE and NEW cannot both be standard input: save one of them to a file");
  refuse_if(options.is_interactive && (path == "-" || options.new_path == "-"),
            "--interactive reads the answers from standard input: give the tables as files");
  refuse_if(options.fix_path == "-" && (results.empty() || results == "-"),
            "the findings and the corrected copy would go to one place: give -o and --fix "
            "different paths");
}

CheckOutcome check_ranked(const CheckCommandOptions& options, const Table& trusted,
                          const Table& rows, Results& results, const RunControl& control) {
  const std::vector<Suspect> suspects = options.new_path.empty()
                                            ? find_suspects(rows, options.ranked, control)
                                            : find_suspects(trusted, rows, options.ranked, control);
  results.in_format([&](auto& to) { write_suspects(suspects, rows, to, control); });
  const std::size_t flagged = std::ranges::count_if(suspects, &Suspect::is_flagged);
  CheckOutcome outcome{flagged > 0, corrections(suspects), {summarize(suspects, rows)}};
  if (flagged == 0 && trusted.row_count() < kFewRowsToRank && !options.ranked.every_row) {
    outcome.notes.push_back(
        "so few rows give no strong rules; --all shows the weak ones, and --method questions is "
        "exact");
  }
  if (!options.fix_path.empty() && outcome.corrections.size() < flagged) {
    outcome.notes.push_back(
        fmt::format("--fix leaves {} of them unchanged, since only a range is expected there",
                    flagged - outcome.corrections.size()));
  }
  return outcome;
}

CheckOutcome check_exactly(const CheckCommandOptions& options, const Table& trusted,
                           const Table& rows, Results& results, const RunControl& control) {
  const ExactMethod method =
      options.method == "basis" ? ExactMethod::basis : ExactMethod::questions;
  Examiner examiner(trusted, rows, method, options.view.kind(), control);

  if (!options.is_interactive) {
    const QuestionCounts counts =
        results.in_format([&](auto& to) { return write_questions(examiner, to); });
    return {.has_suspects = counts.rows > 0,
            .notes = {fmt::format("questions: {}, about {} of the {} new rows", counts.questions,
                                  counts.rows, rows.row_count())}};
  }

  Verdicts verdicts = interview(examiner, rows, !options.fix_path.empty());
  results.in_format([&](auto& to) { write_questions(verdicts.errors, examiner.rows(), to); });
  return {!verdicts.errors.empty() || verdicts.left > 0,
          std::move(verdicts.corrections),
          {fmt::format("rows that are wrong: {}, of a new kind: {}, not judged: {}",
                       verdicts.errors.size(), verdicts.joined, verdicts.left)}};
}

ExitCode run_check(const CheckCommandOptions& options, const RunControl& control) {
  refuse_misuse(options);
  Results results(options.output);
  std::optional<FileOutput> fixed;
  if (!options.fix_path.empty()) fixed.emplace(options.fix_path);

  ReadOptions reading = options.input.options();
  Source source = Source::open(options.input.path(), control);
  LoadedTable judged = read_and_tell(source, reading, control);
  const Table trusted = judged.table;
  if (!options.new_path.empty()) {
    reading.schema = trusted.schema(!options.is_exact() || options.is_interactive);
    source = Source::open(options.new_path, control);
    judged = read_and_tell(source, reading, control);
  }
  if (fixed) {
    // A format that cannot be edited is refused before the work, and before anyone is asked.
    StringOutput trial;
    write_edited(source, judged, {}, trial, control);
  }

  const CheckOutcome outcome = (options.is_exact() ? check_exactly : check_ranked)(
      options, trusted, judged.table, results, control);
  if (fixed) {
    write_edited(source, judged, outcome.corrections, *fixed, control);
    fixed->commit();
  }
  results.commit();
  for (const std::string& note : outcome.notes) tell(note);
  if (fixed)
    tell(fmt::format("cells corrected in {}: {}", options.fix_path, outcome.corrections.size()));
  return outcome.has_suspects ? kFoundSuspects : kDone;
}

}  // namespace

void add_check_command(Command& program) {
  Command& command =
      program.add_command("check", "Find the cells of a table that are probably wrong, and say why",
                          "closura check examples/animals.csv --fix corrected.csv");
  auto& options = command.keep<CheckCommandOptions>();
  command.choice("--method", {"ranked", "questions", "basis"}, options.method,
                 "Default: ranked. The other two are exact, and need NEW");
  command.flag("--all", options.ranked.every_row,
               "List the most suspect cell of every row, whatever its score");
  command.flag("--interactive", options.is_interactive, "Ask you the questions of an exact method");
  command.output_path(
      "--fix", options.fix_path,
      "Write a corrected copy of NEW, or else of FILE, in which nothing else changes");
  options.view.add_to(command);
  options.input.add_to(command);
  command.argument("NEW", options.new_path,
                   "Rows to judge by FILE. Without it, each row of FILE is judged by the others",
                   false);
  options.output.add_to(command);
  command.on_run("fewer rows or columns (--scale COLUMN=ignore), or a method other than basis",
                 [&options](const Run& run) { return run_check(options, run.control); });
}

}  // namespace closura::cli
