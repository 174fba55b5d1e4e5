// The questions of the exact methods as sentences and records.
#pragma once

#include "closura/errors/examiner.hpp"
#include "closura/io/records.hpp"

namespace closura {

// Such as "a, b → c, not d (3 rows)". It is not escaped.
std::string describe(const Question& question, const Names& attributes);

struct QuestionCounts {
  std::size_t questions = 0;
  Index rows = 0;  // That have any.
};

using RowQuestion = std::pair<Index, Question>;

// Every question, or just these, on a line that is safe for a terminal.
QuestionCounts write_questions(const Examiner& examiner, Output& output);
void write_questions(std::span<const RowQuestion> questions, const Context& rows, Output& output,
                     const RunControl& control = {});
// object, row, premise, has, lacks and support.
QuestionCounts write_questions(const Examiner& examiner, RecordWriter& records);
void write_questions(std::span<const RowQuestion> questions, const Context& rows,
                     RecordWriter& records, const RunControl& control = {});

}  // namespace closura
