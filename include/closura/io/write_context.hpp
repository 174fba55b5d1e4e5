// The one way out for a context in any format.
#pragma once

#include "closura/context/table.hpp"
#include "closura/io/output.hpp"

namespace closura {

const std::vector<std::string>& writable_formats();

// What the extension says, or cxt for standard output. Throws an InputError if it is not one that
// can be written.
std::string format_to_write(std::string_view path);

// The notes say what the format could not keep.
Notes write_context(const Context& context, std::string_view format, Output& output,
                    const RunControl& control = {});

}  // namespace closura
