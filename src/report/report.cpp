#include "closura/report/report.hpp"

#include "closura/context/table_view.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "report/explorer.hpp"
#include "report/limits.hpp"
#include "report/sections.hpp"

namespace closura {
namespace {

// What a part leaves for each that follows it, as a share of the report's time.
constexpr double kTimeKeptForEachPart = 0.08;
constexpr double kTimeForFirstTry = 0.6;
constexpr double kShareOfSecondTry = 1.0 / 16;

constexpr double kMostCrossesDrawn = 3e7;
constexpr double kMostCrossesSearched = 7.5e6;
constexpr Index kLeastRowsSampled = 1000;

using ConceptSection = std::function<Html(const Context&, const Effort&)>;

struct Section {
  std::string id;
  std::string title;
  std::function<Html(const Effort&)> make;
};

// A section in so many seconds: whole, or with tighter limits, or else only the news of that.
Html make_in_time(const Section& section, double seconds, const RunControl& control, Notes& notes) {
  const auto attempt = [&](const Effort& effort) -> std::optional<Html> {
    try {
      return section.make(effort);
    } catch (const LimitError&) {
      control.check();  // The caller's own limits end the run.
      return std::nullopt;
    }
  };
  const RunControl in_all = control.with_time_limit(seconds);
  if (auto whole = attempt({control.with_time_limit(kTimeForFirstTry * seconds)})) return *whole;
  const std::optional<Html> smaller = attempt({in_all, kShareOfSecondTry});
  const std::string_view fate = smaller ? "has tighter limits than usual" : "was left out";
  notes.push_back(
      fmt::format("time or memory ran short, so the part '{}' {}", section.title, fate));
  return html("{}{}", limit_note("Time or memory ran short, so this part {}.", fate),
              smaller.value_or(Html()));
}

Html make_sections(const std::vector<Section>& sections, double seconds, const RunControl& control,
                   Notes& notes) {
  const auto start = RunControl::Clock::now();
  Html links;
  Html body;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const Section& section = sections[i];
    const double kept = kTimeKeptForEachPart * static_cast<double>(sections.size() - 1 - i);
    links += html("<a href=\"#{}\">{}</a>\n", section.id, section.title);
    body +=
        html("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", section.id, section.title,
             make_in_time(section, seconds * (1 - kept) - seconds_since(start), control, notes));
  }
  return html("<nav>\n{}</nav>\n<main>\n{}</main>", links, body);
}

// A section on concepts, for which a table with too many crosses is cut down to a sample.
std::function<Html(const Effort&)> within_crosses(double most, const Context& context,
                                                  std::uint64_t seed, const ConceptSection& make) {
  return [=](const Effort& effort) {
    const Index total = context.object_count();
    const double row_size = static_cast<double>(context.cross_count()) / std::max<Index>(total, 1);
    const Index count = effort.affords(most, row_size, kLeastRowsSampled, kMaxContextSide);
    if (count >= total) return make(context, effort);
    return html("{}{}",
                limit_note("This part covers only {} of the {} rows, drawn at random. Its counts "
                           "are of those, and the other rows may hold exceptions.",
                           count, total),
                make(sample_of(context, count, seed), effort));
  };
}

// A target of measurements would have a class for each number, so it takes the ranges that the
// rest of the page shows.
Table with_classes(const Table& labelled, const Table& whole) {
  const Column& target = *labelled.target();
  for (Index index = 0; !whole.is_plain() && index < whole.column_count(); ++index) {
    const Column column = whole.column(index);
    const Scale& scale = column.scale();
    if (column.position() != target.position() || scale.kind != ScaleKind::cuts) continue;
    std::vector<std::string> ranges(scale.level_count());
    for (Index level = 0; level < ranges.size(); ++level) ranges[level] = scale.level_name(level);
    return labelled.with_target(
        Cells::from_codes(target.name(), ranges, column.codes().mapped(column.levels()).all()));
  }
  return labelled;
}

}  // namespace

Notes write_report(const ParsedTable& parsed, const ReportOptions& options, Output& output,
                   const RunControl& control) {
  const auto start = RunControl::Clock::now();
  // Only the hypotheses set the target apart. Elsewhere it is a column like any other.
  TableOptions without_target = options;
  without_target.target.clear();
  const Table labelled =
      options.target.empty() ? Table() : scale_table(parsed, options, control).table;
  const LoadedTable loaded = scale_table(parsed, without_target, control);
  const Table& table = loaded.table;
  const View view = view_of(table, Kind::formal, control);
  const Context& context = view.context();

  std::optional<Diagram> diagram;
  const auto diagram_section = [&](const Context& rows, const Effort& effort) {
    Diagram drawn = make_diagram(
        rows.object_count() == context.object_count() ? view : View(rows),
        {.max_concepts = options.max_concepts,
         .seed = options.seed,
         .advice = "Draw more with --max-concepts, or another part with closura lattice."},
        effort.control);
    const Html markup = html(
        "<p>Each circle is a <i>concept</i>: a group of rows together with all that they share. "
        "Going down, the groups shrink and share more.</p>\n{}",
        diagram_explorer(drawn, parsed.name, effort.control));
    diagram = std::move(drawn);
    return markup;
  };
  std::vector<Section> sections{
      {"diagram", "Diagram",
       within_crosses(kMostCrossesDrawn, context, options.seed, diagram_section)}};
  sections.push_back({"reading", "How the table was read",
                      [&](const Effort&) { return reading_section(loaded, parsed.name); }});
  if (labelled.target()) {
    sections.push_back(
        {"hypotheses", "Hypotheses",
         std::bind_front(hypotheses_section, with_classes(labelled, table), options.seed)});
  }
  // A table may be set-valued but for its target.
  const View choices =
      view.intents().parts.empty() ? view_of(labelled, Kind::formal, control) : view;
  if (!choices.intents().parts.empty())
    sections.push_back({"agreement", "Agreement", std::bind_front(agreement_section, choices)});
  const auto searching =
      std::bind_front(within_crosses, kMostCrossesSearched, context, options.seed);
  sections.insert(
      sections.end(),
      {{"suspects", "Suspect cells", std::bind_front(suspects_section, table, options.seed)},
       {"stable", "Most stable concepts",
        searching(std::bind_front(stability_section, std::cref(diagram)))},
       {"implications", "Implications", searching(implications_section)},
       {"rules", "Rules", searching(rules_section)}});

  Notes notes = loaded.notes;
  const double seconds = std::max(options.seconds - seconds_since(start), options.seconds / 2);
  const Html body = make_sections(sections, seconds, control, notes);
  if (diagram && diagram->is_cut_short) notes.push_back("in the diagram: " + diagram->note);
  write_page(parsed.name,
             fmt::format("{} and {}", counted(table.row_count(), "row"),
                         counted(table.column_count(), "column")),
             body, output);
  return notes;
}

}  // namespace closura
