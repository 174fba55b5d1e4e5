#include "closura/io/escape.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

namespace closura {
namespace {

bool is_control_byte(char byte) { return static_cast<unsigned char>(byte) < 0x20; }

// C0 and C1 controls, the overrides that reorder the text after them, and what XML forbids.
bool disturbs_terminal(int code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

bool starts_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string result;
  result.reserve(text.size() + 2);
  result += '"';
  for (const char byte : text) {
    if (is_control_byte(byte)) {
      result += fmt::format("\\u{:04x}", static_cast<int>(byte));
    } else {
      if (byte == '"' || byte == '\\') result += '\\';
      result += byte;
    }
  }
  return result += '"';
}

std::string xml_text(std::string_view text) {
  std::string result;
  for (const char byte : text) {
    switch (byte) {
      case '&':
        result += "&amp;";
        break;
      case '<':
        result += "&lt;";
        break;
      case '>':
        result += "&gt;";
        break;
      case '"':
        result += "&quot;";
        break;
      case '\'':
      case '\t':
      case '\n':
      case '\r':
        result += fmt::format("&#{};", static_cast<int>(byte));
        break;
      default:  // XML cannot hold the other control characters at all.
        is_control_byte(byte) ? result += printable({&byte, 1}) : result += byte;
    }
  }
  for (const std::string_view forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = result.find(forbidden, at)) != result.npos;)
      result.replace(at, forbidden.size(), printable(forbidden));
  }
  return result;
}

std::string csv_field(std::string_view text) {
  std::string guarded = with_formula_guard(text);
  if (text.find_first_of(",;|\"\t\r\n") == std::string_view::npos) return guarded;
  return csv_quoted(guarded);
}

std::string csv_quoted(std::string_view text) {
  std::string result = "\"";
  for (const char byte : text) result.append(byte == '"' ? 2 : 1, byte);
  return result += '"';
}

std::string with_formula_guard(std::string_view text) {
  return (starts_formula(text) ? "'" : "") + std::string(text);
}

std::string_view without_formula_guard(std::string_view text) {
  return text.starts_with('\'') && starts_formula(text) ? text.substr(1) : text;
}

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const std::size_t plain =
        std::ranges::find_if(text, [](char byte) { return byte < ' ' || byte > '~'; }) -
        text.begin();
    result += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
    if (size < 0) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    } else if (code == '\n' || code == '\t') {
      result += code == '\n' ? "\\n" : "\\t";
    } else if (disturbs_terminal(code)) {
      result += fmt::format("\\u{:04x}", code);
    } else {
      result += text.substr(0, size);
    }
    text.remove_prefix(size < 0 ? 1 : size);
  }
  return result;
}

std::string listed_name(std::string_view name) {
  std::string result;
  for (const char byte : name) {
    if (byte == ';' || byte == '\\') result += '\\';
    result += byte;
  }
  return result;
}

}  // namespace closura
