#include "hypotheses/examples.hpp"

#include <numeric>

namespace closura {

Indices Examples::class_sizes() const {
  Indices sizes(class_count);
  for (const Index label : labels) ++sizes[label];
  return sizes;
}

Indices Examples::rows_of(Index label) const {
  Indices rows;
  for (Index row = 0; row < size(); ++row) {
    if (labels[row] == label) rows.push_back(row);
  }
  return rows;
}

Examples Examples::select(std::span<const Index> rows) const {
  Examples part{Context(context.rows().select_rows(rows)), {}, class_count};
  for (const Index row : rows) part.labels.push_back(labels[row]);
  return part;
}

Indices Examples::deal_folds(Index folds, std::uint64_t seed) const {
  Indices order = indices_below(size());
  Random(seed).shuffle(order);
  std::ranges::stable_sort(order, {}, [&](Index row) { return labels[row]; });
  Indices fold_of_row(size());
  for (Index place = 0; place < size(); ++place) fold_of_row[order[place]] = place % folds;
  return fold_of_row;
}

}  // namespace closura
