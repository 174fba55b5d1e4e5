#include <fmt/format.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "cli/exploration_dialogue.hpp"
#include "cli/input_options.hpp"
#include "cli/messages.hpp"
#include "cli/output_options.hpp"
#include "closura/context/name_list.hpp"
#include "closura/error.hpp"
#include "closura/implications/basis.hpp"
#include "closura/io/exploration_json.hpp"
#include "closura/io/extensions.hpp"
#include "closura/io/implication_writer.hpp"
#include "closura/io/write_context.hpp"

namespace closura::cli {
namespace {

struct ExploreOptions {
  InputOptions input;
  OutputOptions output;
  std::string attributes;
  std::string state;
  std::string examples;
  bool no_check = false;
};

struct OpenExploration {
  Exploration exploration;
  std::string path;  // Where it is saved.
};

Context context_without_objects(const std::string& list) {
  Names attributes;
  for (const std::string& name : split_names(list)) {
    if (name.empty() || attributes.find(name)) {
      throw InputError(fmt::format("--attributes: '{}' has an empty or a repeated name", list));
    }
    attributes.push_back(name);
  }
  return {Names(), attributes, BinaryMatrix::from_rows(attributes.size(), {})};
}

bool grew_from(const Context& examples, const Context& start) {
  if (examples.attributes() != start.attributes() || examples.object_count() < start.object_count())
    return false;
  const Indices first = indices_below(start.object_count());
  return examples.rows().select_rows(first) == start.rows();
}

// FILE is a table or a saved exploration. One that was saved for the same start is resumed.
OpenExploration open_exploration(const ExploreOptions& options, const RunControl& control) {
  const std::string& file = options.input.path();
  if (file == "-")
    throw InputError("the answers come from standard input, so name a file for the table");
  if (!file.empty() && !options.attributes.empty())
    throw InputError("give either FILE or --attributes, not both");
  std::string path = !options.state.empty() ? options.state
                     : file.empty()         ? "exploration.json"
                                            : file + ".exploration.json";
  std::optional<Context> start;
  if (!file.empty()) {
    const Source source = Source::open(file, control);
    if (is_exploration(source) && options.state.empty()) return {read_exploration(source), file};
    if (is_exploration(source)) throw InputError(file + " is saved in place, so leave out --state");
    const Table table = read_and_tell(source, options.input.options(), control).table;
    if (table.has_unknown_cells()) {
      tell(
          "examples count as lacking the attributes of their unknown cells, so a true implication "
          "may not be asked");
    }
    start = table.context();
  } else if (!options.attributes.empty()) {
    start = context_without_objects(options.attributes);
  }
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) {
    if (!start)
      throw InputError("name a table of examples, or start without any: --attributes A,B,C");
    return {Exploration(*start), path};
  }
  Exploration saved = read_exploration(Source::open(path, control));
  if (start && !grew_from(saved.examples(), *start)) {
    throw InputError(fmt::format(
        "{} holds an exploration that started otherwise. Resume it by giving it as FILE, "
        "or start anew with another --state",
        path));
  }
  return {std::move(saved), path};
}

ExitCode run_explore(const ExploreOptions& options, const Run& run) {
  Results results(options.output);
  const std::string examples_format = table_format_of(options.examples);
  if (!options.examples.empty() && examples_format.empty()) {
    throw InputError("--examples: end the name in the extension of a format, such as .cxt or .csv");
  }
  OpenExploration open = open_exploration(options, run.control);
  Exploration& exploration = open.exploration;
  const auto save = [&] {
    FileOutput file(open.path);
    write_exploration(exploration, file);
    file.commit();
  };
  const auto standing = [&] {
    return fmt::format("examples: {}, accepted implications: {}",
                       exploration.examples().object_count(), exploration.accepted().size());
  };
  save();
  tell(fmt::format("{}. Each answer is saved in {}", standing(), open.path));
  const bool is_complete = explore_at_terminal(exploration, !options.no_check, save, run.control);
  if (!options.examples.empty()) {
    FileOutput file(options.examples);
    for (const std::string& note :
         write_context(exploration.examples(), examples_format, file, run.control))
      tell(note);
    file.commit();
  }
  if (!is_complete) {
    tell(fmt::format("not finished yet ({}). Run the same command to go on", standing()));
    return kDone;
  }
  tell(fmt::format("the exploration is complete ({})", standing()));
  const Implications basis = canonical_basis(exploration.examples(), {}, run.control);
  results.in_format(
      [&](auto& to) { write_implications(basis, View(exploration.examples()), to, run.control); });
  results.commit();
  return kDone;
}

}  // namespace

void add_explore_command(Command& program) {
  Command& command =
      program.add_command("explore", "Find all implications of a subject by answering questions",
                          "closura explore --attributes even,odd,prime,square");
  auto& options = command.keep<ExploreOptions>();
  command.text("--attributes", "A,B,C", options.attributes,
               "Start without FILE, and so without examples");
  command.output_path(
      "--state", options.state,
      "Where to save and resume. Default: FILE.exploration.json, or exploration.json");
  command.output_path("--examples", options.examples,
                      "Write the table of examples here on leaving");
  command.flag("--no-check", options.no_check, "Do not look for slips in each counterexample");
  options.input.add_to(command, false);
  options.output.add_to(command);
  command.on_run("fewer attributes",
                 [&options](const Run& run) { return run_explore(options, run); });
}

}  // namespace closura::cli
