#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "closura/bits/words.hpp"

namespace closura {

// The names of objects or attributes, in UTF-8. They need not be distinct.
class Names {
 public:
  Names() = default;
  Names(std::initializer_list<std::string_view> names);
  explicit Names(std::span<const std::string> names);

  // "1", "2", ..., which take no memory.
  static Names numbered(Index count);

  Index size() const { return size_; }
  bool is_numbered() const { return ends_.size() != size_; }
  std::string operator[](Index index) const;
  std::string_view stored(Index index) const;  // Without a copy, unless they are numbered.
  std::vector<std::string> at(std::span<const Index> indices) const;
  std::vector<std::string> all() const;

  // The first with this name, by a linear search.
  std::optional<Index> find(std::string_view name) const;

  void push_back(std::string_view name);
  Names select(std::span<const Index> indices) const;

  bool operator==(const Names& other) const;

 private:
  Index size_ = 0;
  std::string text_;
  std::vector<std::size_t> ends_;
};

}  // namespace closura
