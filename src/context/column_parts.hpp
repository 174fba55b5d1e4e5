// What the files that scale a table share.
#pragma once

#include <mutex>

#include "closura/context/table.hpp"
#include "context/numbers.hpp"

namespace closura {

// Over the first column, this header always means the names of the objects, like an empty one.
inline constexpr std::string_view kObjectHeader = "object";

// Throws an InputError that suggests the nearest name.
Index find_column(std::span<const std::string> names, std::string_view wanted,
                  std::string_view table_name);

// Whether it holds only crosses, their opposites, and unknown cells.
bool holds_truth_values(const Cells& cells);
bool spells_no(const Cells& cells);
// How many cells hold each of the texts.
Indices text_counts(const Cells& cells);

struct NumberColumn {
  // For each distinct text, or for each row if they are mostly distinct. NaN if it is no number.
  Buffer<double> numbers;
  std::optional<Index> first_text;  // Of those that are not unknown either.

  Index first_text_row(const Cells& cells) const;
  void spread_over_rows(const Cells& cells);
};
// Leaves the reader settled.
NumberColumn read_numbers(const Cells& cells, NumberReader& reader);

// A note for the user, or "".
std::string doubt_about_text(const Sheet& sheet, Index position);

// A column's rows as levels of its scale: row r has the level of_code[codes[r]], or kUnknown.
struct RowLevels {
  std::shared_ptr<const Codes> codes;
  Indices of_code;
};

struct Column::Parts {
  Parts(Cells given, Index given_position) : cells(std::move(given)), position(given_position) {}

  // What a text is compared by.
  std::string key_of(std::string_view text);

  // These fill in the members below them, once, when the scale is final.
  Parts& with_values();
  Parts& with_codes();

  Cells cells;
  Index position;
  Scale scale;
  bool is_scale_guessed = false;
  NumberReader reader;
  Index first_attribute = 0;
  Index unknown_count = 0;
  bool has_other_values = false;

  Names values;  // Beforehand, those that a schema gives.
  Indices levels;
  std::vector<Code> value_of_text;
  std::once_flag has_values;

  Codes codes;
  std::once_flag has_codes;
};

struct ScaledColumn {
  std::shared_ptr<Column::Parts> parts;
  RowLevels rows;
  std::string note;
};

// Completes the scale that is asked for, from the column's values.
ScaledColumn scale_column(const Sheet& sheet, Index position, const Scale& request);
// Takes the scale of an earlier table as it is.
ScaledColumn scale_column(const Sheet& sheet, Index position, const Schema::Entry& earlier);

// The attributes that the columns' levels give to each row.
BinaryMatrix scaled_rows(std::span<const ScaledColumn> columns, Index row_count,
                         const RunControl& control);
// The attributes of those cells that are unknown, or that their scale can say nothing about.
BinaryMatrix unknown_attributes(std::span<const Column> columns, Index row_count,
                                Index attribute_count);

}  // namespace closura
