#include "closura/io/set_names.hpp"

#include "io/set_spelling.hpp"

namespace closura {

SetNames::SetNames(Side side) : side_(std::move(side)) {}
SetNames::~SetNames() = default;

std::shared_ptr<const SetNames> SetNames::of(Side side) {
  return std::shared_ptr<SetNames>(new SetNames(std::move(side)));
}

std::shared_ptr<const SetNames> SetNames::of(Names names) {
  return of(Side{std::make_shared<const Names>(std::move(names))});
}

const SetSpelling& SetNames::spelling(SetStyle style) const {
  Spelled& spelled = spelled_[static_cast<int>(style)];
  std::call_once(spelled.is_made,
                 [&] { spelled.spelling = std::make_unique<SetSpelling>(side_, style); });
  return *spelled.spelling;
}

void SetNames::append(Buffer<char>& text, std::span<const Index> members, SetStyle style) const {
  const SetSpelling& sets = spelling(style);
  append_within(text, sets.bound(members), [&](char* next) { return sets.write(next, members); });
}

std::string SetNames::spell(std::span<const Index> members, SetStyle style) const {
  Buffer<char> text;
  append(text, members, style);
  return {text.begin(), text.end()};
}

}  // namespace closura
