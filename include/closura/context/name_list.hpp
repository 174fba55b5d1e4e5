// Names as users type them in an option.
#pragma once

#include "closura/context/names.hpp"

namespace closura {

// The names of "A,B,C", normalized as a table's are.
std::vector<std::string> split_names(std::string_view list);

// The objects with these names, ascending. Throws InputError for a name that no object has, or that
// several have.
Indices objects_named(const Names& objects, std::span<const std::string> names);
// The same for lists such as "A,B,C", where a name may itself hold commas.
Indices objects_listed(const Names& objects, std::span<const std::string> lists);

}  // namespace closura
