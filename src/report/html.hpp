// Markup in which users' text can only be text.
#pragma once

#include <fmt/format.h>

#include <string>

#include "closura/context/wording.hpp"
#include "closura/io/escape.hpp"
#include "closura/io/output.hpp"

namespace closura {

// Text that is markup already.
struct Html {
  std::string text;

  Html& operator+=(const Html& more) {
    text += more.text;
    return *this;
  }
};

// An argument of html(): markup as it is, a whole number with its digits grouped, or text escaped.
inline const std::string& as_markup(const Html& markup) { return markup.text; }
inline std::string as_markup(std::string_view text) { return xml_text(text); }
inline std::string as_markup(std::uint64_t number) { return grouped(number); }

template <class... Arguments>
Html html(std::string_view markup, const Arguments&... arguments) {
  return {fmt::format(fmt::runtime(markup), as_markup(arguments)...)};
}

// Says what was left out, and why.
template <class... Arguments>
Html limit_note(std::string_view markup, const Arguments&... arguments) {
  return html("<p class=\"limit\">{}</p>\n", html(markup, arguments...));
}

// A whole page about a file, with its style and script. It shows the file's name without the
// folder.
void write_page(const std::string& file_name, std::string_view summary, const Html& body,
                Output& output);

}  // namespace closura
