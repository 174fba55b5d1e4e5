#include "closura/context/conversion.hpp"

#include <fmt/format.h>

#include "closura/context/reduction.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"

namespace closura {
namespace {

std::string removal_note(Index objects, Index attributes) {
  return fmt::format("removed {} and {}", counted(objects, "object"),
                     counted(attributes, "attribute"));
}

SetValuedContext without_equal_rows(const SetValuedContext& table) {
  return table.select_objects(find_distinct_rows(table.choices().rows()).first);
}

}  // namespace

Context converted(const Table& table, const Conversion& conversion, Notes& notes,
                  const RunControl& control) {
  Context context = table.context();
  if (table.has_unknown_cells())
    notes.emplace_back("unknown cells give no cross, and the result cannot tell them from \"no\"");
  if (conversion.complement)
    context = {context.objects(), context.attributes(), table.lacking(control)};
  if (conversion.transpose) context = context.transposed();
  if (!conversion.clarify && !conversion.reduce) return context;
  const Context smaller = conversion.reduce ? reduced(context, control) : clarified(context);
  notes.push_back(removal_note(context.object_count() - smaller.object_count(),
                               context.attribute_count() - smaller.attribute_count()));
  return smaller;
}

SetValuedContext converted(SetValuedContext table, const Conversion& conversion, Notes& notes) {
  if (conversion.reduce) {
    throw InputError(
        "reducing drops single values of a column, so the result is no set-valued table. Use "
        "--clarify, or write crosses with --to cxt or --value");
  }
  if (conversion.complement) table = table.complemented();
  if (conversion.transpose) table = table.transposed();
  if (!conversion.clarify) return table;
  SetValuedContext smaller =
      without_equal_rows(without_equal_rows(table).transposed()).transposed();
  notes.push_back(removal_note(table.objects().size() - smaller.objects().size(),
                               table.attributes().size() - smaller.attributes().size()));
  return smaller;
}

}  // namespace closura
