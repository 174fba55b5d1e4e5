#include "closura/io/implication_writer.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "closura/implications/basis.hpp"
#include "closura/io/escape.hpp"
#include "io/bulk_text.hpp"

namespace closura {
namespace {

std::string attribute_list(const Names& names, std::span<const Index> attributes) {
  std::string text = attributes.empty() ? "∅" : names[attributes[0]];
  for (std::size_t i = 1; i < attributes.size(); ++i) (text += ", ") += names[attributes[i]];
  return text;
}

template <class Spell>
void write_spelled_lines(std::size_t count, Output& output, const RunControl& control,
                         Spell spell) {
  spell_in_order(count, output, control, [&](std::size_t i, Buffer<char>& text) {
    append_text(text, printable(spell(i)));
    text.push_back('\n');
  });
}

}  // namespace

std::string describe(const Implications& implications, std::size_t i, const View& view) {
  const Names& names = view.context().attributes();
  const Indices premise = shortened_premise(view.context(), implications.premise(i));
  if (!implications.is_impossible(i)) {
    const Index support = std::min(implications.support(i), view.object_count());
    return fmt::format("{} → {} ({} object{})", attribute_list(names, premise),
                       attribute_list(names, implications.conclusion(i)), support,
                       support == 1 ? "" : "s");
  }
  if (premise.empty()) return "there are no objects, so everything holds";
  return attribute_list(names, premise) +
         (premise.size() == 1 ? " never occurs" : " never occur together");
}

void write_implications(const Implications& implications, const View& view, Output& output,
                        const RunControl& control) {
  if (implications.empty()) output.write("No implications: the basis is empty.\n");
  write_spelled_lines(implications.size(), output, control,
                      [&](std::size_t i) { return describe(implications, i, view); });
}

void write_implications(const Implications& implications, const View& view, RecordWriter& records,
                        const RunControl& control) {
  const auto names = SetNames::of(view.context().attributes());
  records.begin({"premise", "conclusion", "support"});
  const auto record_at = [&](std::size_t i) {
    return record_of(names->set(implications.premise(i)),
                     NameSet{names.get(), implications.conclusion(i)},
                     std::uint64_t{std::min(implications.support(i), view.object_count())});
  };
  records.write_each(implications.size(), record_at, control);
}

void write_rules(const Rules& rules, const Context& context, Output& output,
                 const RunControl& control) {
  if (rules.empty()) output.write("No rules: the basis is empty.\n");
  write_spelled_lines(rules.size(), output, control, [&](std::size_t i) {
    const Rule rule = rules[i];
    // Rounded down, since a rule with exceptions must not read as 100%.
    const Word permille = Word{1000} * rule.support / rule.premise_support;
    return fmt::format(
        FMT_COMPILE("{} → {} ({}.{}%, {} of {} objects{})"),
        attribute_list(context.attributes(), rule.premise),
        attribute_list(context.attributes(), rule.conclusion), permille / 10, permille % 10,
        rule.support, rule.premise_support,
        rule.support == 0 ? "" : fmt::format(FMT_COMPILE(", lift {:.2f}"), rule.lift));
  });
}

void write_rules(const Rules& rules, const Context& context, RecordWriter& records,
                 const RunControl& control) {
  records.begin({"premise", "conclusion", "support", "confidence", "lift"});
  const auto names = SetNames::of(context.attributes());
  const auto record_at = [&](std::size_t i) {
    Rule rule = rules[i];
    return record_of(NameSet{names.get(), std::move(rule.premise)},
                     NameSet{names.get(), std::move(rule.conclusion)}, std::uint64_t{rule.support},
                     rule.confidence(), rule.lift);
  };
  records.write_each(rules.size(), record_at, control);
}

}  // namespace closura
