#include "closura/context/names.hpp"

namespace closura {

Names::Names(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) push_back(name);
}

Names::Names(std::span<const std::string> names) {
  for (const std::string& name : names) push_back(name);
}

Names Names::numbered(Index count) {
  Names names;
  names.size_ = count;
  return names;
}

std::string_view Names::stored(Index index) const {
  const std::size_t start = index == 0 ? 0 : ends_[index - 1];
  return std::string_view(text_).substr(start, ends_[index] - start);
}

std::string Names::operator[](Index index) const {
  return is_numbered() ? std::to_string(index + 1) : std::string(stored(index));
}

std::vector<std::string> Names::at(std::span<const Index> indices) const {
  std::vector<std::string> names;
  names.reserve(indices.size());
  for (const Index index : indices) names.push_back((*this)[index]);
  return names;
}

std::vector<std::string> Names::all() const {
  std::vector<std::string> names(size_);
  for (Index index = 0; index < size_; ++index) names[index] = (*this)[index];
  return names;
}

std::optional<Index> Names::find(std::string_view name) const {
  for (Index index = 0; index < size_; ++index) {
    if (is_numbered() ? (*this)[index] == name : stored(index) == name) return index;
  }
  return std::nullopt;
}

void Names::push_back(std::string_view name) {
  if (is_numbered()) *this = Names(all());
  text_ += name;
  ends_.push_back(text_.size());
  ++size_;
}

bool Names::operator==(const Names& other) const {
  if (size_ != other.size_) return false;
  return is_numbered() == other.is_numbered() ? ends_ == other.ends_ && text_ == other.text_
                                              : all() == other.all();
}

Names Names::select(std::span<const Index> indices) const {
  Names names;
  for (const Index index : indices) names.push_back((*this)[index]);
  return names;
}

}  // namespace closura
