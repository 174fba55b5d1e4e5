// How names and values are compared. Each function takes UTF-8.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace closura {

// Whether the text is surely its own normal form. It is much faster than normalized().
inline bool is_plain_text(std::string_view text) {
  if (text.empty()) return true;
  unsigned char bits = 0;
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80 && text.front() > ' ' && text.back() > ' ';
}

// In Unicode NFC.
std::string composed(std::string_view text);
// In NFC, and without outer spaces of any kind.
std::string normalized(std::string_view text);
// With ordinary spaces in place of those beyond ASCII, such as the no-break space.
std::string with_plain_spaces(std::string text);
// Of ASCII letters only.
std::string lower_case(std::string_view text);

// A blank, "?", "NA", "N/A", NaN, or a spreadsheet's error such as "#DIV/0!".
bool means_unknown(std::string_view text);
// What a cross, or a word such as "TRUE" or "n", says.
std::optional<bool> truth_of(std::string_view text);

}  // namespace closura
