// What the end of a file's name says about its format.
#pragma once

#include <span>
#include <string>

namespace closura {

// In lower case, and with an alias such as "dat" or "htm" replaced by its format. Empty if there is
// none.
std::string extension_of(std::string_view path);

// The one of these formats of results that a path stands for, or "".
std::string result_format_of(std::string_view path, std::span<const std::string> formats);
// The same among the formats of tables.
std::string table_format_of(std::string_view path);

}  // namespace closura
