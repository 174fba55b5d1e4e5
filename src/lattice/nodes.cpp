#include "lattice/nodes.hpp"

#include <numeric>
#include <utility>

namespace closura {

WideNode::WideNode(const Subtable& table, Index first, NodeMaker& maker)
    : table_(table),
      maker_(maker),
      pacer_(maker.control_),
      first_column_(column_of(first)),
      total_weight_(std::accumulate(table.weights.begin(), table.weights.end(), Index{0})),
      columns_(table.rows.transposed()),
      supports_(column_supports(table)),
      signatures_(supports_.size()),
      tally_(supports_.size()) {
  for (Index column = 0; column < supports_.size(); ++column)
    signatures_[column] = columns_.row(column).signature();
}

Index WideNode::column_of(Index attribute) const {
  return std::ranges::lower_bound(table_.attributes, attribute) - table_.attributes.begin();
}

Index WideNode::step_of(Index attribute) const {
  const Index column = column_of(attribute);
  const bool is_here = column < supports_.size() && table_.attributes[column] == attribute;
  return is_here && is_live(column) ? column : kNoStep;
}

bool WideNode::lies_in(Index column, Index other) const {
  return (signatures_[column] & ~signatures_[other]) == 0 &&
         supports_[column] <= supports_[other] && supports_[other] != total_weight_ &&
         columns_.row(column).is_subset_of(columns_.row(other));
}

// Tests the columns of one row that has `column`, since its closure lies among them. The commonest
// come first, as they are the likeliest to hold it.
template <class Test>
bool WideNode::any_companion(Index column, Test test) {
  const Row holders = columns_.row(column);
  const auto words = holders.words();
  const auto first = std::ranges::find_if(words, [](Word word) { return word != 0; });
  const Row row =
      table_.rows.row(holders.is_packed() ? 64 * (first - words.begin()) + std::countr_zero(*first)
                                          : holders.list().front());
  pacer_.tick(row.list().size() + 64 * row.words().size());
  for (std::size_t w = row.words().size(); w-- > 0;) {
    for (Word rest = row.words()[w]; rest != 0; rest ^= std::bit_floor(rest)) {
      if (test(64 * w + std::bit_width(rest) - 1)) return true;
    }
  }
  return std::any_of(row.list().rbegin(), row.list().rend(), test);
}

bool WideNode::is_canonical(Index column) {
  return !any_companion(column,
                        [&](Index other) { return other < column && lies_in(column, other); });
}

bool WideNode::is_cover(Index column) {
  return !any_companion(column, [&](Index other) {
    return lies_in(column, other) && (other > column || supports_[other] > supports_[column]);
  });
}

const Indices& WideNode::gained(Index step) {
  gained_.clear();
  any_companion(step, [&](Index other) {
    if (lies_in(step, other)) gained_.push_back(other);
    return false;
  });
  std::ranges::reverse(gained_);
  return gained_;
}

Subtable WideNode::table_of(Index step) {
  const Indices rows = columns_.row(step).indices();
  const Index min_support = maker_.packed_->min_support;
  Indices live;
  if (table_.rows.is_packed() && min_support <= 1) {
    BitSet some(supports_.size());
    for (const Index row : rows) table_.rows.row(row).add_to(some.words().data());
    for (const Index column : gained(step)) some.erase(column);
    live = some.indices();
  } else {
    for (const Index row : rows) {
      table_.rows.row(row).for_each([&](Index column) {
        if (tally_[column] == 0) live.push_back(column);
        tally_[column] += table_.weights[row];
      });
    }
    std::erase_if(live, [&](Index column) {
      const Index weight = std::exchange(tally_[column], 0);
      return weight < min_support || weight == support(step);
    });
    std::ranges::sort(live);
  }
  pacer_.tick(rows.size() * 64 + live.size());
  return project(table_, rows, live);
}

}  // namespace closura
