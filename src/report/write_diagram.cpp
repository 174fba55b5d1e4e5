#include "closura/report/write_diagram.hpp"

#include "closura/context/wording.hpp"
#include "closura/draw/pictures.hpp"
#include "report/explorer.hpp"

namespace closura {
namespace {

void write_diagram_page(const Diagram& diagram, const std::string& file_name, Output& output,
                        const RunControl& control) {
  const View& view = diagram.view;
  const std::string kind = view.kind() == Kind::formal ? "" : name_of(view.kind()) + " ";
  const std::string summary = fmt::format(
      "{} of {} and {}", counted(diagram.nodes.size(), kind + "concept"),
      counted(view.object_count(), "object"), counted(view.intents().names->size(), "attribute"));
  write_page(file_name, summary,
             html("<main>\n{}</main>", diagram_explorer(diagram, file_name, control)), output);
}

}  // namespace

const std::vector<std::string>& diagram_formats() {
  static const std::vector<std::string> formats{"svg", "html", "tex", "json"};
  return formats;
}

void write_diagram(const Diagram& diagram, std::string_view format, const std::string& file_name,
                   Output& output, const RunControl& control) {
  place_among(diagram_formats(), format);
  if (format == "svg") return write_svg(diagram, output);
  if (format == "tex") return write_tikz(diagram, output);
  if (format == "json") return write_diagram_json(diagram, output, control);
  write_diagram_page(diagram, file_name, output, control);
}

}  // namespace closura
