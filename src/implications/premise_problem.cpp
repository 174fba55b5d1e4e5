#include "implications/premise_problem.hpp"

#include "bits/radix_sort.hpp"
#include "bits/row_order.hpp"

namespace closura {
namespace {

Subtable with_similar_rows_together(const Subtable& table) {
  std::vector<Keyed> order(table.rows.row_count());
  for (Index r = 0; r < order.size(); ++r) order[r] = {leading_key(table.rows.row(r)), r};
  radix_sort(order, [&](Index left, Index right) {
    return row_precedes(table.rows.row(left), table.rows.row(right));
  });
  Indices rows;
  Subtable sorted{.attributes = table.attributes};
  for (const Keyed keyed : order) {
    rows.push_back(keyed.item);
    sorted.weights.push_back(table.weights[keyed.item]);
  }
  sorted.rows = table.rows.select_rows(rows);
  return sorted;
}

// Drops rows that lie in others, which constrain nothing, for as long as finding them pays.
BinaryMatrix without_covered_rows(const BinaryMatrix& rows) {
  constexpr std::int64_t kTestsToStart = 4000;
  constexpr std::int64_t kTestsForEachFound = 64;
  std::vector<Keyed> order(rows.row_count());
  for (Index r = 0; r < order.size(); ++r) order[r] = {Word{~rows.row(r).size()} << 32 | r, r};
  radix_sort(order, std::less());
  BitSet kept = BitSet::full(rows.row_count());
  std::vector<Keyed> maximal;
  std::size_t larger_count = 0;
  std::int64_t tests_left = kTestsToStart + rows.row_count();
  for (const Keyed row : order) {
    while (larger_count < maximal.size() && maximal[larger_count].key >> 32 < row.key >> 32)
      ++larger_count;
    const auto holds_it = [&](Keyed other) {
      --tests_left;
      return rows.row(row.item).is_subset_of(rows.row(other.item));
    };
    if (std::ranges::any_of(std::span(maximal).first(larger_count), holds_it)) {
      kept.erase(row.item);
      tests_left += kTestsForEachFound;
    } else {
      maximal.push_back(row);
    }
    if (tests_left < 0) break;
  }
  return rows.select_rows(kept.indices());
}

Buffer<Word> packed_words(const BinaryMatrix& matrix) {
  const std::size_t width = words_for(matrix.column_count());
  Buffer<Word> words(matrix.row_count() * width, 0);
  for (Index r = 0; r < matrix.row_count(); ++r) matrix.row(r).add_to(words.data() + r * width);
  return words;
}

// What enough of the target's rows have, less what is below the target or implies it alone.
Indices attributes_for(const PremiseContext& context, Index target, const Indices& rows) {
  BitSet allowed(context.attribute_count());
  if (context.min_support <= 1) {
    for (const Index row : rows) context.table.rows.row(row).add_to(allowed.words().data());
  } else {
    Indices supports(context.attribute_count());
    for (const Index row : rows) {
      context.table.rows.row(row).for_each([&](Index a) {
        if ((supports[a] += context.table.weights[row]) >= context.min_support) allowed.insert(a);
      });
    }
  }
  Indices attributes = allowed.indices();
  std::erase_if(attributes, [&](Index a) {
    return context.implied.contains(a, target) || context.implied.contains(target, a);
  });
  return attributes;
}

// The rows that lack the target and have all that is below it. Of those without any of the
// attributes, one is as good as all, which keeps a sparse table's problems small.
Indices negative_rows_for(const PremiseContext& context, Index target, const Indices& attributes) {
  const BinaryMatrix& columns = context.context.columns();
  const Indices below = context.just_below.row(target).indices();
  Indices rows;
  if (columns.is_packed() || !below.empty()) {
    rows = context.context.extent_of(below);
  } else {
    BitSet some(columns.column_count());
    for (const Index attribute : attributes) columns.row(attribute).add_to(some.words().data());
    Index first = 0;
    while (first < some.universe() && columns.contains(target, first)) ++first;
    if (first < some.universe()) some.insert(first);
    rows = some.indices();
  }
  std::erase_if(rows, [having = columns.row(target)](Index row) { return having.contains(row); });
  return rows;
}

}  // namespace

PremiseContext::PremiseContext(const RankedContext& ranked, Index least_support, bool with_order,
                               const RunControl& control)
    : min_support(least_support),
      uses_order(with_order),
      table(with_similar_rows_together(ranked.table)),
      context(table.rows) {
  BinaryMatrix::Builder closures(attribute_count());
  Pacer pacer(control);
  for (Index a = 0; a < attribute_count(); ++a) {
    pacer.tick(attribute_count() + context.object_count());
    closures.add_row(uses_order ? context.closure_of({&a, 1}) : Indices{a});
  }
  implied = std::move(closures).finish();

  BinaryMatrix::Builder neighbours(attribute_count());
  for (Index a = 0; a < attribute_count(); ++a) {
    pacer.tick(attribute_count());
    BitSet reached(attribute_count());
    Indices nearest;
    implied.row(a).for_each([&](Index b) {
      if (b <= a || reached.contains(b)) return;
      nearest.push_back(b);
      implied.row(b).add_to(reached.words().data());
    });
    neighbours.add_row(nearest);
  }
  just_below = std::move(neighbours).finish();
}

BitGrid::BitGrid(const BinaryMatrix& matrix, const RunControl& control)
    : row_count_(matrix.row_count()) {
  const std::size_t bytes = std::size_t{row_count_} * matrix.column_count() / 8;
  if (bytes > 1 << 20) control.check_room_for(3 * bytes);
  rows_ = packed_words(matrix);
  columns_ = packed_words(matrix.transposed());
}

PremiseProblem::PremiseProblem(const PremiseContext& context, std::optional<Index> wanted,
                               const RunControl& control)
    : target(wanted) {
  const Subtable& table = context.table;
  if (target) {
    positive_rows = context.context.columns().row(*target).indices();
    for (const Index row : positive_rows) positive_weights.push_back(table.weights[row]);
    attributes = attributes_for(context, *target, positive_rows);
    const Indices negative_rows = negative_rows_for(context, *target, attributes);
    is_hopeless = positive_rows.empty() || (attributes.empty() && !negative_rows.empty());
    if (is_hopeless) return;
    positive = BitGrid(select_cells(table.rows, positive_rows, attributes), control);
    negative =
        BitGrid(without_covered_rows(project(table, negative_rows, attributes).rows), control);
  } else {
    // Proper premises need every row, to tell what the parts of an impossible set imply.
    attributes = table.attributes;
    negative = BitGrid(context.uses_order ? without_covered_rows(table.rows) : table.rows, control);
  }

  const std::size_t height = negative.height();
  just_lacking.resize(attributes.size() * height);
  for (Index column = 0; column < attributes.size(); ++column) {
    Word* const rows = just_lacking.data() + column * height;
    std::transform(negative.column(column), negative.column(column + 1), rows, std::bit_not());
    context.just_below.row(attributes[column]).for_each([&](Index below) {
      // What is below a column and is no column itself is in every negative row.
      const auto place = std::ranges::lower_bound(attributes, below);
      if (place == attributes.end() || *place != below) return;
      std::transform(rows, rows + height, negative.column(place - attributes.begin()), rows,
                     std::bit_and());
    });
  }
}

}  // namespace closura
