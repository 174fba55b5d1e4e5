// Predictions, as records and as text for people.
#pragma once

#include "closura/hypotheses/model.hpp"
#include "closura/io/records.hpp"

namespace closura {

// A note if a table that was read by a model's schema holds values that its scales lack.
Notes describe_unseen_values(const Table& table);

// object, class, because, against, verdict, score. With `abstain`, a conflict or an unknown has no
// class.
void write_predictions(const Model& model, const Table& table, bool abstain, RecordWriter& records,
                       const RunControl& control = {});
void write_predictions(const Model& model, const Table& table, bool abstain, Output& text,
                       const RunControl& control = {});

}  // namespace closura
