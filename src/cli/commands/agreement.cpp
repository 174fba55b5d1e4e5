#include "cli/commands.hpp"
#include "cli/output_options.hpp"
#include "cli/view_options.hpp"
#include "closura/context/name_list.hpp"
#include "closura/error.hpp"
#include "closura/io/agreement_writer.hpp"

namespace closura::cli {
namespace {

struct AgreementOptions {
  InputOptions input;
  ViewOptions view;
  OutputOptions output;
  std::vector<std::string> group;
  std::optional<std::size_t> top;
};

ExitCode run_agreement(const AgreementOptions& options, const Run& run) {
  if (options.top && !options.group.empty())
    throw InputError("--top ranks all pairs, and --group asks about one group. Leave one out");
  Results results(options.output);
  const View view = options.view.read_view(options.input, run.control);
  const auto write = [&](const auto& groups) {
    results.in_format([&](auto& to) { write_agreement(view, groups, to, run.control); });
  };
  if (options.group.empty()) {
    write(rank_pairs(view, options.top.value_or(SIZE_MAX), run.control));
  } else {
    write(objects_listed(view.context().objects(), options.group));
  }
  results.commit();
  return kDone;
}

}  // namespace

void add_agreement_command(Command& program) {
  Command& command =
      program.add_command("agreement", "Rank the pairs of objects by how alike they choose",
                          "closura agreement examples/roulette.csv --group P1,P2");
  auto& options = command.keep<AgreementOptions>();
  command.option("--group", "A,B,C", "The agreement of these objects, instead of all pairs",
                 [&options](const std::string& list) { options.group.push_back(list); });
  command.integer("--top", "K", options.top, 1, SIZE_MAX, "Only the K pairs that agree most");
  options.view.add_to(command, "formal (default), or three-way to count what they lack too");
  options.input.add_to(command);
  options.output.add_to(command);
  command.on_run("--top K or --group",
                 [&options](const Run& run) { return run_agreement(options, run); });
}

}  // namespace closura::cli
