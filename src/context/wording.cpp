#include "closura/context/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "closura/error.hpp"
#include "context/edit_distance.hpp"

namespace closura {

std::string_view start_of(std::string_view text, std::size_t most_bytes) {
  while (most_bytes > 0 && most_bytes < text.size() && (text[most_bytes] & 0xC0) == 0x80)
    --most_bytes;
  return text.substr(0, most_bytes);
}

std::string grouped(std::uint64_t number) { return fmt::to_string(fmt::group_digits(number)); }

std::string in_quotes(std::string_view text) {
  // A NUL would end the message of an exception.
  const std::string_view start = start_of(text, std::min<std::size_t>(60, text.find('\0')));
  return fmt::format("'{}{}'", start, start == text ? "" : "...");
}

std::string some_of(std::span<const std::string> names, std::size_t most) {
  const std::size_t shown = names.size() <= most + 1 ? names.size() : most;
  std::string result;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) result += i + 1 == names.size() ? " and " : ", ";
    result += in_quotes(names[i]);
  }
  return shown == names.size() ? result
                               : fmt::format("{} and {} more", result, names.size() - shown);
}

std::string counted(std::size_t count, std::string_view noun) {
  const bool turns_is = count != 1 && noun.ends_with("is");
  return fmt::format("{} {}{}", grouped(count), noun.substr(0, noun.size() - (turns_is ? 2 : 0)),
                     count == 1            ? ""
                     : noun.ends_with('s') ? "es"
                                           : "s");
}

std::string suggest_name(std::string_view mistyped, std::span<const std::string> names) {
  if (names.empty()) return "there is none to choose from";
  constexpr std::size_t kCompared = 64;
  const Letters wanted = letters_of(mistyped.substr(0, kCompared));
  std::vector<std::size_t> distances;
  distances.reserve(names.size());
  for (const std::string& name : names)
    distances.push_back(edit_distance(wanted, letters_of(name.substr(0, kCompared)), kCompared));
  const std::string& nearest = names[std::ranges::min_element(distances) - distances.begin()];
  return fmt::format("did you mean {}?", in_quotes(nearest));
}

std::size_t place_among(std::span<const std::string> choices, std::string_view name) {
  const auto found = std::ranges::find(choices, name);
  if (found != choices.end()) return found - choices.begin();
  throw InputError(fmt::format("'{}' is not one of {}", name, fmt::join(choices, ", ")));
}

}  // namespace closura
