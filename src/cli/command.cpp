#include "cli/command.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <filesystem>

#include "cli/messages.hpp"
#include "cli/supervisor.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"

namespace closura::cli {
namespace {

constexpr unsigned kMaxThreads = 1024;

template <class Number>
std::optional<Number> parse_within(const std::string& text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_valid = error == std::errc() && *end == '\0' && value >= least && value <= most;
  return is_valid ? std::optional(value) : std::nullopt;
}

std::size_t parse_size(const std::string& text) {
  double amount = 0;
  const std::string unit = CLI::detail::to_lower(
      CLI::detail::trim_copy(std::from_chars(text.data(), text.data() + text.size(), amount).ptr));
  double scale = 1;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const bool matches = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
    if (matches && amount * scale >= 1 && amount * scale < 0x1p62)
      return static_cast<std::size_t>(amount * scale);
    scale *= 1024;
  }
  throw InputError(fmt::format("'{}' is not a size such as 500M or 2G", text));
}

bool name_one_file(const std::string& left, const std::string& right) {
  namespace fs = std::filesystem;
  if (left.empty() || right.empty() || left == "-" || right == "-") return false;
  std::error_code ignored;
  if (fs::is_other(left, ignored)) return false;  // Such as /dev/null.
  return fs::equivalent(left, right, ignored) ||
         fs::absolute(left, ignored).lexically_normal() ==
             fs::absolute(right, ignored).lexically_normal();
}

}  // namespace

std::uint64_t parse_integer(const std::string& text, std::uint64_t least, std::uint64_t most) {
  if (const auto value = parse_within(text, least, most)) return *value;
  throw InputError(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
}

double parse_number(const std::string& text, double least, double most) {
  if (const auto value = parse_within(text, least, most)) return *value;
  throw InputError(fmt::format("'{}' is not a number from {} to {}", text, least, most));
}

struct Command::Runnable {
  Action action;
  std::string advice;
  Run run;
  std::optional<double> time_limit;
};

Command& Command::add_command(const std::string& name, const std::string& summary,
                              const std::string& example) {
  CLI::App& child = *app_.add_subcommand(name, summary);
  child.footer("Example:\n  " + example);
  child.require_subcommand(0, 1);
  return *children_.emplace_back(std::make_unique<Command>(child));
}

void Command::argument(const std::string& name, std::string& value, const std::string& help,
                       bool is_required) {
  app_.add_option(name, value, help)->required(is_required)->option_text(" ");
  inputs_.push_back(&value);
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_.add_flag(names, value, help)->group(heading_);
}

void Command::option(const std::string& names, const std::string& value_name,
                     const std::string& help, Parser parse) {
  const auto parse_each = [names, parse = std::move(parse)](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) parse(value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", names.substr(names.rfind(',') + 1), error.what()));
    }
    return true;
  };
  app_.add_option(names, parse_each, help)->take_all()->option_text(value_name)->group(heading_);
}

void Command::text(const std::string& names, const std::string& value_name, std::string& value,
                   const std::string& help) {
  option(names, value_name, help, [&value](const std::string& given) { value = given; });
}

void Command::output_path(const std::string& names, std::string& value, const std::string& help) {
  text(names, "PATH", value, help);
  outputs_.emplace_back(names.substr(0, names.find(',')), &value);
}

void Command::choice(const std::string& names, const std::vector<std::string>& choices,
                     std::string& value, const std::string& help) {
  option(names, fmt::to_string(fmt::join(choices, "|")), help,
         [choices, &value](const std::string& given) {
           value = choices[place_among(choices, given)];
         });
}

void Command::require(const std::string& option_name) { app_.get_option(option_name)->required(); }

bool Command::was_given(const std::string& option_name) const {
  return app_.count(option_name) != 0;
}

void Command::on_run(const std::string& advice, Action action) {
  runnable_ = std::make_shared<Runnable>(Runnable{std::move(action), advice});
  Run& run = runnable_->run;
  heading("Running");
  integer("--threads", "N", run.control.threads, 1, kMaxThreads, "Default: every usable core");
  integer("--seed", "N", run.seed, 0, UINT64_MAX, "For whatever is random. Default: 1");
  number("--time-limit", "SECONDS", runnable_->time_limit, 0, 1e9, "Stop after this long");
  option("--memory-limit", "SIZE", "Such as 2G. Default: three quarters of what is free",
         [&run](const std::string& size) { run.control.memory_limit = parse_size(size); });
}

const Command& Command::chosen() const {
  for (const auto& child : children_) {
    if (child->app_.parsed()) return child->chosen();
  }
  if (runnable_ == nullptr) {
    std::vector<std::string> names;
    names.reserve(children_.size());
    for (const auto& child : children_) names.push_back(child->app_.get_name());
    const std::vector<std::string> unknown = app_.remaining();
    if (!unknown.empty()) {
      throw InputError(fmt::format("there is no command {}; {} See --help",
                                   in_quotes(unknown.front()),
                                   suggest_name(unknown.front(), names)));
    }
    throw InputError(
        fmt::format("name one of these commands: {}. See --help", fmt::join(names, ", ")));
  }
  return *this;
}

void Command::refuse_clashing_paths() const {
  for (const auto& [name, path] : outputs_) {
    for (const std::string* input : inputs_) {
      if (name_one_file(*path, *input))
        throw InputError(
            fmt::format("{} would replace the input {}: give it another path", name, *input));
    }
    for (const auto& [other_name, other_path] : outputs_) {
      if (other_path != path && name_one_file(*path, *other_path)) {
        throw InputError(fmt::format("{} and {} would go to one place: give them different paths",
                                     name, other_name));
      }
    }
  }
}

int Command::run_program(int argc, char** argv, const std::function<void(Command&)>& add_commands) {
  CLI::App app("Formal Concept Analysis: the concepts, rules, wrong cells and causes in a table",
               "closura");
  app.set_version_flag("--version", "closura " CLOSURA_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.group("Commands");
  app.footer("Run 'closura COMMAND --help' for its options and an example.");
  Command program(app);
  add_commands(program);
  try {
    try {
      app.parse(argc, argv);
    } catch (const CLI::ExtrasError&) {
      program.chosen();  // A mistyped command has a better message.
      throw;
    }
    const Command& chosen = program.chosen();
    chosen.refuse_clashing_paths();
    const Runnable& command = *chosen.runnable_;
    Run run = command.run;
    if (command.time_limit) run.control = run.control.with_time_limit(*command.time_limit);
    return supervise(run.control, command.advice, [&] { return command.action(run); });
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    tell(fmt::format("{}. See --help", error.what()));
  } catch (const InputError& error) {
    tell(error.what());
  }
  return kBadInput;
}

}  // namespace closura::cli
