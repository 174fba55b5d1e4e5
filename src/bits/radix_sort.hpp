#pragma once

#include <algorithm>

#include "closura/bits/words.hpp"
#include "closura/run/parallel.hpp"
#include "run/task_pool.hpp"

namespace closura {

struct Keyed {
  Word key;
  std::size_t item;
};

// Partitions by the highest bit in which keys differ, which needs no branch for each entry. Gives
// the size of the first part, or 0 if all keys are equal.
inline std::size_t split_by_key(std::span<Keyed> entries) {
  Word differing = 0;
  for (const Keyed& entry : entries) differing |= entry.key ^ entries.front().key;
  if (differing == 0) return 0;
  const Word highest = std::bit_floor(differing);
  std::size_t split = 0;
  for (Keyed& entry : entries) {
    const bool goes_first = (entry.key & highest) == 0;
    std::swap(entry, entries[split]);
    split += goes_first;
  }
  return split;
}

// Sorts by key, and the items of equal keys by `precedes`.
template <class Precedes>
void radix_sort(std::span<Keyed> entries, Precedes precedes) {
  constexpr std::size_t kFewEntries = 6;
  const std::size_t split = entries.size() <= kFewEntries ? 0 : split_by_key(entries);
  if (split == 0) {
    return std::sort(entries.begin(), entries.end(), [&](Keyed left, Keyed right) {
      return left.key != right.key ? left.key < right.key : precedes(left.item, right.item);
    });
  }
  radix_sort(entries.first(split), precedes);
  radix_sort(entries.subspan(split), precedes);
}

// The same on all threads.
template <class Precedes>
void radix_sort(std::span<Keyed> entries, Precedes precedes, const RunControl& control) {
  constexpr std::size_t kWorthSharing = 1 << 14;
  if (entries.size() < kWorthSharing) return radix_sort(entries, precedes);
  TaskPool<std::span<Keyed>> pool;
  pool.push(entries);
  const auto sort_or_split = [&](std::span<Keyed> part) {
    control.check();
    const std::size_t split = part.size() < kWorthSharing ? 0 : split_by_key(part);
    if (split == 0) return radix_sort(part, precedes);
    pool.push(part.first(split));
    pool.push(part.subspan(split));
  };
  parallel_for(control, control.thread_count(), [&](std::size_t, unsigned) {
    while (pool.run_one(sort_or_split)) {
    }
  });
}

}  // namespace closura
