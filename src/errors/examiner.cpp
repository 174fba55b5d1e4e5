#include "closura/errors/examiner.hpp"

#include <map>

#include "closura/error.hpp"
#include "closura/implications/basis.hpp"
#include "closura/run/parallel.hpp"
#include "errors/same_columns.hpp"

namespace closura {
namespace {

// The matrix with `width` columns, and more ones in some rows.
BinaryMatrix widened(const BinaryMatrix& matrix, Index width,
                     const std::map<Index, Indices>& more = {}) {
  if (width == matrix.column_count()) return matrix;
  BinaryMatrix::Builder builder(width);
  for (Index row = 0; row < matrix.row_count(); ++row) {
    Indices ones = matrix.row(row).indices();
    if (more.contains(row)) std::ranges::copy(more.at(row), std::back_inserter(ones));
    builder.add_row(ones);
  }
  return std::move(builder).finish();
}

// The only value of the column that gives all of some attributes and none of some others.
std::optional<Code> value_that_fits(const Column& column, const Indices& has,
                                    const Indices& lacks) {
  std::optional<Code> fitting;
  for (Code value = 0; value < column.value_count(); ++value) {
    const Indices given = column.attributes_of(value);
    const auto is_given = [&](Index a) { return std::ranges::binary_search(given, a); };
    if (column.levels()[value] == column.scale().level_count() ||
        !std::ranges::all_of(has, is_given) || std::ranges::any_of(lacks, is_given))
      continue;
    if (fitting) return std::nullopt;
    fitting = value;
  }
  return fitting;
}

}  // namespace

Examiner::Examiner(const Table& trusted, const Table& rows, ExactMethod method, Kind kind,
                   const RunControl& control)
    : table_(rows), method_(method), kind_(kind), control_(control) {
  require_same_columns(trusted, rows);
  if (kind == Kind::attribute_three_way) {
    throw InputError(
        "the rows of an attribute-three-way context are not objects, so they cannot be checked; "
        "use --kind three-way");
  }

  // A value that the scale does not know becomes an attribute that no trusted row has.
  Names names = rows.context().attributes();
  std::map<Index, Indices> new_attributes;
  for (Index index = 0; !rows.is_plain() && index < rows.column_count(); ++index) {
    control.check();
    const Column column = rows.column(index);
    if (!column.has_other_values()) continue;
    const std::span<const Index> levels = column.levels();
    const Index no_level = column.scale().level_count();
    std::map<Code, Index> attribute_of;
    column.codes().for_each([&](Index row, Code value) {
      if (value == kUnknown || levels[value] != no_level) return;
      if (attribute_of.emplace(value, names.size()).second) {
        names.push_back(column.name() + "=" + column.label(value));
        columns_of_new_values_.push_back(index);
      }
      new_attributes[row].push_back(attribute_of[value]);
    });
  }
  plain_count_ = names.size();

  const auto view_of = [&](const Table& table, const std::map<Index, Indices>& more,
                           BinaryMatrix& gaps) {
    gaps = widened(table.unknown(), plain_count_);
    const Context plain(table.objects(), names,
                        widened(table.context().rows(), plain_count_, more));
    control.check_room_for(View::bytes_for(plain, kind));
    return View(plain, kind, &gaps).context();
  };
  known_ = view_of(trusted, {}, known_gaps_);
  rows_ = view_of(rows, new_attributes, row_gaps_);
  learn_known_rows();
}

void Examiner::learn_known_rows() {
  known_gap_counts_ = known_gaps_.column_counts();
  if (method_ == ExactMethod::basis) basis_ = canonical_basis(known_, {}, control_);
}

bool Examiner::is_negated(Index attribute) const {
  return kind_ == Kind::object_oriented || kind_ == Kind::property_oriented ||
         attribute >= plain_count_;
}

std::vector<Question> Examiner::broken_implications(std::span<const Index> attributes) const {
  std::vector<Question> questions;
  for (const std::size_t position : basis_.broken_by(attributes)) {
    Implication broken = basis_[position];
    questions.push_back({.premise = std::move(broken.premise),
                         .has = std::move(broken.conclusion),
                         .support = broken.support});
  }
  return questions;
}

// An unknown cell shows neither that the row misses an attribute, nor that others lack one.
void Examiner::drop_unknown(Index row, Question& question) const {
  std::erase_if(question.has, [&](Index a) { return row_gaps_.contains(row, plain_attribute(a)); });
  std::erase_if(question.lacks, [&](Index attribute) {
    const Index plain = plain_attribute(attribute);
    return known_gap_counts_[plain] >= question.support &&
           std::ranges::all_of(known_.extent_of(question.premise),
                               [&](Index object) { return known_gaps_.contains(object, plain); });
  });
}

std::vector<Question> Examiner::ask_about(Index row) const {
  const Indices attributes = rows_.rows().row(row).indices();
  std::vector<Question> questions = method_ == ExactMethod::basis
                                        ? broken_implications(attributes)
                                        : questions_about(known_, attributes, control_);
  for (Question& question : questions) {
    drop_unknown(row, question);
    // Having "not a" already says that a is lacking.
    if (kind_ != Kind::three_way) continue;
    std::erase_if(question.lacks, [&](Index attribute) {
      return std::ranges::binary_search(question.has,
                                        (attribute + plain_count_) % (2 * plain_count_));
    });
  }
  std::erase_if(questions, [&](const Question& question) {
    return question.lacks.empty() && std::ranges::includes(attributes, question.has);
  });
  return questions;
}

void Examiner::ask_about_all(
    const std::function<void(Index, std::span<const Question>)>& take) const {
  const Index batch_size = 64 * control_.thread_count();
  for (Index first = 0; first < rows_.object_count(); first += batch_size) {
    std::vector<std::vector<Question>> batch(std::min(batch_size, rows_.object_count() - first));
    parallel_for(control_, batch.size(),
                 [&](std::size_t i, unsigned /*worker*/) { batch[i] = ask_about(first + i); });
    for (Index i = 0; i < batch.size(); ++i) take(first + i, batch[i]);
    control_.report("rows", first + batch.size());
  }
}

void Examiner::trust(Index row) {
  known_ = Context(known_.rows().with_row(rows_.rows().row(row)));
  known_gaps_ = known_gaps_.with_row(row_gaps_.row(row));
  learn_known_rows();
}

std::vector<Examiner::Cell> Examiner::correction(Index row, const Question& question) const {
  // An implication that no object supports says only that its premise cannot be.
  if (question.support == 0) return {};
  struct Demand {
    Indices has;
    Indices lacks;
    bool is_unmet = false;
  };
  std::map<Index, Demand> demands;
  const Index scaled_count = table_.context().attribute_count();
  const auto demand = [&](const Indices& attributes, bool is_wanted) {
    for (const Index attribute : attributes) {
      const Index plain = plain_attribute(attribute);
      Demand& of_column =
          demands[plain < scaled_count ? table_.column_of_attribute(plain)
                                       : columns_of_new_values_[plain - scaled_count]];
      (is_wanted != is_negated(attribute) ? of_column.has : of_column.lacks).push_back(plain);
      of_column.is_unmet |= rows_.has(row, attribute) != is_wanted;
    }
  };
  demand(question.premise, true);
  demand(question.has, true);
  demand(question.lacks, false);

  std::vector<Cell> cells;
  for (const auto& [column, of_column] : demands) {
    if (!of_column.is_unmet) continue;
    const auto value = value_that_fits(table_.column(column), of_column.has, of_column.lacks);
    if (!value) return {};
    cells.push_back({column, *value});
  }
  return cells;
}

}  // namespace closura
