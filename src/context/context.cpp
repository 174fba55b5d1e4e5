#include "closura/context/context.hpp"

#include <fmt/format.h>

#include <mutex>
#include <unordered_map>
#include <utility>

#include "closura/error.hpp"

namespace closura {
namespace {

// Its bits then take at most four times the room of its list.
bool is_worth_packing(Row column, Index object_count) {
  return column.list().size() > object_count / 128;
}

}  // namespace

void sort_by_support(std::span<Concept> concepts) {
  std::ranges::sort(concepts, [](const Concept& a, const Concept& b) {
    return a.extent.size() != b.extent.size() ? a.extent.size() > b.extent.size()
                                              : a.intent < b.intent;
  });
}

void require_below(std::span<const Index> indices, Index count, std::string_view noun) {
  for (const Index index : indices) {
    if (index >= count) {
      throw InputError(
          fmt::format("there is no {} {}: there are {}, numbered from 0", noun, index, count));
    }
  }
}

struct Context::Parts {
  Names objects;
  Names attributes;
  BinaryMatrix rows;
  BinaryMatrix columns;
  std::unordered_map<Index, BitSet> long_columns;  // Again, if `columns` holds lists.
  std::once_flag has_columns;
  Indices supports;
  std::once_flag has_supports;
};

Context::Context(BinaryMatrix rows) : parts_(std::make_shared<Parts>()), rows_(&parts_->rows) {
  parts_->objects = Names::numbered(rows.row_count());
  parts_->attributes = Names::numbered(rows.column_count());
  parts_->rows = std::move(rows);
}

Context::Context(Names objects, Names attributes, BinaryMatrix rows) : Context(std::move(rows)) {
  if (objects.size() != object_count() || attributes.size() != attribute_count()) {
    throw InputError(
        fmt::format("a table of {} rows and {} columns got {} object names and {} attribute names",
                    object_count(), attribute_count(), objects.size(), attributes.size()));
  }
  parts_->objects = std::move(objects);
  parts_->attributes = std::move(attributes);
}

const Names& Context::objects() const { return parts_->objects; }
const Names& Context::attributes() const { return parts_->attributes; }

const BinaryMatrix& Context::columns() const {
  std::call_once(parts_->has_columns, [&] {
    const BinaryMatrix& all = parts_->columns = rows().transposed();
    for (Index attribute = 0; !all.is_packed() && attribute < all.row_count(); ++attribute) {
      if (is_worth_packing(all.row(attribute), object_count()))
        parts_->long_columns[attribute] = all.row_set(attribute);
    }
  });
  return parts_->columns;
}

Row Context::column(Index attribute) const {
  const Row objects = columns().row(attribute);
  return is_worth_packing(objects, object_count())
             ? Row(std::as_const(parts_->long_columns).at(attribute).words())
             : objects;
}

const Indices& Context::supports() const {
  std::call_once(parts_->has_supports, [&] { parts_->supports = rows().column_counts(); });
  return parts_->supports;
}

Context Context::with_object(std::string_view name, std::span<const Index> attributes) const {
  require_below(attributes, attribute_count(), "attribute");
  Names names = objects();
  names.push_back(name);
  const BitSet row(attribute_count(), attributes);
  return {std::move(names), this->attributes(), rows().with_row(Row(row.words()))};
}

bool Context::operator==(const Context& other) const {
  return rows() == other.rows() && objects() == other.objects() &&
         attributes() == other.attributes();
}

}  // namespace closura
