#include "closura/io/fimi.hpp"

#include <fmt/format.h>

#include <numeric>
#include <unordered_map>

#include "io/fimi_numbers.hpp"
#include "io/lines.hpp"

namespace closura {
namespace {

constexpr std::string_view kFimiBlanks = " \t\r\n";

// Puts the columns in numeric order, if they all have numbers for names.
void order_numbered_items(std::vector<std::string_view>& items, Buffer<Index>& cells) {
  if (!std::ranges::all_of(items, is_whole_number)) return;
  std::vector<std::tuple<std::size_t, std::string_view, Index>> keys;
  keys.reserve(items.size());
  for (const std::string_view item : items) {
    const std::string_view digits = item.substr(std::min(item.size(), item.find_first_not_of('0')));
    keys.emplace_back(digits.size(), digits, keys.size());
  }
  std::ranges::sort(keys);
  const std::vector<std::string_view> unordered = items;
  Indices place(items.size());
  for (Index i = 0; i < keys.size(); ++i) {
    place[std::get<2>(keys[i])] = i;
    items[i] = unordered[std::get<2>(keys[i])];
  }
  for (Index& cell : cells) cell = place[cell];
}

Context read_fimi_words(const Source& source, std::string_view text, const RunControl& control) {
  std::unordered_map<std::string_view, Index> columns;
  std::vector<std::string_view> items;
  Buffer<std::size_t> starts(1, 0);
  Buffer<Index> cells;
  Pacer pacer(control);
  const auto is_blank = [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; };
  for (Lines lines(text); !lines.at_end(); starts.push_back(cells.size())) {
    const std::string_view line = lines.next();
    for (auto start = line.begin();
         (start = std::find_if_not(start, line.end(), is_blank)) != line.end();) {
      const auto end = std::find_if(start, line.end(), is_blank);
      const auto [entry, is_new] =
          columns.try_emplace({std::exchange(start, end), end}, items.size());
      if (is_new) items.push_back(entry->first);
      cells.push_back(entry->second);
      pacer.tick(20);
    }
    if (std::max(starts.size(), items.size()) > kMaxContextSide) {
      source.fail(lines.number(), fmt::format("a table may have at most {} rows and as many items",
                                              kMaxContextSide));
    }
  }
  order_numbered_items(items, cells);

  Index* kept = cells.data();
  for (std::size_t row = 0, start = 0; row + 1 < starts.size(); ++row) {
    Index* const first = cells.data() + std::exchange(start, starts[row + 1]);
    std::sort(first, cells.data() + start);
    const std::span<const Index> distinct(first, std::unique(first, cells.data() + start));
    for (const Index column : distinct) *kept++ = column;
    starts[row + 1] = kept - cells.data();
  }
  cells.resize(starts.back());
  Names attributes;
  for (const std::string_view item : items) attributes.push_back(item);
  Names objects = Names::numbered(starts.size() - 1);
  return {std::move(objects), std::move(attributes),
          BinaryMatrix::from_lists(items.size(), std::move(starts), std::move(cells))};
}

}  // namespace

Context read_fimi(const Source& source, const RunControl& control) {
  std::string_view text = source.bytes();
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kFimiBlanks)));
  text = text.substr(0, text.find_last_not_of(kFimiBlanks) + 1);
  if (std::optional<Context> context = fimi::read_numbers(text, control)) return *context;
  return read_fimi_words(source, text, control);
}

}  // namespace closura
