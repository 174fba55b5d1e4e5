#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/output_options.hpp"
#include "cli/support_option.hpp"
#include "cli/view_options.hpp"
#include "closura/error.hpp"
#include "closura/io/implication_writer.hpp"

namespace closura::cli {
namespace {

struct RulesOptions {
  InputOptions input;
  ViewOptions view;
  OutputOptions output;
  MinSupport min_support{RuleOptions().min_support};
  double min_confidence = RuleOptions().min_confidence;
  bool count = false;
};

double parse_confidence(const std::string& text) {
  try {
    if (!text.ends_with('%')) return parse_number(text, 0, 1);
    // Dividing by 100 would round twice, and could miss a rule at just that confidence.
    return parse_number(text.substr(0, text.size() - 1) + "e-2", 0, 1);
  } catch (const InputError&) {
    throw InputError(fmt::format("'{}' is not a share such as 0.8 or 80%", text));
  }
}

ExitCode run_rules(const RulesOptions& options, const Run& run) {
  Results results(options.output);
  const View view = options.view.read_view(options.input, run.control);
  const Rules rules = luxenburger_basis(
      view, {options.min_support.of(view.object_count()), options.min_confidence}, run.control);
  if (options.count) {
    results.write(fmt::format("{}\n", rules.size()));
  } else {
    results.in_format([&](auto& to) { write_rules(rules, view.context(), to, run.control); });
  }
  results.commit();
  return kDone;
}

}  // namespace

void add_rules_command(Command& program) {
  Command& command = program.add_command(
      "rules", "List the association rules that have exceptions, the surest first",
      "closura rules examples/planets.cxt --min-support 2 --min-confidence 70%");
  auto& options = command.keep<RulesOptions>();
  add_min_support(command, options.min_support,
                  "Only rules that so many objects bear out. Default: 1");
  command.option(
      "--min-confidence", "C|P%", "Only rules that hold this often, such as 0.8 or 80%. Default: 0",
      [&options](const std::string& text) { options.min_confidence = parse_confidence(text); });
  command.flag("--count", options.count, "Print only how many there are");
  options.view.add_to(command);
  options.input.add_to(command);
  options.output.add_to(command);
  command.on_run("a higher --min-support",
                 [&options](const Run& run) { return run_rules(options, run); });
}

}  // namespace closura::cli
