#include "closura/io/question_writer.hpp"

#include <fmt/format.h>

#include "closura/io/escape.hpp"
#include "io/row_place.hpp"

namespace closura {
namespace {

// Both give a function that writes one question about a row.
auto question_sink(const Context& rows, Output& output) {
  return [&](Index row, const Question& question) {
    output.write(
        printable(row_place(rows.objects(), row) + ": " + describe(question, rows.attributes())) +
        "\n");
  };
}

auto question_sink(const Context& rows, RecordWriter& records) {
  records.begin({"object", "row", "premise", "has", "lacks", "support"});
  return [&, names = SetNames::of(rows.attributes())](Index row, const Question& question) {
    records.write(record_of(rows.objects()[row], std::uint64_t{row} + 1,
                            names->set(question.premise), names->set(question.has),
                            names->set(question.lacks), std::uint64_t{question.support}));
  };
}

QuestionCounts write_every_question(const Examiner& examiner, const auto& write) {
  QuestionCounts counts;
  examiner.ask_about_all([&](Index row, std::span<const Question> questions) {
    for (const Question& question : questions) write(row, question);
    counts.questions += questions.size();
    counts.rows += questions.empty() ? 0 : 1;
  });
  return counts;
}

void write_some_questions(std::span<const RowQuestion> questions, const auto& write,
                          const RunControl& control) {
  for (const auto& [row, question] : questions) {
    control.check();
    write(row, question);
  }
}

}  // namespace

std::string describe(const Question& question, const Names& attributes) {
  std::string text;
  std::string_view separator;
  const auto list = [&](const Indices& indices, bool is_negated) {
    for (const Index index : indices) {
      const std::string name = attributes[index];
      text += std::exchange(separator, ", ");
      text += !is_negated ? name : name.starts_with("not ") ? name.substr(4) : "not " + name;
    }
  };
  list(question.premise, false);
  // Everything follows from an impossible premise, and listing it all would hide the point.
  if (question.support == 0 && !question.premise.empty())
    return text + (question.premise.size() == 1 ? " never occurs" : " never occur together");
  text += question.premise.empty() ? "any row → " : " → ";
  separator = "";
  list(question.has, false);
  list(question.lacks, true);
  return text + fmt::format(" ({} row{})", question.support, question.support == 1 ? "" : "s");
}

QuestionCounts write_questions(const Examiner& examiner, Output& output) {
  return write_every_question(examiner, question_sink(examiner.rows(), output));
}

void write_questions(std::span<const RowQuestion> questions, const Context& rows, Output& output,
                     const RunControl& control) {
  write_some_questions(questions, question_sink(rows, output), control);
}

QuestionCounts write_questions(const Examiner& examiner, RecordWriter& records) {
  return write_every_question(examiner, question_sink(examiner.rows(), records));
}

void write_questions(std::span<const RowQuestion> questions, const Context& rows,
                     RecordWriter& records, const RunControl& control) {
  write_some_questions(questions, question_sink(rows, records), control);
}

}  // namespace closura
