// The XML of ConExp, versions 1 and 2.
#include <fmt/format.h>

#include <pugixml.hpp>

#include "closura/context/dictionary.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/io/escape.hpp"
#include "io/lines.hpp"
#include "io/table_formats.hpp"

namespace closura {

Context read_cex(const Source& source, Notes& notes, const RunControl& control) {
  const std::string_view text = source.bytes();
  const auto fail_at = [&](std::ptrdiff_t offset, const std::string& message) {
    source.fail(line_at(text, std::max<std::ptrdiff_t>(offset, 0)), message);
  };
  control.check_room_for(4 * text.size());
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    fail_at(parsed.offset,
            fmt::format("the XML is broken ({}); it may be cut off, so save it again",
                        lower_case(parsed.description())));
  }
  const pugi::xml_node found =
      document.child("ConceptualSystem").child("Contexts").child("Context");
  if (!found) {
    fail_at(document.document_element().offset_debug(),
            "this XML holds no ConExp context; save the table as cex, cxt or CSV");
  }
  if (!found.next_sibling("Context").empty())
    notes.push_back(source.name() + ": read only the first of its contexts");
  // Character references can make bytes that are not UTF-8, and normalized() refuses most of those.
  const auto name_in = [](const pugi::xml_node& node) {
    return normalized(node.child("Name").text().get());
  };

  Dictionary identifiers;
  Names attributes;
  for (const pugi::xml_node attribute : found.child("Attributes").children("Attribute")) {
    const std::string_view identifier = attribute.attribute("Identifier").value();
    if (identifiers.add(identifier) != attributes.size()) {
      fail_at(
          attribute.offset_debug(),
          fmt::format("two attributes have the Identifier {}; change one", in_quotes(identifier)));
    }
    attributes.push_back(name_in(attribute));
  }
  Names objects;
  std::vector<Cross> crosses;
  Pacer pacer(control);
  for (const pugi::xml_node object : found.child("Objects").children("Object")) {
    for (const pugi::xml_node cross : object.child("Intent").children("HasAttribute")) {
      const std::string_view identifier = cross.attribute("AttributeIdentifier").value();
      crosses.emplace_back(objects.size(), identifiers.find(identifier));
      if (crosses.back().second == kUnknown) {
        fail_at(cross.offset_debug(), fmt::format("no attribute has the Identifier {}; declare it, "
                                                  "or remove this cross",
                                                  in_quotes(identifier)));
      }
      pacer.tick(10);
    }
    objects.push_back(name_in(object));
  }
  return context_of_crosses(std::move(objects), std::move(attributes), crosses);
}

void write_cex(ContextWriting& to) {
  const Context& context = to.context;
  to.write(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ConceptualSystem>\n"
      "<Version MajorNumber=\"1\" MinorNumber=\"0\"/>\n<Contexts>\n"
      "<Context Identifier=\"0\" Type=\"Binary\">\n<Attributes>\n");
  std::vector<std::string> crosses;
  for (Index attribute = 0; attribute < context.attribute_count(); ++attribute) {
    to.write(fmt::format("<Attribute Identifier=\"{}\"><Name>{}</Name></Attribute>\n", attribute,
                         xml_text(context.attributes()[attribute])));
    crosses.push_back(fmt::format("<HasAttribute AttributeIdentifier=\"{}\"/>", attribute));
  }
  to.write("</Attributes>\n<Objects>\n");
  for (Index object = 0; object < context.object_count(); ++object) {
    to.write(fmt::format("<Object><Name>{}</Name><Intent>", xml_text(context.objects()[object])));
    context.rows().row(object).for_each([&](Index attribute) { to.write(crosses[attribute]); });
    to.write("</Intent></Object>\n");
  }
  to.write(
      "</Objects>\n</Context>\n</Contexts>\n<RecalculationPolicy Value=\"Clear\"/>\n"
      "<Lattices/>\n</ConceptualSystem>\n");
  to.lose_if(to.has_name([](const std::string& name) {
    return std::ranges::any_of(name, [](unsigned char byte) {
      return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
    });
  }),
             "control characters within names");
}

}  // namespace closura
