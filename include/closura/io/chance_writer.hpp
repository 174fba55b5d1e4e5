// The chance of an accident, as a record and as text for people.
#pragma once

#include "closura/hypotheses/chance.hpp"
#include "closura/io/records.hpp"

namespace closura {

// exact, limit, simulated, critical_density.
void write_chance(const ChanceFigures& figures, RecordWriter& records);
void write_chance(const ChanceQuestion& question, const ChanceFigures& figures, Output& text);

}  // namespace closura
