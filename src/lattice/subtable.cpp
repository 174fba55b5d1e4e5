#include "lattice/subtable.hpp"

#include "lattice/row_kernels.hpp"

namespace closura {

BinaryMatrix select_cells(const BinaryMatrix& matrix, std::span<const Index> rows,
                          std::span<const Index> columns) {
  if (matrix.is_packed()) {
    const BitSet kept(matrix.column_count(), columns);
    Buffer<Word> words(rows.size() * words_for(columns.size()));
    extract_columns(matrix, rows, kept.words(), words.data());
    return BinaryMatrix::from_words(rows.size(), columns.size(), std::move(words));
  }
  // A table of new numbers pays only if the rows are many; a few rows search the columns instead.
  constexpr Index kDropped = ~Index{0};
  Indices numbers(rows.size() * 64 > matrix.column_count() ? matrix.column_count() : 0, kDropped);
  for (Index i = 0; i < columns.size() && !numbers.empty(); ++i) numbers[columns[i]] = i;
  const auto number_of = [&](Index column) -> Index {
    if (!numbers.empty()) return numbers[column];
    const auto place = std::ranges::lower_bound(columns, column);
    return place != columns.end() && *place == column ? place - columns.begin() : kDropped;
  };
  Buffer<std::size_t> starts(1, 0);
  Buffer<Index> cells;
  for (const Index row : rows) {
    for (const Index column : matrix.row(row).list()) {
      if (const Index number = number_of(column); number != kDropped) cells.push_back(number);
    }
    starts.push_back(cells.size());
  }
  return BinaryMatrix::from_lists(columns.size(), std::move(starts), std::move(cells));
}

Subtable project(const Subtable& table, std::span<const Index> rows,
                 std::span<const Index> columns) {
  Subtable result{select_cells(table.rows, rows, columns)};
  const DistinctRows groups = find_distinct_rows(result.rows);
  if (groups.first.size() != rows.size()) result.rows = result.rows.select_rows(groups.first);
  result.weights.resize(groups.first.size());
  for (Index i = 0; i < rows.size(); ++i) {
    result.weights[groups.group_of_row[i]] += table.weights[rows[i]];
  }
  result.attributes.reserve(columns.size());
  for (const Index column : columns) result.attributes.push_back(table.attributes[column]);
  return result;
}

Indices column_supports(const Subtable& table) {
  Indices supports = table.rows.column_counts();
  for (Index row = 0; row < table.weights.size(); ++row) {
    if (const Index extra = table.weights[row] - 1; extra != 0) {
      table.rows.row(row).for_each([&](Index column) { supports[column] += extra; });
    }
  }
  return supports;
}

RankedContext::RankedContext(const Context& context, Index min_support)
    : object_count(context.object_count()) {
  const Indices& supports = context.supports();
  Indices frequent;
  for (Index a = 0; a < supports.size(); ++a) {
    if (supports[a] >= min_support) frequent.push_back(a);
  }
  const bool drops_some = frequent.size() != supports.size();
  const BinaryMatrix narrowed =
      drops_some ? context.rows().select_columns(frequent) : BinaryMatrix();
  const BinaryMatrix& rows = drops_some ? narrowed : context.rows();

  table.attributes = indices_below(frequent.size());
  Indices order = table.attributes;
  std::ranges::stable_sort(order, {}, [&](Index column) { return supports[frequent[column]]; });
  for (const Index column : order) original.push_back(frequent[column]);
  first_shared =
      std::ranges::count_if(original, [&](Index a) { return supports[a] < object_count; });

  DistinctRows groups = find_distinct_rows(rows);
  table.rows = rows.select_rows(groups.first).select_columns(order);
  table.weights = std::move(groups.multiplicity);
}

}  // namespace closura
