// The derivation operators of a Context.
#include <utility>

#include "closura/bits/counting.hpp"
#include "closura/context/context.hpp"

namespace closura {
namespace {

// The intersection of some rows, or of some columns.
class Meet {
 public:
  template <class LineAt>
  Meet(Index universe, std::span<const Index> chosen, const LineAt& line_at) : universe_(universe) {
    for (const Index index : chosen) {
      const Row line = line_at(index);
      if (!line.is_packed()) {
        lists_.push_back(line);
        continue;
      }
      packed_.reserve(chosen.size());
      packed_.push_back(line.words().data());
    }
    if (has_lists()) std::swap(lists_.front(), *std::ranges::min_element(lists_, {}, &Row::size));
  }

  bool has_lists() const { return !lists_.empty(); }

  // Unless it has lists.
  BitSet bits() const {
    if (packed_.empty()) return BitSet::full(universe_);
    BitSet common(universe_);
    intersect(packed_, common.words().size(), common.words().data());
    return common;
  }

  Indices indices() const {
    if (!has_lists()) return bits().indices();
    Indices common = lists_.front().indices();
    for (auto line = packed_.begin(); line != packed_.end() && !common.empty(); ++line)
      std::erase_if(common, [&](Index member) { return !test_bit(*line, member); });
    for (auto line = lists_.begin() + 1; line != lists_.end() && !common.empty(); ++line)
      std::erase_if(common, [&](Index member) { return !line->contains(member); });
    return common;
  }

  Index size() const {
    if (has_lists()) return indices().size();
    return packed_.empty() ? universe_ : intersect(packed_, words_for(universe_), nullptr);
  }

 private:
  Index universe_;
  std::vector<const Word*> packed_;
  std::vector<Row> lists_;  // The shortest first.
};

Meet meet_of_columns(const Context& context, std::span<const Index> attributes) {
  return {context.object_count(), attributes,
          [&](Index attribute) { return context.column(attribute); }};
}

// At most so many of its members.
Indices first_members(const BitSet& set, std::size_t most) {
  Indices members;
  for (std::size_t w = 0; w < set.words().size() && members.size() < most; ++w) {
    for (Word word = set.words()[w]; word != 0 && members.size() < most; word &= word - 1)
      members.push_back(64 * w + std::countr_zero(word));
  }
  return members;
}

}  // namespace

Indices Context::extent_of(std::span<const Index> attributes) const {
  return meet_of_columns(*this, attributes).indices();
}

Index Context::support_of(std::span<const Index> attributes) const {
  return attributes.size() == 1 ? supports()[attributes.front()]
                                : meet_of_columns(*this, attributes).size();
}

Indices Context::intent_of(std::span<const Index> objects) const {
  return Meet(attribute_count(), objects, [&](Index object) { return rows().row(object); })
      .indices();
}

// A few objects rule out most attributes, and each of the others is tested against the whole
// extent.
Indices Context::closure_of(std::span<const Index> attributes) const {
  constexpr std::size_t kFewObjects = 24;
  const Meet meet = meet_of_columns(*this, attributes);
  if (meet.has_lists()) return intent_of(meet.indices());
  const BitSet extent = meet.bits();
  const Indices some = first_members(extent, kFewObjects);
  Indices closure = intent_of(some);
  if (some.size() < kFewObjects) return closure;
  const BitSet given(attribute_count(), attributes);
  std::erase_if(closure, [&](Index attribute) {
    if (given.contains(attribute)) return false;
    const Row holders = column(attribute);
    if (holders.is_packed()) return !Row(extent.words()).is_subset_of(holders);
    return std::cmp_not_equal(
        std::ranges::count_if(holders.list(),
                              [&](Index object) { return extent.contains(object); }),
        extent.count());
  });
  return closure;
}

}  // namespace closura
