#include "closura/io/suspect_writer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "closura/context/wording.hpp"
#include "closura/io/escape.hpp"
#include "io/row_place.hpp"

namespace closura {
namespace {

// Puts suspects into words. It keeps the columns, which a table may have to build.
class SuspectSpeller {
 public:
  explicit SuspectSpeller(const Table& table) : table_(table) {}

  SuspectText describe(const Suspect& suspect) {
    const Column& source = column(suspect.column);

    return {.place = row_place(table_.objects(), suspect.row),
            .column = source.name(),
            .found = source.label(suspect.found),
            .expected = value_of({suspect.column, suspect.expected, suspect.expects_range}),
            .reason = reason_of(suspect.rule)};
  }

  NameList spell(std::span<const CellCondition> conditions, std::string_view relation) {
    NameList texts;
    for (const CellCondition& condition : conditions) texts.push_back(spell(condition, relation));
    return texts;
  }

  std::string spell(const CellCondition& condition, std::string_view relation) {
    return fmt::format("{}{}{}", column(condition.column).name(), relation, value_of(condition));
  }

 private:
  const Column& column(Index index) {
    if (!columns_.contains(index)) columns_.emplace(index, table_.column(index));
    return columns_.at(index);
  }

  std::string value_of(const CellCondition& condition) {
    const Column& source = column(condition.column);
    return condition.is_range ? source.scale().level_name(source.levels()[condition.value])
                              : source.label(condition.value);
  }

  std::string reason_of(const CellRule& rule) {
    NameList conditions = spell(rule.premise, " = ");
    if (rule.unknown > 0) conditions.push_back(column(rule.conclusion.column).name() + " known");
    const std::string premise =
        conditions.empty() ? "" : fmt::format(" with {}", fmt::join(conditions, " and "));
    const std::string conclusion = spell(rule.conclusion, " = ");
    const Index having = rule.is_negated ? rule.exceptions : rule.support - rule.exceptions;
    const std::string_view other = rule.is_about_others ? "other " : "";
    if (rule.support == 1) {
      return fmt::format("the one {}row{} {} {}", other, premise,
                         having == 1 ? "has" : "does not have", conclusion);
    }
    const std::string share = having == rule.support ? "all"
                              : having == 0          ? "none of the"
                              : rule.is_negated      ? fmt::format("only {} of the", having)
                                                     : fmt::format("{} of the", having);
    return fmt::format("{} {} {}rows{} {} {}", share, rule.support, other, premise,
                       having <= 1 ? "has" : "have", conclusion);
  }

  const Table& table_;
  std::map<Index, Column> columns_;
};

}  // namespace

SuspectText describe(const Suspect& suspect, const Table& table) {
  return SuspectSpeller(table).describe(suspect);
}

void write_suspects(std::span<const Suspect> suspects, const Table& table, Output& output,
                    const RunControl& control) {
  SuspectSpeller speller(table);
  for (const Suspect& suspect : suspects) {
    control.check();
    const SuspectText text = speller.describe(suspect);
    output.write(printable(fmt::format("{}: {} is {}, expected {}: {}{}", text.place, text.column,
                                       text.found, text.expected, text.reason,
                                       suspect.is_flagged() ? "" : " (too weak to flag)")) +
                 "\n");
  }
}

void write_suspects(std::span<const Suspect> suspects, const Table& table, RecordWriter& records,
                    const RunControl& control) {
  records.begin({"object", "row", "column", "found", "expected", "score", "flagged", "premise",
                 "conclusion", "support", "exceptions", "reason"});
  SuspectSpeller speller(table);
  for (const Suspect& suspect : suspects) {
    control.check();
    const SuspectText text = speller.describe(suspect);
    const CellRule& rule = suspect.rule;
    records.write(
        record_of(table.objects()[suspect.row], std::uint64_t{suspect.row} + 1, text.column,
                  text.found, text.expected, std::floor(suspect.score * 1e6) / 1e6,
                  suspect.is_flagged(), speller.spell(rule.premise, "="),
                  speller.spell(rule.conclusion, rule.is_negated ? "≠" : "="),
                  std::uint64_t{rule.support}, std::uint64_t{rule.exceptions}, text.reason));
  }
}

std::string summarize(std::span<const Suspect> suspects, const Table& table) {
  std::size_t cells = 0;
  BitSet rows(table.row_count());
  for (const Suspect& suspect : suspects) {
    if (!suspect.is_flagged()) continue;
    ++cells;
    rows.insert(suspect.row);
  }
  const std::string all = counted(table.row_count(), "row");
  if (cells == 0) return "no suspect cells in " + all;
  return fmt::format("{} in {} of {}", counted(cells, "suspect cell"), grouped(rows.count()), all);
}

std::vector<CellEdit> corrections(std::span<const Suspect> suspects) {
  std::vector<CellEdit> edits;
  for (const Suspect& suspect : suspects) {
    if (suspect.can_be_fixed()) edits.push_back({suspect.row, suspect.column, suspect.expected});
  }
  return edits;
}

}  // namespace closura
