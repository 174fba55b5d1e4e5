// Names, numbers and choices in messages. Each function takes UTF-8.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace closura {

// The longest start of at most so many bytes that cuts no character.
std::string_view start_of(std::string_view text, std::size_t most_bytes);

// In single quotes, and shortened if long.
std::string in_quotes(std::string_view text);
// Such as "'a', 'b', 'c' and 4 more".
std::string some_of(std::span<const std::string> names, std::size_t most = 3);
// Such as "8,124".
std::string grouped(std::uint64_t number);
// Such as "1 row" and "2 rows".
std::string counted(std::size_t count, std::string_view noun);

// "did you mean 'legs'?" with the nearest of the names.
std::string suggest_name(std::string_view mistyped, std::span<const std::string> names);

// Throws an InputError that lists the choices.
std::size_t place_among(std::span<const std::string> choices, std::string_view name);

}  // namespace closura
