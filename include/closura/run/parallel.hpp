#pragma once

#include <algorithm>

#include "closura/run/run_control.hpp"

namespace closura {

// Runs body(item, worker) for each item below `count`, handing the items out in order. `worker` is
// below control.thread_count(), and no two calls with one worker overlap, so it can index scratch
// space. The control is checked before each item, and the first exception is rethrown.
void parallel_for(const RunControl& control, std::size_t count,
                  const std::function<void(std::size_t item, unsigned worker)>& body);

// A range for light work on each number, so that a short job stays on one thread.
inline constexpr std::size_t kLongRange = 1 << 15;

// The same for body(begin, end, worker), over ranges of this length that make up the numbers below
// `count`.
template <class Body>
void parallel_ranges(const RunControl& control, std::size_t count, std::size_t length, Body body) {
  parallel_for(control, (count + length - 1) / length, [&](std::size_t item, unsigned worker) {
    body(item * length, std::min(count, (item + 1) * length), worker);
  });
}

}  // namespace closura
