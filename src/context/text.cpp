#include "closura/context/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <vector>

#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "context/numbers.hpp"

namespace closura {
namespace {

bool is_among(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

constexpr std::array<std::string_view, 11> kSpaces{
    " ", "\t", "\r", "\n", "\u00A0", "\u2007", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"};

std::string_view without_outer_spaces(std::string_view text) {
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view space : kSpaces) {
      while (text.starts_with(space)) text.remove_prefix(space.size());
      while (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

}  // namespace

std::string composed(std::string_view text) {
  // Nothing below U+0300, whose first byte is 0xCC, is changed by NFC.
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0xCC; }))
    return std::string(text);
  utf8proc_uint8_t* result = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                   &result, utf8proc_option_t(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  if (size < 0) throw InputError(in_quotes(text) + " is not valid UTF-8");
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(size)};
}

std::string normalized(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  const auto is_letter = [](unsigned char byte) { return byte > ' ' && byte < 0x80; };
  if (!text.empty() && is_letter(text.front()) && is_letter(text.back())) return composed(text);
  return composed(without_outer_spaces(text));
}

std::string with_plain_spaces(std::string text) {
  for (const std::string_view space : kSpaces) {
    for (std::size_t at = 0; space.size() > 1 && (at = text.find(space, at)) != text.npos;)
      std::fill_n(&text[at], space.size(), ' ');
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

bool means_unknown(std::string_view text) {
  if (text.starts_with('#'))
    return is_among(text, {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"});
  return text.size() <= 4 &&
         is_among(text, {"", "?", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NAN"});
}

std::optional<bool> truth_of(std::string_view text) {
  if (text.size() > 2 && (text[0] == '0' || text[0] == '1')) {
    const std::optional<std::string> number = NumberReader().canonical(text);
    if (number == "0" || number == "1") return number == "1";
  }
  if (text.size() > 5) return std::nullopt;
  const std::string word = lower_case(text);
  if (is_among(word, {"1", "x", "true", "yes", "y", "+", "×", "✓", "✔"})) return true;
  if (is_among(word, {"0", "false", "no", "n", "-", "−", "."})) return false;
  return std::nullopt;
}

}  // namespace closura
