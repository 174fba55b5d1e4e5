// The one way out for a diagram in any format.
#pragma once

#include "closura/draw/diagram.hpp"
#include "closura/io/output.hpp"

namespace closura {

// svg, html, tex and json. The HTML is one page on which the diagram can be explored, edited and
// exported.
const std::vector<std::string>& diagram_formats();

// `file_name` is that of the table, and gives a page its title.
void write_diagram(const Diagram& diagram, std::string_view format, const std::string& file_name,
                   Output& output, const RunControl& control = {});

}  // namespace closura
