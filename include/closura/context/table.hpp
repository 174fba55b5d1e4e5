// A many-valued table beside the context that its scales make of it.
#pragma once

#include "closura/context/context.hpp"
#include "closura/context/scale.hpp"
#include "closura/context/sheet.hpp"
#include "closura/run/run_control.hpp"

namespace closura {

// Lines for the user about guesses that change the result.
using Notes = std::vector<std::string>;

// The values of one column. Copies are cheap, and threads can share one.
class Column {
 public:
  // In a column with the scale `yes_no`. Higher codes occur only in a table read by a schema.
  static constexpr Code kNo = 0;
  static constexpr Code kYes = 1;

  struct Parts;
  explicit Column(std::shared_ptr<Parts> parts) : parts_(std::move(parts)) {}

  const std::string& name() const;
  // Among all columns of the file, from 0.
  Index position() const;
  const Scale& scale() const;
  bool is_scale_guessed() const;

  // The distinct known values, each as first spelled: "1" and "1.0" are one value. A blank that
  // means "no" is the value "".
  const Names& values() const;
  Index value_count() const { return values().size(); }
  // For each row, its value or kUnknown. Keep the reference, since the call is not free.
  const Codes& codes() const;
  // For each value, its level of the scale; scale().level_count() or more if it has none.
  std::span<const Index> levels() const;
  // For each value, its number or NaN. Empty unless the column is one of numbers.
  std::vector<double> numbers() const;
  // These two need no list of the values, which is slow to make for a column of measurements.
  std::vector<double> numbers_by_row() const;  // NaN where a cell is unknown or no number.
  bool has_other_values() const;               // Whether some cell has none of the levels.
  // For people: "yes" or "no" in a yes/no column, "?" for kUnknown, and otherwise the value.
  std::string label(Code code) const;
  Index unknown_count() const;

  // The column became so many attributes of the context, starting with this one.
  Index first_attribute() const;
  Index attribute_count() const { return scale().attribute_count(); }
  // The attributes of the context that a cell with this value gives. None for kUnknown.
  Indices attributes_of(Code code) const;

 private:
  std::shared_ptr<Parts> parts_;
};

// What it takes to read a second table as the first was read.
struct Schema {
  struct Entry {
    std::string name;
    Scale scale;
    // These keep their codes in the second table, and values not seen before follow them.
    Names values;
  };

  std::optional<std::string> id;  // The column of object names.
  std::vector<Entry> columns;

  Names attributes() const;
};

struct TableOptions {
  std::string id;  // A column's name, "none", or empty for a guess.
  // By column name, where "*" stands for all others.
  std::vector<std::pair<std::string, Scale>> scales;
  SetValuedOptions set_valued;
  // A column to keep apart as Table::target(). With a schema it may be missing.
  std::string target;
  // Takes the place of `scales`. Columns are matched by name and come in the schema's order, with
  // the same attributes. A missing one is an InputError, and others are left out.
  std::optional<Schema> schema;

  // A caller that makes no use of guessed ranges can turn their note off.
  bool tells_of_ranges = true;

  // Takes "COLUMN=SCALE".
  void add_scale(std::string_view request);
};

// Copies are cheap, and threads can share one.
class Table {
 public:
  Table() : Table(Context()) {}
  // Each attribute is a yes/no column. This takes no time.
  explicit Table(Context context);

  static Table from_sheet(const Sheet& sheet, const TableOptions& options, Notes& notes,
                          const RunControl& control = {});
  // `name` is for messages.
  static Table from_context(const Context& context, const std::string& name,
                            const TableOptions& options, Notes& notes,
                            const RunControl& control = {});

  // The same table, with these cells as its target.
  Table with_target(const Cells& classes) const;

  const Context& context() const;
  Index row_count() const { return context().object_count(); }
  const Names& objects() const { return context().objects(); }

  // Whether column i is just attribute i, and no cell is unknown. Such a table may have millions of
  // sparse columns, so prefer its context to its columns.
  bool is_plain() const;

  // Without the object names, the target and ignored columns.
  Index column_count() const;
  // In a table made from a context, each call builds the column anew.
  Column column(Index index) const;
  std::string column_name(Index index) const;
  Index position_of(Index index) const;
  // Throws an InputError that suggests the nearest name.
  Index column_named(std::string_view name) const;
  Index column_of_attribute(Index attribute) const;

  // Nominal, with no attributes in the context.
  const std::optional<Column>& target() const { return target_; }
  const std::optional<std::string>& id_column() const;
  const std::vector<std::string>& ignored_columns() const;

  bool has_unknown_cells() const;
  // For each object, the attributes that it neither has nor lacks. Computed on first use.
  const BinaryMatrix& unknown() const;
  // For each object, the attributes that it is known not to have.
  BinaryMatrix lacking(const RunControl& control = {}) const;

  // Values are needed only to compare codes between tables.
  Schema schema(bool with_values = true) const;

 private:
  struct Parts;

  std::shared_ptr<Parts> parts_;
  std::optional<Column> target_;
};

}  // namespace closura
