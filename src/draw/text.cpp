#include "draw/text.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace closura::draw {
namespace {

// Widths are in hundredths of the font size. These are Helvetica's, from the space to the tilde.
constexpr std::uint8_t kAsciiWidths[] = {
    28, 28, 36, 56, 56, 89, 67, 19, 33,  33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78,
    67, 78, 72, 67, 61, 72, 67, 94, 67,  67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56,
    56, 22, 22, 50, 22, 83, 56, 56, 56,  56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58};

struct ScriptWidth {
  int first;
  int last;
  int width;
};
constexpr ScriptWidth kScriptWidths[] = {
    {0x00A0, 0x036F, 90},     // Latin
    {0x03AC, 0x03CE, 64},     // Small Greek
    {0x0436, 0x0436, 84},     // Small Cyrillic: zhe,
    {0x0444, 0x044E, 78},     // the other wide letters,
    {0x0430, 0x045F, 60},     // and the rest
    {0x0370, 0x052F, 95},     // Other Greek and Cyrillic
    {0x0590, 0x05FF, 68},     // Hebrew
    {0x0633, 0x0636, 122},    // Arabic: the wide letters,
    {0x0600, 0x06FF, 70},     // and the rest
    {0x0900, 0x0B7F, 85},     // North Indian scripts
    {0x0B80, 0x0DFF, 140},    // South Indian scripts
    {0x0E00, 0x0EFF, 75},     // Thai and Lao
    {0x1000, 0x109F, 140},    // Myanmar
    {0x2200, 0x22FF, 85},     // Mathematics
    {0x2300, 0x2BFF, 140},    // Symbols, many of them emoji
    {0x2E3A, 0x2E3B, 300},    // Long dashes
    {0xFDF0, 0xFDFC, 240},    // Arabic words as ligatures
    {0xFDFD, 0xFDFD, 1100},   // A whole phrase
    {0x12000, 0x1254F, 400},  // Cuneiform
    {0x1F000, 0x1FAFF, 140},  // Emoji
    {0, 0x10FFFF, 105},       // Among others, Chinese, Japanese and Korean
};

int code_width(int code) {
  if (code >= ' ' && code <= '~') return kAsciiWidths[code - ' '];
  if (code == 0xFE0F) return 85;  // Turns the character before it into an emoji.
  const auto category = utf8proc_category(code);
  if (category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_CF) return 0;
  utf8proc_int32_t parts[4] = {};
  utf8proc_decompose_char(code, parts, std::size(parts), UTF8PROC_DECOMPOSE, nullptr);
  if (parts[0] >= ' ' && parts[0] <= '~') return kAsciiWidths[parts[0] - ' '] + 6;
  return std::ranges::find_if(
             kScriptWidths,
             [&](const ScriptWidth& script) { return code >= script.first && code <= script.last; })
      ->width;
}

// The number of bytes that fit, but at least one grapheme.
std::size_t fitting_bytes(std::string_view text, double width) {
  std::size_t size = 0;
  for (const std::string_view grapheme : graphemes(text)) {
    width -= text_width(grapheme);
    if (width < 0 && size > 0) break;
    size += grapheme.size();
  }
  return size;
}

}  // namespace

std::vector<CodePoint> code_points(std::string_view text) {
  std::vector<CodePoint> result;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
    result.push_back(size < 0 ? CodePoint{0xFFFD, text.substr(0, 1)}
                              : CodePoint{code, text.substr(0, size)});
    text.remove_prefix(result.back().bytes.size());
  }
  return result;
}

std::vector<std::string_view> graphemes(std::string_view text) {
  std::vector<std::string_view> result;
  utf8proc_int32_t state = 0;
  int previous = 0;
  for (const auto [code, bytes] : code_points(text)) {
    if (result.empty() || utf8proc_grapheme_break_stateful(previous, code, &state)) {
      result.push_back(bytes);
    } else {
      result.back() = {result.back().data(), result.back().size() + bytes.size()};
    }
    previous = code;
  }
  return result;
}

double text_width(std::string_view text) {
  double width = 0;
  for (const CodePoint& point : code_points(text)) width += code_width(point.code);
  return width * kFontSize / 100;
}

std::vector<std::string> wrap(std::string_view text, double width, std::size_t most_lines) {
  constexpr std::string_view kEllipsis = "…";
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::size_t size = fitting_bytes(text, width);
    if (size < text.size() && lines.size() + 1 == most_lines) {
      // Names that begin alike often differ at the end, so that stays.
      const auto rest = graphemes(text);
      const std::size_t kept = std::min<std::size_t>(6, rest.size() / 2);
      const std::string end =
          std::string(kEllipsis).append(rest[rest.size() - 1 - kept].begin(), text.end());
      lines.push_back(std::string(text.substr(0, fitting_bytes(text, width - text_width(end)))) +
                      end);
      break;
    }
    const std::size_t gap = size < text.size() ? text.substr(0, size + 1).find_last_of(" _=/") : 0;
    if (gap != std::string_view::npos && gap > size / 3) size = gap + (text[gap] == ' ' ? 0 : 1);
    lines.emplace_back(text.substr(0, size));
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ', size)));
  }
  return lines;
}

}  // namespace closura::draw
