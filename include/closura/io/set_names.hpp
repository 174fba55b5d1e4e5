// Sets of objects or attributes, written by name at the speed of copying.
#pragma once

#include <array>
#include <mutex>

#include "closura/bits/buffer.hpp"
#include "closura/context/view.hpp"

namespace closura {

// Such as `a, b`; `["a","b"]`; `"a; b"`; `a b `; and the JSON escaped for XML. A set with parts
// reads `has: a; lacks: b` in text and CSV, and is an object in JSON.
enum class SetStyle { text, json, csv, fimi, json_in_xml };

class SetNames;
class SetSpelling;

// A set as a field of a record.
struct NameSet {
  const SetNames* names = nullptr;
  Indices members;  // Derived indices of their side, ascending.
};

// The names of one side of a view. Each is escaped once for each style that is used, and threads
// can share that.
class SetNames : public std::enable_shared_from_this<SetNames> {
 public:
  static std::shared_ptr<const SetNames> of(Side side);
  static std::shared_ptr<const SetNames> of(Names names);
  ~SetNames();

  const Side& side() const { return side_; }
  NameSet set(std::span<const Index> members) const {
    return {this, {members.begin(), members.end()}};
  }
  void append(Buffer<char>& text, std::span<const Index> members, SetStyle style) const;
  std::string spell(std::span<const Index> members, SetStyle style) const;
  const SetSpelling& spelling(SetStyle style) const;

 private:
  struct Spelled {
    std::once_flag is_made;
    std::unique_ptr<const SetSpelling> spelling;
  };

  explicit SetNames(Side side);

  Side side_;
  mutable std::array<Spelled, static_cast<int>(SetStyle::json_in_xml) + 1> spelled_;
};

}  // namespace closura
