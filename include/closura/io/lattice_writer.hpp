// A lattice as a list or a graph.
#pragma once

#include "closura/io/concept_lines.hpp"
#include "closura/lattice/lattice.hpp"

namespace closura {

// Writes a lattice of view.context() in the user's terms: concepts are numbered from 0, top first,
// and edges go from lower to upper. The formats are:
//   text, jsonl, csv   a line for each concept, with its `id` and those of its `lower` neighbours;
//   dot                reduced labels, in which a long list of names ends in a count of the others;
//   graphml            each node's reduced `label`, its `support`, and its `intent` and `extent` as
//   JSON.
void write_lattice(const Lattice& lattice, const View& view, std::string_view format,
                   bool with_extents, Output& output, const RunControl& control = {});

}  // namespace closura
