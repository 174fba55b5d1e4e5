#include "cli/output_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "cli/messages.hpp"
#include "closura/error.hpp"
#include "closura/io/extensions.hpp"

namespace closura::cli {
namespace {

// Text under one of these names would pass for a damaged file.
constexpr std::string_view kFormatsOfOtherPrograms[] = {"svg", "html", "tex",     "graphml", "png",
                                                        "jpg", "jpeg", "pdf",     "eps",     "xlsx",
                                                        "xls", "ods",  "parquet", "gz",      "zip"};

}  // namespace

void OutputOptions::add_to(Command& command, std::vector<std::string> formats) {
  formats_ = std::move(formats);
  command.heading("Output");
  command.output_path("-o,--output", path_,
                      "Write here, whole or not at all, instead of to standard output");
  command.choice("--format", formats_, format_,
                 "Default: from the extension of -o, else " + formats_.front());
}

std::string OutputOptions::format() const {
  if (!format_.empty()) return format_;
  if (std::string offered = result_format_of(path_, formats_); !offered.empty()) return offered;
  const std::string implied = extension_of(path_);
  if (std::ranges::count(kFormatsOfOtherPrograms, implied) != 0) {
    throw InputError(
        fmt::format("{}: this command cannot write {}; end the name in one of its formats, or give "
                    "--format: {}",
                    path_, implied, fmt::join(formats_, ", ")));
  }
  return formats_.front();
}

Results::Results(const OutputOptions& options)
    : file_(options.path()),
      is_on_terminal_((options.path().empty() || options.path() == "-") &&
                      isatty(STDOUT_FILENO) != 0) {
  const std::string format = options.format();
  if (format == "jsonl") records_ = make_record_writer(RecordFormat::jsonl, *this);
  if (format == "csv") records_ = make_record_writer(RecordFormat::csv, *this);
}

void Results::write(std::string_view text) {
  if (is_on_terminal_) end_progress();
  file_.write(text);
  if (is_on_terminal_) file_.flush();
}

}  // namespace closura::cli
