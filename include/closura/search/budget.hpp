// Whether a search is small enough. Work is counted and never timed, so that every machine and
// thread count decides alike.
#pragma once

#include <optional>

#include "closura/search/view_search.hpp"

namespace closura {

// The sum of the costs of the concepts with this support, or nothing as soon as that passes the
// budget.
std::optional<std::uint64_t> cost_within(std::uint64_t budget, const View& view, Index min_support,
                                         const std::function<std::uint64_t(Index support)>& cost,
                                         const RunControl& control = {});

// With its extent, in about nanoseconds.
inline std::uint64_t cost_of_finding_a_concept(const Context& context) {
  return 50 + context.attribute_count() + words_for(context.object_count());
}

}  // namespace closura
