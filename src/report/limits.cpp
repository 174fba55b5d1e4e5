#include "report/limits.hpp"

#include <mutex>
#include <numeric>
#include <queue>

#include "closura/bits/random.hpp"
#include "closura/context/wording.hpp"
#include "closura/search/concepts.hpp"
#include "report/html.hpp"

namespace closura {
namespace {

// Raises a minimum support past the concepts that do not fit.
struct SupportBar {
  SupportBar(Index room, Index start) : capacity(room), least(start) {}

  void offer(Index support) {
    const std::scoped_lock lock(mutex);
    if (support < least) return;
    highest.push(support);
    if (highest.size() <= capacity) return;
    least = highest.top() + 1;
    while (!highest.empty() && highest.top() < least) highest.pop();
  }

  const Index capacity;
  std::atomic<Index> least;
  std::priority_queue<Index, Indices, std::greater<>> highest;
  std::mutex mutex;
};

struct SupportBarRaiser final : ConceptVisitor {
  explicit SupportBarRaiser(SupportBar& shared) : bar(shared) {}

  Next visit(FoundConcept& found) override {
    if (found.support() >= bar.least) bar.offer(found.support());
    return Next::go_on;
  }

  SupportBar& bar;
};

// Ascending. Rows at even steps could fall in with a pattern of the file.
Indices random_rows(Index total, Index count, std::uint64_t seed) {
  Random random(seed);
  Indices rows;
  for (Index row = 0; rows.size() < count; ++row) {
    if (random.below(total - row) < count - rows.size()) rows.push_back(row);
  }
  return rows;
}

Cells cells_at(const Column& column, const Indices& rows) {
  const Codes& codes = column.codes();
  std::vector<Code> seen(column.value_count(), kUnknown);
  std::vector<std::string> texts;
  std::vector<Code> chosen;
  chosen.reserve(rows.size());
  for (const Index row : rows) {
    const Code code = codes[row];
    if (code != kUnknown && seen[code] == kUnknown) {
      seen[code] = texts.size();
      texts.push_back(column.values()[code]);
    }
    chosen.push_back(code == kUnknown ? kUnknown : seen[code]);
  }
  return Cells::from_codes(column.name(), texts, chosen);
}

Table select_cells(const Table& table, const Indices& rows, const Indices& columns,
                   const RunControl& control) {
  Sheet sheet{.objects = table.objects().select(rows)};
  TableOptions options{.schema = Schema()};
  for (const Index index : columns) {
    control.check();
    const Column column = table.column(index);
    sheet.columns.push_back(cells_at(column, rows));
    options.schema->columns.push_back({column.name(), column.scale()});
  }
  if (table.target()) {
    sheet.columns.push_back(cells_at(*table.target(), rows));
    options.target = table.target()->name();
  }
  Notes unused;
  return Table::from_sheet(sheet, options, unused, control);
}

}  // namespace

Index support_for_at_most(Index concepts, const Context& context, const RunControl& control) {
  // From a low bar, the search would spend its time on rare concepts before the bar has risen.
  constexpr Index kStep = 6;
  for (Index start = context.object_count();;) {
    start = std::max<Index>(1, start / kStep);
    SupportBar bar(concepts, start);
    search_concepts(
        context, [&] { return std::make_unique<SupportBarRaiser>(bar); },
        {.min_support = start, .rising_support = &bar.least}, control);
    if (bar.least > start || start == 1) return bar.least;
  }
}

Indices commonest_attributes(const Context& context, Index count) {
  Indices attributes = by_falling_count(context.supports());
  attributes.resize(count);
  std::ranges::sort(attributes);
  return attributes;
}

Context sample_of(const Context& context, Index count, std::uint64_t seed) {
  const Indices rows = random_rows(context.object_count(), count, seed);
  return {context.objects().select(rows), context.attributes(), context.rows().select_rows(rows)};
}

Excerpt excerpt_of(const Table& table, Index most_rows, Index most_columns, std::uint64_t seed,
                   const RunControl& control) {
  const Index row_count = std::min(most_rows, table.row_count());
  const Index column_count = std::min(most_columns, table.column_count());
  Excerpt excerpt{table, random_rows(table.row_count(), row_count, seed)};
  std::vector<std::string> cuts;
  if (row_count < table.row_count()) {
    cuts.push_back(fmt::format("{} of the {} rows, drawn at random", grouped(row_count),
                               grouped(table.row_count())));
  }
  if (column_count < table.column_count()) {
    cuts.push_back(fmt::format(fmt::runtime(table.is_plain() ? "the {} fullest of the {} columns"
                                                             : "the first {} of the {} columns"),
                               grouped(column_count), grouped(table.column_count())));
  }
  if (cuts.empty()) return excerpt;
  excerpt.description = fmt::to_string(fmt::join(cuts, ", and "));
  // In a wide table of crosses, most columns are nearly empty.
  const Indices columns = table.is_plain() ? commonest_attributes(table.context(), column_count)
                                           : indices_below(column_count);
  excerpt.table = select_cells(table, excerpt.rows, columns, control);
  return excerpt;
}

}  // namespace closura
