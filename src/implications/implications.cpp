#include "closura/implications/implications.hpp"

#include "bits/radix_sort.hpp"
#include "closura/run/parallel.hpp"
#include "lattice/attribute_stack.hpp"

namespace closura {

Indices Implications::conclusion(std::size_t i) const {
  if (!implies_all(i)) return {listed(i).begin(), listed(i).end()};
  BitSet excluded(attribute_count_, premise(i));
  for (const Index attribute : listed(i)) excluded.insert(attribute);
  return excluded.complement().indices();
}

Implication Implications::operator[](std::size_t i) const {
  return {Indices(premise(i).begin(), premise(i).end()), conclusion(i), support(i)};
}

std::vector<Implication> Implications::all() const {
  std::vector<Implication> list;
  list.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) list.push_back((*this)[i]);
  return list;
}

BitSet Implications::checked_set(std::span<const Index> attributes) const {
  require_below(attributes, attribute_count_, "attribute");
  return {attribute_count_, attributes};
}

void Implications::push_back(const Implication& implication) {
  const BitSet given = checked_set(implication.premise);
  const BitSet gained = checked_set(implication.conclusion) - given;
  if (implication.support == 0 && given.count() + gained.count() == attribute_count_) {
    return add_impossible(given.indices());
  }
  add(given.indices(), gained.indices(), implication.support);
}

void Implications::add(std::span<const Index> premise, std::span<const Index> conclusion,
                       Index support) {
  entries_.push_back({attributes_.size(), static_cast<Index>(premise.size()),
                      static_cast<Index>(conclusion.size()), support, false});
  attributes_.resize(attributes_.size() + premise.size() + conclusion.size());
  std::ranges::copy(conclusion,
                    std::ranges::copy(premise, attributes_.data() + entries_.back().start).out);
}

void Implications::add_impossible(std::span<const Index> premise,
                                  std::span<const Index> exceptions) {
  add(premise, exceptions, 0);
  entries_.back().implies_all = true;
}

void Implications::append(const Implications& others) {
  const std::size_t offset = attributes_.size();
  attributes_.insert(attributes_.end(), others.attributes_.begin(), others.attributes_.end());
  const auto added =
      entries_.insert(entries_.end(), others.entries_.begin(), others.entries_.end());
  for (Entry& entry : std::span(added, entries_.end())) entry.start += offset;
}

void Implications::renumber(std::span<const Index> numbers, Index attribute_count,
                            const RunControl& control) {
  attribute_count_ = attribute_count;
  parallel_ranges(control, size(), kLongRange, [&](std::size_t begin, std::size_t end, unsigned) {
    AttributeStack set(attribute_count);
    Pacer pacer(control);
    const auto renumber_list = [&](std::span<Index> list) {
      for (const Index attribute : list) set.push(numbers[attribute]);
      set.write_ascending(list.data());
      set.truncate(0);
    };
    for (const Entry& entry : std::span(entries_).subspan(begin, end - begin)) {
      pacer.tick(entry.premise_size + entry.listed_size);
      Index* const first = attributes_.data() + entry.start;
      renumber_list({first, entry.premise_size});
      renumber_list({first + entry.premise_size, entry.listed_size});
    }
  });
}

void Implications::sort(const RunControl& control) {
  control.check_room_for(size() * (sizeof(Keyed) + sizeof(Entry)));
  // The key holds the support, the size of the premise, and as much of the premise as fits.
  Index most = 0;
  for (const Entry& entry : entries_) most = std::max(most, entry.support);
  const int support_bits = std::bit_width(most);
  const int width = std::bit_width(attribute_count_ | 1);
  const Index places = (64 - support_bits) / width - 1;
  Buffer<Keyed> order(size());
  parallel_ranges(control, size(), kLongRange, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t i = begin; i < end; ++i) {
      const auto attributes = premise(i);
      Word key = Word{most - support(i)} << width | attributes.size();
      for (Index place = 0; place < places; ++place) {
        key = key << width | (place < attributes.size() ? attributes[place] : 0);
      }
      order[i] = {key, i};
    }
  });
  const auto precedes = [&](std::size_t left, std::size_t right) {
    return std::ranges::lexicographical_compare(premise(left), premise(right));
  };
  radix_sort(order, precedes, control);
  Buffer<Entry> sorted(size());
  parallel_ranges(control, size(), kLongRange, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t i = begin; i < end; ++i) sorted[i] = entries_[order[i].item];
  });
  entries_ = std::move(sorted);
}

bool Implications::is_broken(std::size_t i, const BitSet& attributes) const {
  const auto has = [&](Index attribute) { return attributes.contains(attribute); };
  return std::ranges::all_of(premise(i), has) &&
         !(implies_all(i) ? std::ranges::all_of(conclusion(i), has)
                          : std::ranges::all_of(listed(i), has));
}

Indices Implications::closure_of(std::span<const Index> attributes) const {
  BitSet closure = checked_set(attributes);
  // Goes round the list until a whole turn has added nothing.
  for (std::size_t i = 0, idle = 0; idle < size(); i = i + 1 == size() ? 0 : i + 1, ++idle) {
    if (!is_broken(i, closure)) continue;
    for (const Index attribute : conclusion(i)) closure.insert(attribute);
    if (closure.count() == attribute_count_) break;
    idle = 0;
  }
  return closure.indices();
}

bool Implications::entails(std::span<const Index> premise,
                           std::span<const Index> conclusion) const {
  return checked_set(conclusion).is_subset_of(BitSet(attribute_count_, closure_of(premise)));
}

std::vector<std::size_t> Implications::broken_by(std::span<const Index> attributes) const {
  const BitSet set = checked_set(attributes);
  std::vector<std::size_t> broken;
  for (std::size_t i = 0; i < size(); ++i) {
    if (is_broken(i, set)) broken.push_back(i);
  }
  return broken;
}

}  // namespace closura
