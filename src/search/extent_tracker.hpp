#pragma once

#include "closura/context/context.hpp"

namespace closura::engine {

// Finds the objects of intents that mostly start like the one before, by keeping the extent of
// each prefix. The kernels cannot tell, since they merge rows.
class ExtentTracker {
 public:
  explicit ExtentTracker(const Context& context) : context_(context) {}

  // `support` is the size of the extent, which spares the attributes that narrow it no further.
  void follow(std::span<const Index> intent, Index support);

  std::span<const Index> objects();
  std::span<const Word> bits();

 private:
  // An extent as its non-zero words, in a range of the two stacks.
  struct Level {
    Index attribute;
    Index support;
    std::size_t begin;
    std::size_t end;
  };

  void push_everything();

  void narrow(Index attribute);

  const Context& context_;

  std::vector<Level> levels_;
  Buffer<Word> words_;
  Buffer<Index> places_;
  Buffer<Index> objects_;
  std::vector<Word> bits_;
  Indices places_in_bits_;
};

}  // namespace closura::engine
