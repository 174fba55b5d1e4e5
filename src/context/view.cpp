#include "closura/context/view.hpp"

#include <fmt/format.h>

#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "context/placed_bits.hpp"

namespace closura {
namespace {

const std::vector<std::string> kHasAndLacks{"has", "lacks"};

std::string negated(const std::string& name) { return "not " + name; }

// The negation of each name, after any that are given.
Names with_negations(Names result, const Names& names) {
  std::string text = negated("");
  for (Index i = 0, lead = text.size(); i < names.size(); ++i) {
    text.resize(lead);
    result.push_back(text += names[i]);
  }
  return result;
}

// What each object lacks, starting at the given row and column. What it has fills any room that
// this leaves.
BinaryMatrix lacks_at(Index first_row, Index first_column, const BinaryMatrix& has,
                      const BinaryMatrix* unknown) {
  const Index height = first_row + has.row_count();
  const Index width = first_column + has.column_count();
  const std::size_t row_words = words_for(width);
  Buffer<Word> words(height * row_words, 0);
  BitSet lacks(has.column_count());
  const BitSet all = BitSet::full(has.column_count());
  for (Index g = 0; g < has.row_count(); ++g) {
    const std::span<Word> cells = lacks.words();
    const Row row = has.row(g);
    if (row.is_packed()) {
      for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = row.words()[i];
    } else {
      lacks.clear();
      row.add_to(cells.data());
    }
    if (first_row + first_column != 0) set_bits(words.data() + g * row_words, 0, cells);
    if (unknown != nullptr) unknown->row(g).add_to(cells.data());
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] ^= all.words()[i];
    set_bits(words.data() + (first_row + g) * row_words, first_column, cells);
  }
  return BinaryMatrix::from_words(height, width, std::move(words));
}

Context derived_context(const Context& context, Kind kind, const BinaryMatrix* unknown) {
  const Names& objects = context.objects();
  const Names& attributes = context.attributes();
  switch (kind) {
    case Kind::object_oriented:
    case Kind::property_oriented:
      // These are defined by what objects have, so an unknown cell is just no cross.
      return {objects, with_negations({}, attributes), lacks_at(0, 0, context.rows(), nullptr)};
    case Kind::three_way:
      return {objects, with_negations(attributes, attributes),
              lacks_at(0, attributes.size(), context.rows(), unknown)};
    case Kind::attribute_three_way:
      return {with_negations(objects, objects), attributes,
              lacks_at(objects.size(), 0, context.rows(), unknown)};
    default:
      return context;
  }
}

Kind fit_for_three_values(Kind kind) {
  if (kind != Kind::three_way && kind != Kind::attribute_three_way) return kind;
  throw InputError(
      fmt::format("{} concepts need cells that say yes or no, but this table is set-valued. Choose "
                  "one of its values with --value, or leave --kind out for its 3-valued concepts",
                  name_of(kind)));
}

}  // namespace

const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names{"formal", "object-oriented", "property-oriented",
                                              "dual",   "three-way",       "attribute-three-way"};
  return names;
}

const std::string& name_of(Kind kind) { return kind_names()[static_cast<std::size_t>(kind)]; }

Kind parse_kind(std::string_view name) {
  return static_cast<Kind>(place_among(kind_names(), name));
}

std::vector<Indices> Side::read_back(std::span<const Index> derived) const {
  const BitSet members(size(), derived);
  std::vector<Indices> lists(std::max<std::size_t>(1, parts.size()));
  (is_complemented ? members.complement() : members).for_each([&](Index i) {
    lists[i / names->size()].push_back(i % names->size());
  });
  return lists;
}

std::string Side::label(Index derived) const {
  const Index part = derived / names->size();
  const std::string name = (*names)[derived % names->size()];
  if (parts == kHasAndLacks) return part == 0 ? name : negated(name);
  const std::string member = parts.empty() ? name : choice_name(name, parts[part]);
  return is_complemented ? negated(member) : member;
}

View::View(const Context& context, Kind kind, const BinaryMatrix* unknown)
    : kind_(kind), context_(derived_context(context, kind, unknown)) {
  const auto owner = std::make_shared<Context>(context);
  extents_.names = {owner, &context.objects()};
  intents_.names = {owner, &context.attributes()};
  extents_.is_complemented = kind == Kind::object_oriented || kind == Kind::dual;
  intents_.is_complemented = kind == Kind::property_oriented || kind == Kind::dual;
  if (kind == Kind::three_way) intents_.parts = kHasAndLacks;
  if (kind == Kind::attribute_three_way) extents_.parts = kHasAndLacks;
}

View::View(const SetValuedContext& table, Kind kind)
    : View(table.choices(), fit_for_three_values(kind)) {
  intents_.names = std::make_shared<const Names>(table.attributes());
  intents_.parts.assign(table.values().begin(), table.values().end());
}

View View::with_objects(const View& added) const {
  if (added.kind_ != kind_ || added.context_.attributes() != context_.attributes()) {
    throw InputError(
        "the new objects must have the same attributes and the same kind of concept as the first; "
        "read them with the first table's schema");
  }
  Names derived_names;
  BinaryMatrix::Builder rows(context_.attribute_count());
  for (Index part = 0; part < std::max<Index>(1, extents_.parts.size()); ++part) {
    for (const View* view : {this, &added}) {
      for (Index g = part * view->object_count(); g < (part + 1) * view->object_count(); ++g) {
        derived_names.push_back(view->context_.objects()[g]);
        rows.add_row(view->context_.rows().row(g));
      }
    }
  }
  Names names = *extents_.names;
  for (const std::string& name : added.extents_.names->all()) names.push_back(name);
  View grown = *this;
  grown.context_ = {std::move(derived_names), context_.attributes(), std::move(rows).finish()};
  grown.extents_.names = std::make_shared<const Names>(std::move(names));
  return grown;
}

std::size_t View::bytes_for(const Context& context, Kind kind) {
  if (kind == Kind::formal || kind == Kind::dual) return 0;
  const std::size_t copies = kind == Kind::three_way || kind == Kind::attribute_three_way ? 2 : 1;
  return copies * context.object_count() * words_for(context.attribute_count()) * sizeof(Word);
}

}  // namespace closura
