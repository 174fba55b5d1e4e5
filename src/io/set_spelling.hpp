#pragma once

#include "closura/io/set_names.hpp"
#include "io/bulk_text.hpp"
#include "io/spelled_names.hpp"
#include "io/spelled_runs.hpp"

namespace closura {

// Writes the derived sets of one side of a view in one style, in the user's terms.
class SetSpelling {
 public:
  SetSpelling(const Side& side, SetStyle style);

  bool reads_empty(std::span<const Index> set) const {
    return set.size() == (is_complemented_ ? size_ : 0);
  }
  // At least the room that write() needs.
  std::size_t bound(std::span<const Index> set) const {
    return frame_size_ + (is_complemented_ ? runs_.bound() : names_.bound(set));
  }
  char* write(char* next, std::span<const Index> set) const;

  // The two halves of a CSV cell.
  char* open_cell(char* next, std::span<const Index> set) const;
  char* write_list(char* next, std::span<const Index> set) const {
    return write_list(next, set, 0, size_);
  }

 private:
  char* write_members(char* next, std::span<const Index> set, Index first, Index last) const;
  char* write_list(char* next, std::span<const Index> set, Index first, Index last) const;
  char* write_groups(char* next, std::span<const Index> set) const;

  SetStyle style_;
  bool is_json_;
  bool is_complemented_;
  Index size_;
  std::string_view separator_;
  SpelledNames names_;
  SpelledRuns runs_;  // In their place, for a complemented side.
  std::vector<bool> starts_formula_;
  std::vector<std::string> group_starts_;
  std::size_t frame_size_ = 4 + SpelledNames::kOverrun;
};

}  // namespace closura
