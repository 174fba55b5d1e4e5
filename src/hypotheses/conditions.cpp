#include "hypotheses/conditions.hpp"

#include <cmath>
#include <set>

#include "context/numbers.hpp"
#include "context/quantiles.hpp"

namespace closura {
namespace {

// These bound the width of the table that the learner works on.
constexpr std::size_t kMostNegations = 1024;
// In a column of more values, such as free text, lacking one that is rarer than 1 in this many says
// next to nothing, and would make the table dense.
constexpr std::size_t kManyValues = 100;
constexpr std::size_t kThresholdsInAll = 1024;
constexpr std::size_t kFewestThresholds = 16;
constexpr std::size_t kMostThresholds = 128;

bool takes_thresholds(const Column& column) {
  if (!column.is_scale_guessed()) return false;
  if (column.scale().kind == ScaleKind::cuts) return true;
  return column.scale().kind == ScaleKind::nominal && column.numbers().size() > 2;
}

// Whether lacking an attribute says something that no other attribute does.
bool takes_negations(const Scale& scale) {
  return scale.kind == ScaleKind::yes_no || scale.kind == ScaleKind::ordinal ||
         ((scale.kind == ScaleKind::nominal || scale.kind == ScaleKind::cuts) &&
          scale.level_count() > 2);
}

// Between all neighbouring values, or at quantiles if those are too many.
std::vector<double> thresholds_of(const Column& column, Index most) {
  const std::vector<double> numbers = column.numbers_by_row();
  std::set<double> distinct;
  for (auto number = numbers.begin(); number != numbers.end() && distinct.size() <= most;
       ++number) {
    if (!std::isnan(*number)) distinct.insert(*number);
  }
  if (distinct.size() > most) return quantile_cuts(numbers, most);
  return quantile_cuts(std::vector(distinct.begin(), distinct.end()), distinct.size());
}

BitSet most_frequent(const Indices& counts, std::size_t most) {
  Indices order = by_falling_count(counts);
  order.resize(std::min(most, order.size()));
  return {counts.size(), order};
}

BitSet rows_within(std::span<const double> numbers, const Condition& condition) {
  const auto rows_where = [&](auto passes) {
    BitSet rows(numbers.size());
    for (std::size_t first = 0; first < numbers.size(); first += 64) {
      Word word = 0;
      for (std::size_t row = std::min(first + 64, numbers.size()); row-- > first;)
        word = 2 * word + (passes(numbers[row], condition.bound) ? 1 : 0);
      rows.words()[first / 64] = word;
    }
    return rows;
  };
  return condition.kind == Condition::Kind::below ? rows_where(std::less())
                                                  : rows_where(std::greater_equal());
}

}  // namespace

Vocabulary plain_vocabulary(const Table& table) {
  Vocabulary vocabulary;
  for (Index attribute = 0; attribute < table.context().attribute_count(); ++attribute)
    vocabulary.conditions.push_back({Condition::Kind::has, attribute});
  return vocabulary;
}

Vocabulary rich_vocabulary(const Table& table, Index min_support, const RunControl& control) {
  const Indices& counts = table.context().supports();
  const BitSet negatable = most_frequent(counts, kMostNegations);
  Vocabulary vocabulary;
  auto& [conditions, family_ends] = vocabulary;
  const auto end_family = [&vocabulary] {
    const Index start = vocabulary.family_ends.empty() ? 0 : vocabulary.family_ends.back();
    if (vocabulary.conditions.size() > start)
      vocabulary.family_ends.push_back(vocabulary.conditions.size());
  };
  const auto add_attributes = [&](Condition::Kind kind, Index first, Index count) {
    const std::size_t rarest = count > kManyValues ? table.row_count() / kManyValues : 0;
    for (Index a = first; a < first + count; ++a) {
      if (kind == Condition::Kind::has ? counts[a] >= min_support
                                       : negatable.contains(a) && counts[a] > rarest)
        vocabulary.conditions.push_back({kind, a});
    }
    end_family();
  };

  // Of conditions that do equally well the first is taken, so the plainest come first.
  Indices numeric;
  for (const Condition::Kind kind : {Condition::Kind::has, Condition::Kind::lacks}) {
    for (Index index = 0; index < table.column_count(); ++index) {
      control.check();
      if (table.is_plain()) {
        add_attributes(kind, index, 1);
        continue;
      }
      const Column column = table.column(index);
      const bool is_numeric = takes_thresholds(column);
      if (is_numeric && kind == Condition::Kind::has) numeric.push_back(index);
      if (is_numeric && column.scale().kind == ScaleKind::cuts) continue;
      if (kind == Condition::Kind::has || takes_negations(column.scale()))
        add_attributes(kind, column.first_attribute(), column.attribute_count());
    }
  }
  for (const Index index : numeric) {
    control.check();
    const std::vector<double> thresholds = thresholds_of(
        table.column(index),
        std::clamp(kThresholdsInAll / numeric.size(), kFewestThresholds, kMostThresholds));
    for (const Condition::Kind kind : {Condition::Kind::at_least, Condition::Kind::below}) {
      for (const double bound : thresholds) conditions.push_back({kind, index, bound});
      end_family();
    }
  }
  return vocabulary;
}

BinaryMatrix rows_by_condition(const Table& table, std::span<const Condition> conditions,
                               const RunControl& control) {
  const BinaryMatrix& columns = table.context().columns();
  const BinaryMatrix unknown =
      table.has_unknown_cells() ? table.unknown().transposed() : BinaryMatrix();
  BinaryMatrix::Builder builder(table.row_count());
  std::optional<Index> numbered_column;
  std::vector<double> numbers;
  for (const Condition& condition : conditions) {
    control.check();
    if (condition.kind == Condition::Kind::has) {
      builder.add_row(columns.row(condition.subject));
    } else if (condition.kind == Condition::Kind::lacks) {
      BitSet rows = columns.row_set(condition.subject);
      if (unknown.count() != 0) rows |= unknown.row_set(condition.subject);
      builder.add_row(rows.complement());
    } else {
      if (numbered_column != condition.subject)
        numbers = table.column(condition.subject).numbers_by_row();
      numbered_column = condition.subject;
      builder.add_row(rows_within(numbers, condition));
    }
  }
  return std::move(builder).finish();
}

Names condition_names(const Model& model) {
  const Names attributes = model.schema.attributes();
  Names negations;
  for (const auto& [column, scale, values] : model.schema.columns) {
    for (Index level = 0; level < scale.attribute_count(); ++level) {
      negations.push_back(scale.kind == ScaleKind::nominal ? column + "!=" + scale.level_name(level)
                                                           : "not " + attributes[negations.size()]);
    }
  }
  Names names;
  for (const auto& [kind, subject, bound] : model.conditions) {
    if (kind == Condition::Kind::has || kind == Condition::Kind::lacks) {
      names.push_back((kind == Condition::Kind::has ? attributes : negations)[subject]);
    } else {
      names.push_back(model.schema.columns[subject].name +
                      (kind == Condition::Kind::below ? "<" : ">=") + number_text(bound));
    }
  }
  return names;
}

}  // namespace closura
