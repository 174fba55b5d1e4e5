#include "closura/io/lattice_writer.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "closura/io/escape.hpp"
#include "closura/io/records.hpp"
#include "closura/lattice/upright.hpp"
#include "io/bulk_text.hpp"

namespace closura {
namespace {

std::string label_list(const Side& side, const Indices& derived) {
  constexpr std::size_t kMostNames = 50;
  NameList names;
  for (const Index index : std::span(derived).first(std::min(derived.size(), kMostNames)))
    names.push_back(side.label(index));
  if (derived.size() > kMostNames)
    names.push_back(fmt::format("and {} more", derived.size() - kMostNames));
  return printable(fmt::to_string(fmt::join(names, ", ")));
}

// Such as "a, b (x, y)", with the attributes first.
std::string node_label(const View& view, const Concept& introduced, char separator) {
  std::string label = label_list(view.intents(), introduced.intent);
  if (introduced.extent.empty()) return label;
  if (!label.empty()) label += separator;
  return fmt::format("{}({})", label, label_list(view.extents(), introduced.extent));
}

// Graphviz reads backslashes and entities even between quotes.
std::string dot_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '\n') escaped += '\\';
    escaped += letter == '\n' ? 'n' : letter;
    if (letter == '&') escaped += "amp;";
  }
  return escaped;
}

void write_lattice_lines(const Lattice& lattice, const View& view, ConceptFormat format,
                         bool with_extents, Output& output, const RunControl& control) {
  const UprightLattice upright(lattice, view);
  const bool is_text = format == ConceptFormat::text;
  const ConceptLines lines(view, format, with_extents,
                           is_text ? NameList{"above"} : NameList{"id", "lower"});
  output.write(lines.header());
  spell_in_order(lattice.size(), output, control, [&](ConceptId id, Buffer<char>& text) {
    const Indices intent = lattice.intent(upright.turned(id));
    const Indices lowers = upright.neighbours(id, false);
    std::vector<Field> fields;
    if (is_text) {
      append_text(text, fmt::format(FMT_COMPILE("#{}  "), id));
      if (!lowers.empty()) fields.emplace_back(fmt::format("#{}", fmt::join(lowers, " #")));
    } else {
      fields = {std::uint64_t{id}, lowers};
    }
    lines.append(text, with_extents ? lattice.context().extent_of(intent) : Indices(), intent,
                 lattice.support(upright.turned(id)), fields);
  });
}

void write_dot(const Lattice& lattice, const View& view, Output& output,
               const RunControl& control) {
  const UprightLattice upright(lattice, view);
  const std::vector<Concept> labels = reduced_labels(lattice, control);
  output.write(
      "digraph lattice {\n  rankdir=BT;\n  edge [arrowhead=none];\n"
      "  node [shape=box, style=rounded, width=0.2, height=0.2];\n");
  spell_in_order(lattice.size(), output, control, [&](ConceptId id, Buffer<char>& text) {
    const std::string label = dot_text(node_label(view, labels[upright.turned(id)], '\n'));
    append_text(text, fmt::format(FMT_COMPILE("  {} [label=\"{}\"];\n"), id, label));
    for (const ConceptId lower : upright.neighbours(id, false)) {
      append_text(text, fmt::format(FMT_COMPILE("  {} -> {};\n"), lower, id));
    }
  });
  output.write("}\n");
}

void write_graphml(const Lattice& lattice, const View& view, bool with_extents, Output& output,
                   const RunControl& control) {
  const UprightLattice upright(lattice, view);
  const std::vector<Concept> labels = reduced_labels(lattice, control);
  const auto objects = SetNames::of(view.extents());
  const auto attributes = SetNames::of(view.intents());
  output.write(R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="support" for="node" attr.name="support" attr.type="int"/>
<key id="intent" for="node" attr.name="intent" attr.type="string"/>
<key id="extent" for="node" attr.name="extent" attr.type="string"/>
<graph id="lattice" edgedefault="directed">
)");
  spell_in_order(lattice.size(), output, control, [&](ConceptId id, Buffer<char>& text) {
    const ConceptId own = upright.turned(id);
    const Indices intent = lattice.intent(own);
    append_text(
        text,
        fmt::format(
            FMT_COMPILE(
                R"(<node id="{}"><data key="label">{}</data><data key="support">{}</data><data key="intent">)"),
            id, xml_text(node_label(view, labels[own], ' ')), view.support(lattice.support(own))));
    attributes->append(text, intent, SetStyle::json_in_xml);
    if (with_extents) {
      append_text(text, R"(</data><data key="extent">)");
      objects->append(text, lattice.context().extent_of(intent), SetStyle::json_in_xml);
    }
    append_text(text, "</data></node>\n");
  });
  spell_in_order(lattice.size(), output, control, [&](ConceptId id, Buffer<char>& text) {
    for (const ConceptId lower : upright.neighbours(id, false)) {
      append_text(text,
                  fmt::format(FMT_COMPILE("<edge source=\"{}\" target=\"{}\"/>\n"), lower, id));
    }
  });
  output.write("</graph>\n</graphml>\n");
}

}  // namespace

void write_lattice(const Lattice& lattice, const View& view, std::string_view format,
                   bool with_extents, Output& output, const RunControl& control) {
  if (format == "dot") return write_dot(lattice, view, output, control);
  if (format == "graphml") return write_graphml(lattice, view, with_extents, output, control);
  write_lattice_lines(lattice, view, parse_concept_format(format), with_extents, output, control);
}

}  // namespace closura
