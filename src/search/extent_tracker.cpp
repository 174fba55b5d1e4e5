#include "search/extent_tracker.hpp"

#include <numeric>
#include <utility>

namespace closura::engine {

void ExtentTracker::push_everything() {
  const BitSet everything = BitSet::full(context_.object_count());
  words_.assign(everything.words().begin(), everything.words().end());
  places_.resize(words_.size());
  std::iota(places_.begin(), places_.end(), 0);
  levels_.push_back({0, context_.object_count(), 0, words_.size()});
}

void ExtentTracker::follow(std::span<const Index> intent, Index support) {
  if (levels_.empty()) push_everything();
  std::size_t known = 0;
  while (known < intent.size() && known + 1 < levels_.size() &&
         levels_[known + 1].attribute == intent[known])
    ++known;
  levels_.resize(known + 1);
  for (; known < intent.size() && levels_.back().support > support; ++known) narrow(intent[known]);
}

void ExtentTracker::narrow(Index attribute) {
  const Level parent = levels_.back();
  if (const std::size_t room = 2 * parent.end - parent.begin + 1; words_.size() < room) {
    words_.resize(2 * room);
    places_.resize(2 * room);
  }
  Word* const words = words_.data();
  Index* const places = places_.data();
  std::size_t end = parent.end;
  Index support = 0;
  const auto keep = [&](Index place, Word word) {
    words[end] = word;
    places[end] = place;
    end += word != 0;
    support += std::popcount(word);
  };

  const Row column = context_.column(attribute);
  if (column.is_packed()) {
    const Word* const column_words = column.words().data();
    for (std::size_t i = parent.begin; i < parent.end; ++i)
      keep(places[i], words[i] & column_words[places[i]]);
  } else if (column.size() < parent.support) {
    const Index* found = places + parent.begin;
    const Index* const last = places + parent.end;
    for (auto object = column.list().begin(); object != column.list().end();) {
      const Index place = *object / 64;
      Word word = 0;
      for (; object != column.list().end() && *object / 64 == place; ++object) word |= bit(*object);
      found = std::lower_bound(found, last, place);
      if (found != last && *found == place) keep(place, word & words[found - places]);
    }
  } else {
    for (std::size_t i = parent.begin; i < parent.end; ++i) {
      Word word = 0;
      for_each_bit(words[i], [&](Index low) {
        word |= Word{context_.has(64 * places[i] + low, attribute)} << low;
      });
      keep(places[i], word);
    }
  }
  // An unchanged extent is not stored again, or a long closure would fill the memory.
  levels_.push_back(support == parent.support ? Level{attribute, support, parent.begin, parent.end}
                                              : Level{attribute, support, parent.end, end});
}

std::span<const Index> ExtentTracker::objects() {
  const Level& level = levels_.back();
  objects_.resize(context_.object_count() + 2);
  Index* end = objects_.data();
  for (std::size_t i = level.begin; i < level.end; ++i) {
    Word word = words_[i];
    const Index first = 64 * places_[i];
    // Two at a time, wanted or not, since most words have so few and a loop's end is hard to
    // predict.
    Index* next = std::exchange(end, end + std::popcount(word));
    do {
      for (int k = 0; k < 2; ++k, word &= word - 1) *next++ = first + std::countr_zero(word);
    } while (word != 0);
  }
  return {objects_.data(), level.support};
}

std::span<const Word> ExtentTracker::bits() {
  const Level& level = levels_.back();
  bits_.resize(words_for(context_.object_count()));
  for (const Index place : places_in_bits_) bits_[place] = 0;
  places_in_bits_.assign(places_.data() + level.begin, places_.data() + level.end);
  for (std::size_t i = level.begin; i < level.end; ++i) bits_[places_[i]] = words_[i];
  return bits_;
}

}  // namespace closura::engine
