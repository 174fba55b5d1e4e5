// Text that is made in bulk.
#pragma once

#include <algorithm>
#include <cstring>

#include "closura/bits/buffer.hpp"
#include "closura/io/output.hpp"
#include "closura/run/parallel.hpp"

namespace closura {

[[gnu::always_inline]] inline char* put_text(char* next, std::string_view text) {
  std::memcpy(next, text.data(), text.size());
  return next + text.size();
}

// `write` gets room for `bound` bytes, and returns the end of what it wrote.
template <class Write>
void append_within(Buffer<char>& text, std::size_t bound, Write write) {
  const std::size_t start = text.size();
  text.resize(start + bound);
  text.resize(write(text.data() + start) - text.data());
}

inline void append_text(Buffer<char>& text, std::string_view more) {
  if (!more.empty())
    append_within(text, more.size(), [&](char* next) { return put_text(next, more); });
}

// Calls spell(item, text) for each item on all threads, and writes their texts in order.
template <class Spell>
void spell_in_order(std::size_t count, Output& output, const RunControl& control, Spell spell) {
  constexpr std::size_t kPartBytes = 128 << 10;
  constexpr std::size_t kLeastForThreads = 2000;
  std::vector<Buffer<char>> parts(count < kLeastForThreads ? 1 : 4 * control.thread_count());
  // Items vary from a few bytes to megabytes, so the number in a part follows their size.
  for (std::size_t first = 0, per_part = 1; first < count;) {
    parallel_for(control, parts.size(), [&](std::size_t part, unsigned) {
      Buffer<char> text = std::move(parts[part]);  // Neighbours in `parts` share a cache line.
      text.clear();
      const std::size_t begin = first + part * per_part;
      for (std::size_t item = begin; item < std::min(count, begin + per_part); ++item)
        spell(item, text);
      parts[part] = std::move(text);
    });
    first += parts.size() * per_part;
    std::size_t bytes = 1;
    for (const Buffer<char>& text : parts) {
      output.write({text.data(), text.size()});
      bytes += text.size();
    }
    per_part =
        std::clamp<std::size_t>(per_part * parts.size() * kPartBytes / bytes, 1, 2 * per_part);
  }
}

}  // namespace closura
