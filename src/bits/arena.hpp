#pragma once

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

#include <algorithm>
#include <utility>

#include "closura/bits/buffer.hpp"

namespace closura {

// Stack-like memory in chunks, released by scope.
class Arena {
 public:
  // Every block is followed by so many spare bytes, which a whole vector may read or clobber.
  static constexpr std::size_t kSlack = 64;

  class Scope {
   public:
    explicit Scope(Arena& arena)
        : arena_(arena), chunks_in_use_(arena.chunks_in_use_), top_(arena.top_), end_(arena.end_) {}
    Scope(const Scope&) = delete;
    ~Scope() {
      arena_.chunks_in_use_ = chunks_in_use_;
      arena_.top_ = top_;
      arena_.end_ = end_;
    }

   private:
    Arena& arena_;
    std::size_t chunks_in_use_;
    char* top_;
    char* end_;
  };

  // Aligned to a cache line, and uninitialised.
  template <class T>
  T* take(std::size_t count) {
    const std::size_t usable = count * sizeof(T) + kSlack;
    const std::size_t bytes = (usable + 63) & ~std::size_t{63};
    if (bytes > static_cast<std::size_t>(end_ - top_)) next_chunk(bytes);
    char* const block = std::exchange(top_, top_ + bytes);
#ifdef __SANITIZE_ADDRESS__
    ASAN_POISON_MEMORY_REGION(block, bytes);
    ASAN_UNPOISON_MEMORY_REGION(block, usable);
#endif
    return static_cast<T*>(__builtin_assume_aligned(block, 64));
  }

  template <class T>
  T* take_zeroed(std::size_t count) {
    T* const block = take<T>(count);
    std::fill_n(block, count, T{});
    return block;
  }

  std::size_t capacity() const { return capacity_; }

 private:
  // Small searches touch little memory, and large ones get huge pages.
  static constexpr std::size_t kChunkSizes[] = {256 << 10, 1 << 20, 8 << 20};

  [[gnu::noinline]] void next_chunk(std::size_t bytes) {
    if (chunks_in_use_ == chunks_.size()) chunks_.emplace_back();
    Buffer<char>& chunk = chunks_[chunks_in_use_];
    if (chunk.size() < bytes) {
      capacity_ -= chunk.size();
      chunk = Buffer<char>();
      chunk.resize(std::max(bytes, kChunkSizes[std::min<std::size_t>(chunks_in_use_, 2)]));
      capacity_ += chunk.size();
    }
    ++chunks_in_use_;
    top_ = chunk.data();
    end_ = top_ + chunk.size();
  }

  std::vector<Buffer<char>> chunks_;
  std::size_t chunks_in_use_ = 0;
  std::size_t capacity_ = 0;
  char* top_ = nullptr;
  char* end_ = nullptr;
};

}  // namespace closura
