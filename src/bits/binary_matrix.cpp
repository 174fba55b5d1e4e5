#include "closura/bits/binary_matrix.hpp"

#include <numeric>

#include "bits/packed_rows.hpp"

namespace closura {

Indices Row::indices() const {
  Indices result;
  result.reserve(size());
  for_each([&](Index column) { result.push_back(column); });
  return result;
}

void Row::add_to(Word* target) const {
  for (std::size_t i = 0; i < words_.size(); ++i) target[i] |= words_[i];
  for (const Index column : list_) set_bit(target, column);
}

BinaryMatrix BinaryMatrix::from_words(Index row_count, Index column_count, Buffer<Word> words) {
  BinaryMatrix matrix;
  matrix.row_count_ = row_count;
  matrix.column_count_ = column_count;
  matrix.count_ = count_bits(words);
  matrix.words_ = std::move(words);
  if (!packs_well(row_count, column_count, matrix.count_)) matrix.unpack();
  return matrix;
}

BinaryMatrix BinaryMatrix::from_lists(Index column_count, Buffer<std::size_t> starts,
                                      Buffer<Index> cells) {
  BinaryMatrix matrix;
  matrix.row_count_ = starts.size() - 1;
  matrix.column_count_ = column_count;
  matrix.count_ = cells.size();
  matrix.is_packed_ = false;
  matrix.starts_ = std::move(starts);
  matrix.cells_ = std::move(cells);
  if (packs_well(matrix.row_count_, column_count, matrix.count_)) matrix.pack();
  return matrix;
}

BinaryMatrix BinaryMatrix::from_rows(Index column_count, std::span<const Indices> rows) {
  Builder builder(column_count);
  for (const Indices& columns : rows) builder.add_row(columns);
  return std::move(builder).finish();
}

void BinaryMatrix::pack() {
  const std::size_t width = words_for(column_count_);
  words_.assign(row_count_ * width, 0);
  for (Index index = 0; index < row_count_; ++index)
    row(index).add_to(words_.data() + index * width);
  is_packed_ = true;
  starts_ = Buffer<std::size_t>();
  cells_ = Buffer<Index>();
}

void BinaryMatrix::unpack() {
  starts_.assign(std::size_t{row_count_} + 1, 0);
  cells_.resize(count_);
  std::size_t end = 0;
  for (Index index = 0; index < row_count_; ++index) {
    row(index).for_each([&](Index column) { cells_[end++] = column; });
    starts_[index + 1] = end;
  }
  is_packed_ = false;
  words_ = Buffer<Word>();
}

BitSet BinaryMatrix::row_set(Index index) const {
  BitSet result(column_count_);
  row(index).add_to(result.words().data());
  return result;
}

Indices BinaryMatrix::column_counts() const {
  Indices counts(column_count_);
  if (is_packed_) {
    const std::size_t pitch = words_for(row_count_);
    const Buffer<Word> columns = transpose_packed(words_.data(), row_count_, column_count_);
    for (Index column = 0; column < column_count_; ++column)
      counts[column] = count_bits({columns.data() + column * pitch, pitch});
  }
  for (const Index column : cells_) ++counts[column];
  return counts;
}

bool BinaryMatrix::has_full_row() const {
  for (Index index = 0; index < row_count_ && count_ >= column_count_; ++index) {
    if (row(index).size() == column_count_) return true;
  }
  return false;
}

BinaryMatrix BinaryMatrix::transposed() const {
  if (is_packed_)
    return from_words(column_count_, row_count_,
                      transpose_packed(words_.data(), row_count_, column_count_));
  // starts[c + 1] is where column c's next cell goes, and so ends up where column c + 1 starts.
  Buffer<std::size_t> starts(std::size_t{column_count_} + 1, 0);
  const Indices counts = column_counts();
  std::exclusive_scan(counts.begin(), counts.end(), starts.begin() + 1, std::size_t{0});
  Buffer<Index> cells(count_);
  for (Index index = 0; index < row_count_; ++index) {
    for (const Index column : row(index).list()) cells[starts[column + 1]++] = index;
  }
  return from_lists(row_count_, std::move(starts), std::move(cells));
}

BinaryMatrix BinaryMatrix::complemented() const {
  Builder builder(column_count_);
  for (Index index = 0; index < row_count_; ++index) builder.add_row(row_set(index).complement());
  return std::move(builder).finish();
}

BinaryMatrix BinaryMatrix::select_rows(std::span<const Index> rows) const {
  if (is_packed_) {
    const std::size_t width = words_for(column_count_);
    Buffer<Word> words(rows.size() * width);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (width == 1) {
        words[i] = words_[rows[i]];
      } else {
        std::copy_n(words_.data() + rows[i] * width, width, words.data() + i * width);
      }
    }
    return from_words(rows.size(), column_count_, std::move(words));
  }
  Builder builder(column_count_);
  for (const Index index : rows) builder.add_row(row(index));
  return std::move(builder).finish();
}

BinaryMatrix BinaryMatrix::select_columns(std::span<const Index> columns) const {
  return transposed().select_rows(columns).transposed();
}

BinaryMatrix BinaryMatrix::with_row(Row last) const {
  Builder builder(column_count_);
  builder.add_rows(*this);
  builder.add_row(last);
  return std::move(builder).finish();
}

BinaryMatrix::Builder::Builder(Index column_count) {
  matrix_.column_count_ = column_count;
  matrix_.unpack();
}

void BinaryMatrix::Builder::add_row(Row row) {
  if (matrix_.is_packed_ && row.is_packed()) {
    for (const Word word : row.words()) matrix_.words_.push_back(word);
  } else if (matrix_.is_packed_) {
    const std::size_t end = matrix_.words_.size();
    matrix_.words_.resize(end + words_for(matrix_.column_count_), 0);
    row.add_to(matrix_.words_.data() + end);
  } else {
    row.for_each([&](Index column) { matrix_.cells_.push_back(column); });
    matrix_.starts_.push_back(matrix_.cells_.size());
  }
  matrix_.count_ += row.size();
  if (std::has_single_bit(++matrix_.row_count_)) choose_form();
}

void BinaryMatrix::Builder::add_rows(const BinaryMatrix& matrix) {
  for (Index index = 0; index < matrix.row_count(); ++index) add_row(matrix.row(index));
}

void BinaryMatrix::Builder::choose_form() {
  const bool should_pack = packs_well(matrix_.row_count_, matrix_.column_count_, matrix_.count_);
  if (should_pack && !matrix_.is_packed_) matrix_.pack();
  if (!should_pack && matrix_.is_packed_) matrix_.unpack();
}

BinaryMatrix BinaryMatrix::Builder::finish() && {
  choose_form();
  return std::move(matrix_);
}

}  // namespace closura
