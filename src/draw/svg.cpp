#include <fmt/format.h>

#include "closura/context/wording.hpp"
#include "closura/draw/pictures.hpp"
#include "closura/io/escape.hpp"
#include "draw/appearance.hpp"
#include "draw/text.hpp"

namespace closura {
namespace draw {
namespace {

std::string_view colour_of(Label::Role role) {
  constexpr std::string_view kColours[] = {kAttributeColour, kInkColour, kMutedColour};
  return kColours[static_cast<int>(role)];
}

std::string svg_line(Point from, Point to, std::string_view attributes) {
  return fmt::format(R"(<line {} x1="{}" y1="{}" x2="{}" y2="{}"/>)", attributes, from.x, from.y,
                     to.x, to.y);
}

std::string svg_text(const std::vector<std::string>& lines, Point start,
                     std::string_view attributes = "") {
  std::string text;
  for (const std::string& line : lines) {
    text += fmt::format(R"(<text x="{}" y="{}"{}>{}</text>)", start.x, start.y + kBaseline,
                        attributes, xml_text(line));
    start.y += kLineHeight;
  }
  return text;
}

void write_svg_edges(const Diagram& diagram, Output& output) {
  output.write(
      fmt::format("<g stroke=\"#{}\" stroke-width=\"{}\">\n", kEdgeColour, edge_width(diagram)));
  for (const auto [lower, upper] : diagram.edges)
    output.write(svg_line(diagram.nodes[lower], diagram.nodes[upper], R"(class="edge")") + "\n");
  output.write("</g>\n");
}

void write_svg_labels(const Diagram& diagram, Output& output) {
  constexpr std::string_view kAnchors[] = {"start", "middle", "end"};
  for (const Label& label : diagram.labels) {
    output.write(fmt::format(R"(<g class="label {}" fill="#{}" text-anchor="{}"{}>)",
                             name_of(label.role), colour_of(label.role),
                             kAnchors[static_cast<int>(label.align)],
                             label.role == Label::Role::objects ? R"( font-style="italic")" : ""));
    if (label.leader) {
      output.write(svg_line(
          diagram.nodes[label.node], *label.leader,
          fmt::format(R"(class="leader" stroke="#{}" stroke-width="0.8" stroke-dasharray="1.5 2")",
                      colour_of(label.role))));
    }
    output.write(
        svg_text(
            label.lines, {anchor_x(label), label.box.y},
            R"( stroke="#fff" stroke-width="4" stroke-linejoin="round" paint-order="stroke")") +
        "</g>\n");
  }
}

void write_svg_nodes(const Diagram& diagram, Output& output) {
  std::vector<std::string> halves(diagram.nodes.size());
  for (const Label& label : diagram.labels) {
    if (label.role == Label::Role::support) continue;
    halves[label.node] +=
        fmt::format(R"(<path class="{0}" d="M-{1} 0A{1} {1} 0 0 {2:d} {1} 0Z" fill="#{3}"/>)",
                    name_of(label.role), diagram.radius - 0.5, belongs_above(diagram, label),
                    colour_of(label.role));
  }
  for (Index node = 0; node < diagram.nodes.size(); ++node) {
    output.write(fmt::format(
        R"svg(<g class="node" transform="translate({} {})"><circle class="disc" r="{}" fill="#fff" stroke="#{}"/>{}</g>)svg"
        "\n",
        diagram.nodes[node].x, diagram.nodes[node].y, diagram.radius, kInkColour, halves[node]));
  }
}

}  // namespace
}  // namespace draw

void write_svg(const Diagram& diagram, Output& output) {
  output.write(fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="{2}" font-size="{3}" role="img" aria-label="Line diagram of {4}">)"
      "\n"
      R"(<rect class="paper" width="{0}" height="{1}" fill="#fff"/>)"
      "\n",
      diagram.width, diagram.height, draw::kFontFamily, draw::kFontSize,
      counted(diagram.nodes.size(), "concept")));
  draw::write_svg_edges(diagram, output);
  draw::write_svg_labels(diagram, output);
  draw::write_svg_nodes(diagram, output);
  output.write(fmt::format(
      "<g class=\"caption\" fill=\"#{}\" font-size=\"{}\" text-anchor=\"middle\">{}</g>\n</svg>\n",
      draw::kMutedColour, draw::kFontSize * draw::kCaptionScale,
      draw::svg_text(diagram.caption, {diagram.width / 2, diagram.caption_box.y})));
}

}  // namespace closura
