#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/diagram_options.hpp"
#include "cli/messages.hpp"
#include "cli/output_options.hpp"
#include "cli/support_option.hpp"
#include "cli/view_options.hpp"
#include "closura/error.hpp"
#include "closura/io/lattice_writer.hpp"
#include "closura/report/write_diagram.hpp"

namespace closura::cli {
namespace {

struct LatticeOptions {
  InputOptions input;
  ViewOptions view;
  OutputOptions output;
  DiagramOptions diagram;
  MinSupport min_support;
  bool count = false;
  bool no_extents = false;

  bool wants_diagram() const {
    return !count && std::ranges::count(diagram_formats(), output.format()) != 0;
  }
};

void draw_lattice(const LatticeOptions& options, const View& view, Output& output, const Run& run) {
  DiagramOptions wanted = options.diagram;
  wanted.min_support = options.min_support.of(view.object_count());
  wanted.seed = run.seed;
  const Diagram diagram = make_diagram(view, wanted, run.control);
  if (diagram.is_cut_short) tell(diagram.note);
  write_diagram(diagram, options.output.format(), options.input.path(), output, run.control);
}

void list_lattice(const LatticeOptions& options, const View& view, Output& output, const Run& run) {
  const Lattice lattice = lattice_of(view, options.min_support.of(view.object_count()),
                                     options.diagram.aoc, run.control);

  if (options.count)
    return output.write(fmt::format("{} {}\n", lattice.size(), lattice.edge_count()));
  write_lattice(lattice, view, options.output.format(), !options.no_extents, output, run.control);
}

ExitCode run_lattice(const LatticeOptions& options, const Run& run) {
  if (options.diagram.max_concepts && !options.wants_diagram()) {
    throw InputError(
        "--max-concepts is for pictures: add -o with .svg, .html, .tex or .json, or use "
        "--min-support");
  }
  Results results(options.output);
  const View view = options.view.read_view(options.input, run.control);
  (options.wants_diagram() ? draw_lattice : list_lattice)(options, view, results, run);
  results.commit();
  return kDone;
}

}  // namespace

void add_lattice_command(Command& program) {
  Command& command = program.add_command("lattice", "Draw or list the concepts in their order",
                                         "closura lattice examples/planets.cxt -o planets.svg");
  auto& options = command.keep<LatticeOptions>();
  add_min_support(command, options.min_support, "Only concepts with at least so many objects");
  command.flag("--aoc", options.diagram.aoc,
               "Only concepts that introduce an object or an attribute");
  add_diagram_options(command, options.diagram);
  command.flag("--count", options.count, "Print only how many concepts and edges there are");
  command.flag("--no-extents", options.no_extents, "Leave the objects out of a list or GraphML");
  options.view.add_to(command);
  options.input.add_to(command);
  options.output.add_to(command,
                        {"text", "jsonl", "csv", "svg", "html", "tex", "json", "dot", "graphml"});
  command.on_run("a higher --min-support, --aoc",
                 [&options](const Run& run) { return run_lattice(options, run); });
}

}  // namespace closura::cli
