#include <fmt/format.h>

#include "closura/draw/pictures.hpp"
#include "closura/io/escape.hpp"
#include "closura/io/records.hpp"
#include "draw/appearance.hpp"

namespace closura {
namespace {

constexpr int kDiagramJsonVersion = 1;

template <class Describe>
void write_json_array(Output& output, std::string_view name, std::size_t size, Describe describe) {
  output.write(fmt::format(",\n\"{}\": [", name));
  for (std::size_t i = 0; i < size; ++i) {
    output.write(i == 0 ? "\n  " : ",\n  ");
    output.write(describe(i));
  }
  output.write("]");
}

}  // namespace

void write_diagram_json(const Diagram& diagram, Output& output, const RunControl& control) {
  const View& view = diagram.view;
  const auto objects = SetNames::of(view.extents());
  const auto attributes = SetNames::of(view.intents());
  output.write(
      fmt::format("{{\"version\": {}, \"kind\": \"{}\", \"width\": {}, \"height\": {}, \"radius\": "
                  "{},\n\"key\": {},\n\"note\": {}",
                  kDiagramJsonVersion, name_of(view.kind()), diagram.width, diagram.height,
                  diagram.radius, json_string(diagram.key), json_string(diagram.note)));
  write_json_array(output, "nodes", diagram.nodes.size(), [&](ConceptId id) {
    control.check();
    const Concept shown = diagram.lattice[id];
    return fmt::format(
        R"({{"id": {}, "x": {}, "y": {}, "support": {}, "extent": {}, "intent": {}}})", id,
        diagram.nodes[id].x, diagram.nodes[id].y, view.support(shown.extent.size()),
        objects->spell(shown.extent, SetStyle::json),
        attributes->spell(shown.intent, SetStyle::json));
  });
  write_json_array(output, "edges", diagram.edges.size(), [&](Index i) {
    return fmt::format("[{}, {}]", diagram.edges[i].lower, diagram.edges[i].upper);
  });
  write_json_array(output, "labels", diagram.labels.size(), [&](Index i) {
    const Label& label = diagram.labels[i];
    return fmt::format(
        R"({{"node": {}, "role": "{}", "text": {}, "x": {}, "y": {}, "width": {}, "height": {}}})",
        label.node, draw::name_of(label.role),
        json_string(fmt::to_string(fmt::join(label.lines, "\n"))), label.box.x, label.box.y,
        label.box.width, label.box.height);
  });
  output.write("}\n");
}

}  // namespace closura
