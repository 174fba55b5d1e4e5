#include <fmt/format.h>

#include "closura/io/chance_writer.hpp"

namespace closura {

void write_chance(const ChanceFigures& figures, RecordWriter& records) {
  const auto field = [](std::optional<double> value) { return value ? Field(*value) : Field(); };
  records.begin({"exact", "limit", "simulated", "critical_density"});
  records.write(
      {figures.exact, field(figures.limit), field(figures.simulated), figures.critical_density});
}

void write_chance(const ChanceQuestion& question, const ChanceFigures& figures, Output& text) {
  const auto write_line = [&](std::string_view name, std::optional<double> value,
                              std::string_view remark) {
    if (!value) return;
    const bool is_tiny = *value > 0 && *value < 1e-4;
    text.write(fmt::format("{:<17} {}  {}\n", name,
                           is_tiny ? fmt::format("{:.2e}", *value) : fmt::format("{:.6f}", *value),
                           remark));
  };
  write_line("exact", figures.exact, "the chance that the parents share an accidental hypothesis");
  write_line("limit", figures.limit, "as the attributes n grow, with np² and m/√n fixed");
  write_line("simulated", figures.simulated, fmt::format("in {} tables", question.trials));
  write_line("critical density", figures.critical_density,
             fmt::format("from here on, a minimum support of {} alone leaves a chance above {}",
                         question.model.parents, question.epsilon));
}

}  // namespace closura
