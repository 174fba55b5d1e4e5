#include "closura/context/name_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "closura/context/text.hpp"
#include "closura/error.hpp"

namespace closura {
namespace {

std::vector<std::string_view> comma_pieces(std::string_view list) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0, end = 0; end != list.size(); start = end + 1) {
    end = std::min(list.find(',', start), list.size());
    pieces.push_back(list.substr(start, end - start));
  }
  return pieces;
}

}  // namespace

std::vector<std::string> split_names(std::string_view list) {
  std::vector<std::string> names;
  for (const std::string_view piece : comma_pieces(list)) names.push_back(normalized(piece));
  return names;
}

Indices objects_named(const Names& objects, std::span<const std::string> names) {
  std::map<std::string, Indices> bearers;
  for (const std::string& name : names) bearers[normalized(name)];
  for (Index g = 0; g < objects.size(); ++g) {
    if (const auto wanted = bearers.find(objects[g]); wanted != bearers.end())
      wanted->second.push_back(g);
  }
  Indices group;
  for (const auto& [name, rows] : bearers) {
    if (rows.empty()) {
      throw InputError(fmt::format(
          "no object is named '{}'. {}", name,
          objects.size() == 0
              ? "The table has none"
              : fmt::format("The first is '{}' and the last '{}'; --id chooses the column of names",
                            objects[0], objects[objects.size() - 1])));
    }
    if (rows.size() > 1) {
      throw InputError(fmt::format(
          "rows {} and {} are both named '{}'. Rename one, or number the rows with --id none",
          rows[0] + 1, rows[1] + 1, name));
    }
    group.push_back(rows.front());
  }
  std::ranges::sort(group);
  return group;
}

Indices objects_listed(const Names& objects, std::span<const std::string> lists) {
  std::vector<std::string> with_commas;
  std::size_t most_commas = 0;
  for (Index g = 0; g < objects.size() && !objects.is_numbered(); ++g) {
    const std::size_t commas = std::ranges::count(objects[g], ',');
    if (commas > 0) with_commas.push_back(objects[g]);
    most_commas = std::max(most_commas, commas);
  }
  std::ranges::sort(with_commas);

  std::vector<std::string> names;
  for (const std::string& list : lists) {
    const std::vector<std::string_view> pieces = comma_pieces(list);
    const auto joined = [&](std::size_t first, std::size_t last) {
      return normalized(std::string_view{pieces[first].begin(), pieces[last].end()});
    };
    // The longest run of pieces that is a name wins.
    for (std::size_t first = 0, last = 0; first < pieces.size(); first = last + 1) {
      last = std::min(first + most_commas, pieces.size() - 1);
      while (last > first && !std::ranges::binary_search(with_commas, joined(first, last))) --last;
      names.push_back(joined(first, last));
    }
  }
  return objects_named(objects, names);
}

}  // namespace closura
