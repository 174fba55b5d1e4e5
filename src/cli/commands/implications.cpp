#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/output_options.hpp"
#include "cli/support_option.hpp"
#include "cli/view_options.hpp"
#include "closura/implications/basis.hpp"
#include "closura/io/implication_writer.hpp"

namespace closura::cli {
namespace {

struct ImplicationsOptions {
  InputOptions input;
  ViewOptions view;
  OutputOptions output;
  std::string basis = "canonical";
  std::string route = "auto";
  MinSupport min_support;
  bool count = false;
};

ExitCode run_implications(const ImplicationsOptions& options, const Run& run) {
  Results results(options.output);
  const View view = options.view.read_view(options.input, run.control);
  const Index min_support = options.min_support.of(view.object_count());
  const Implications implications =
      options.basis == "proper"
          ? proper_premises(view.context(), min_support, run.control)
          : canonical_basis(view.context(), {min_support, parse_basis_route(options.route)},
                            run.control);
  if (options.count) {
    results.write(fmt::format("{}\n", implications.size()));
  } else {
    results.in_format([&](auto& to) { write_implications(implications, view, to, run.control); });
  }
  results.commit();
  return kDone;
}

}  // namespace

void add_implications_command(Command& program) {
  Command& command = program.add_command(
      "implications", "List the rules without exceptions, from which all others follow",
      "closura implications examples/planets.cxt --min-support 2");
  auto& options = command.keep<ImplicationsOptions>();
  command.choice("--basis", {"canonical", "proper"}, options.basis,
                 "The fewest implications (default), or every minimal premise");
  add_min_support(command, options.min_support,
                  "Only premises that so many objects have. 1 leaves out impossible combinations");
  command.flag("--count", options.count, "Print only how many there are");
  command.choice("--route", {"auto", "closures", "transversals"}, options.route,
                 "How to find the canonical basis. It changes only the time taken");
  options.view.add_to(command);
  options.input.add_to(command);
  options.output.add_to(command);
  command.on_run("a higher --min-support",
                 [&options](const Run& run) { return run_implications(options, run); });
}

}  // namespace closura::cli
