// A line for each cross: an object and an attribute.
#include <fmt/format.h>

#include <numeric>

#include "closura/context/dictionary.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/io/escape.hpp"
#include "io/table_formats.hpp"

namespace closura {

bool is_header_of_pairs(std::string_view first, std::string_view second) {
  const auto is_one_of = [](std::string_view name, std::initializer_list<std::string_view> words) {
    if (name.ends_with('s') || name.ends_with('S')) name.remove_suffix(1);
    return std::ranges::count(words, lower_case(name)) != 0;
  };
  return is_one_of(first,
                   {"object", "obj", "name", "id", "user", "transaction", "source", "entity"}) &&
         is_one_of(second, {"attribute", "attr", "item", "feature", "property", "propertie", "tag",
                            "target"});
}

Context context_of_crosses(Names objects, Names attributes, std::span<const Cross> crosses) {
  Buffer<std::size_t> starts(std::size_t{objects.size()} + 1, 0);
  for (const Cross& cross : crosses) ++starts[cross.first];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<Index> cells(crosses.size());
  for (auto cross = crosses.rbegin(); cross != crosses.rend(); ++cross)
    cells[--starts[cross->first]] = cross->second;
  BinaryMatrix::Builder rows(attributes.size());
  for (Index object = 0; object < objects.size(); ++object) {
    Index* const first = cells.data() + starts[object];
    Index* const last = cells.data() + starts[object + 1];
    std::sort(first, last);
    rows.add_row(std::span<const Index>(first, std::unique(first, last)));
  }
  return {std::move(objects), std::move(attributes), std::move(rows).finish()};
}

Context read_pairs(const Source& source, Notes& notes, const RunControl& control) {
  Dictionary objects;
  Dictionary attributes;
  std::vector<Cross> crosses;
  Pacer pacer(control);
  std::array<std::string, 2> storage;
  bool is_first = true;
  for (CsvRecords records = CsvRecords::open(source, ' '); records.next(); is_first = false) {
    const std::span<const std::string_view> fields = records.fields();
    pacer.tick(10);
    if (fields.size() < 2 || !std::ranges::all_of(fields.subspan(2), is_blank_field)) {
      source.fail(records.line(),
                  fmt::format("the line has {}, but a pair is an object and an attribute; correct "
                              "it, remove it if it is a title, or read a table with --from csv",
                              counted(fields.size(), "cell")));
    }
    const std::string_view object = field_text(fields[0], storage[0]);
    const std::string_view attribute = field_text(fields[1], storage[1]);
    if (is_first && is_header_of_pairs(object, attribute)) continue;
    // A line with one name declares an object with no attributes, or the reverse.
    const Index row = object.empty() ? kUnknown : objects.add(object);
    const Index column = attribute.empty() ? kUnknown : attributes.add(attribute);
    if (row != kUnknown && column != kUnknown) crosses.emplace_back(row, column);
  }
  const auto shares_a_name = [](const Cross& cross) {
    return cross.first == 0 || cross.second == 0;
  };
  if (crosses.size() > 1 && std::ranges::count_if(crosses, shares_a_name) == 1) {
    notes.push_back(fmt::format("{}: {} and {} are read as a pair; if they are a header, remove it",
                                source.name(), in_quotes(objects[0]), in_quotes(attributes[0])));
  }
  return context_of_crosses(objects.names(), attributes.names(), crosses);
}

void write_pairs(ContextWriting& to) {
  const Context& context = to.context;
  const std::vector<std::string> attributes = to.spelled(context.attributes(), csv_field);
  BitSet seen(context.attribute_count());
  Index last_new = 0;
  bool is_reordered = false;
  bool has_empty_row = false;
  bool is_first = true;
  std::string lines;
  for (Index object = 0; object < context.object_count(); ++object) {
    const std::string name = csv_field(context.objects()[object]);
    lines.clear();
    context.rows().row(object).for_each([&](Index attribute) {
      if (std::exchange(is_first, false) && is_header_of_pairs(name, attributes[attribute]))
        lines = "object,attribute\n";
      (((lines += name) += ',') += attributes[attribute]) += '\n';
      if (seen.contains(attribute)) return;
      seen.insert(attribute);
      is_reordered |= attribute < std::exchange(last_new, attribute);
    });
    has_empty_row |= lines.empty();
    to.write(lines);
  }
  if (is_first) to.write("object,attribute\n");
  to.lose_if(has_empty_row, "objects with no attributes");
  to.lose_if(to.has_empty_column(), "attributes that no object has");
  to.lose_if(is_reordered, "the order of the attributes");
  to.lose_if(has_repeats(context.objects()) || has_repeats(context.attributes()),
             "two of one name apart");
  lose_what_csv_loses(to);
}

}  // namespace closura
