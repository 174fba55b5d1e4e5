// A pickle holds the records and the text, and not what they were made from.
#pragma once

#include <nanobind/stl/tuple.h>

#include "bindings.hpp"

namespace closura::python {

using PackedResults =
    std::tuple<nb::bytes, std::size_t, std::string>;  // The records, their number, the text.

nb::bytes pack_records(const Results& results);
void unpack_results(Results* results, const PackedResults& packed);

}  // namespace closura::python
