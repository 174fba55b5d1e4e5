// What a writer needs to keep records beyond the call that gave them.
#pragma once

#include <algorithm>

#include "closura/io/records.hpp"

namespace closura::python {

template <class Visit>
void for_each_set(const Record& record, Visit visit) {
  for (const Field& field : record) {
    if (const auto* const set = std::get_if<NameSet>(&field)) visit(*set);
    if (const auto* const sets = std::get_if<std::vector<NameSet>>(&field))
      std::ranges::for_each(*sets, visit);
  }
}

// The few sides that the sets of a result are of.
class KeptSides {
 public:
  // Its number, and whether it is new.
  std::pair<Index, bool> add(const SetNames* names) {
    const Index place =
        std::ranges::find(kept_, names, [](const auto& kept) { return kept.get(); }) -
        kept_.begin();
    if (place < kept_.size()) return {place, false};
    kept_.push_back(names->shared_from_this());
    return {place, true};
  }

  Index size() const { return kept_.size(); }
  const SetNames* at(Index number) const { return kept_.at(number).get(); }

 private:
  std::vector<std::shared_ptr<const SetNames>> kept_;
};

}  // namespace closura::python
