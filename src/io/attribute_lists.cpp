// The formats that list each object's attributes by name: colibri and ConExp's oal.
#include <fmt/format.h>

#include "closura/context/dictionary.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "io/lines.hpp"
#include "io/table_formats.hpp"

namespace closura {

std::string_view without_colibri_comment(std::string_view line) {
  for (std::size_t at = line.find_first_of("#%"); at != line.npos;
       at = line.find_first_of("#%", at + 1)) {
    if (at == 0 || std::string_view(" \t;").find(line[at - 1]) != line.npos)
      return line.substr(0, at);
  }
  return line;
}

Context read_colibri(const Source& source, const RunControl& control) {
  Dictionary objects;
  Dictionary attributes;
  std::vector<Cross> crosses;
  Pacer pacer(control);
  Index object = kUnknown;  // While a list is open, its object.
  std::size_t opening_line = 0;
  const auto refuse_open_list = [&] {
    source.fail(opening_line, fmt::format("the list of {} does not end in a semicolon; add one, or "
                                          "check whether the file is cut off",
                                          in_quotes(objects[object])));
  };
  for (Lines lines(source.bytes()); !lines.at_end();) {
    for (std::string_view rest = trimmed(without_colibri_comment(lines.next())); !rest.empty();) {
      pacer.tick(rest.size());
      if (object == kUnknown) {
        const std::size_t colon = rest.find(':');
        if (colon == rest.npos)
          source.fail(lines.number(), "a colon is missing; write 'object: attribute attribute;'");
        object = objects.add(normalized(rest.substr(0, colon)));
        opening_line = lines.number();
        rest.remove_prefix(colon + 1);
      }
      const std::string_view list = rest.substr(0, rest.find(';'));
      if (lines.number() != opening_line && list.find(':') != list.npos) refuse_open_list();
      for_each_word(list, " \t", [&](std::string_view name) {
        crosses.emplace_back(object, attributes.add(normalized(name)));
      });
      if (list.size() != rest.size()) object = kUnknown;
      rest = trimmed(rest.substr(std::min(rest.size(), list.size() + 1)));
    }
  }
  if (object != kUnknown) refuse_open_list();
  return context_of_crosses(objects.names(), attributes.names(), crosses);
}

Context read_oal(const Source& source, const RunControl& control) {
  Names objects;
  Dictionary attributes;
  std::vector<Cross> crosses;
  Pacer pacer(control);
  for (Lines lines(source.bytes()); !lines.at_end();) {
    const std::string_view line = trimmed(lines.next());
    pacer.tick(line.size() + 1);
    if (line.empty()) continue;
    const std::size_t colon = line.find(':');
    if (colon == line.npos)
      source.fail(lines.number(), "a colon is missing; write 'object:attribute;attribute'");
    for_each_word(line.substr(colon + 1), ";", [&](std::string_view spelling) {
      const std::string name = normalized(spelling);
      if (!name.empty()) crosses.emplace_back(objects.size(), attributes.add(name));
    });
    objects.push_back(normalized(line.substr(0, colon)));
  }
  return context_of_crosses(std::move(objects), attributes.names(), crosses);
}

}  // namespace closura
