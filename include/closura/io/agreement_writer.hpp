// Agreement as a table for people, and as records: group, shared, chosen, degree, and the intent
// that is shared.
#pragma once

#include "closura/io/records.hpp"
#include "closura/search/agreement.hpp"

namespace closura {

void write_agreement(const View& view, std::span<const Index> group, Output& text,
                     const RunControl& control = {});
void write_agreement(const View& view, std::span<const Index> group, RecordWriter& records,
                     const RunControl& control = {});
void write_agreement(const View& view, std::span<const PairAgreement> pairs, Output& text,
                     const RunControl& control = {});
void write_agreement(const View& view, std::span<const PairAgreement> pairs, RecordWriter& records,
                     const RunControl& control = {});

}  // namespace closura
