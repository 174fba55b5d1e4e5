// The size of text. No font is read, so that a picture is the same on every machine.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace closura::draw {

inline constexpr std::string_view kFontFamily = "Arial, Helvetica, 'Liberation Sans', sans-serif";
inline constexpr double kFontSize = 12;
inline constexpr double kLineHeight = 15;
inline constexpr double kBaseline = 11.5;  // From the top of a line.
inline constexpr double kCaptionScale = 0.875;

struct CodePoint {
  int code;
  std::string_view bytes;
};
std::vector<CodePoint> code_points(std::string_view text);

// What a reader takes for single characters, such as a letter with its accents.
std::vector<std::string_view> graphemes(std::string_view text);

// Exact for Latin text in kFontFamily, and generous for the usual fonts of other scripts.
double text_width(std::string_view text);

// Breaks at spaces where it can. What does not fit into `most_lines` gives way to an ellipsis; 0 is
// no limit.
std::vector<std::string> wrap(std::string_view text, double width, std::size_t most_lines);

}  // namespace closura::draw
