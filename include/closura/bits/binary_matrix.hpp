#pragma once

#include <algorithm>

#include "closura/bits/bit_set.hpp"
#include "closura/bits/buffer.hpp"

namespace closura {

// One row of a BinaryMatrix: packed into words, or an ascending list.
class Row {
 public:
  explicit Row(std::span<const Word> words) : words_(words), is_packed_(true) {}
  explicit Row(std::span<const Index> list) : list_(list), is_packed_(false) {}

  bool is_packed() const { return is_packed_; }
  std::span<const Word> words() const { return words_; }
  std::span<const Index> list() const { return list_; }

  Index size() const { return is_packed_ ? count_bits(words_) : list_.size(); }
  bool contains(Index column) const {
    return is_packed_ ? test_bit(words_.data(), column)
                      : std::binary_search(list_.begin(), list_.end(), column);
  }

  // In ascending order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    if (is_packed_) return for_each_bit(words_, visit);
    for (const Index column : list_) visit(column);
  }

  Indices indices() const;

  // Sets this row's bits in a bit set as wide as the matrix.
  void add_to(Word* target) const;

  // Its columns folded into one word. A row can hold another only if its signature does.
  Word signature() const {
    Word folded = 0;
    for (const Word word : words_) folded |= word;
    for (const Index column : list_) folded |= bit(column);
    return folded;
  }

  // The rest are for rows of one matrix.
  bool is_subset_of(const Row& other) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if ((words_[i] & ~other.words_[i]) != 0) return false;
    }
    auto from = other.list_.begin();
    return std::ranges::all_of(list_, [&](Index column) {
      from = std::lower_bound(from, other.list_.end(), column);
      return from != other.list_.end() && *from == column;
    });
  }
  // Visits what this row has and the other lacks, in ascending order.
  template <class Visit>
  void for_each_beyond(const Row& other, Visit&& visit) const {
    for (std::size_t w = 0; w < words_.size(); ++w)
      for_each_bit(words_[w] & ~other.words_[w], [&](Index at) { visit(64 * w + at); });
    for (const Index column : list_) {
      if (!other.contains(column)) visit(column);
    }
  }
  bool operator==(const Row& other) const {
    return is_packed_
               ? std::equal(words_.begin(), words_.end(), other.words_.begin())
               : std::equal(list_.begin(), list_.end(), other.list_.begin(), other.list_.end());
  }
  Word hash() const { return is_packed_ ? hash_of(words_) : hash_of(list_); }

 private:
  std::span<const Word> words_;
  std::span<const Index> list_;
  bool is_packed_;
};

// A matrix of bits, held as packed rows or as lists, whichever is smaller. So neither a million
// sparse columns nor the complement of a table takes more memory than it must.
class BinaryMatrix {
 public:
  class Builder;

  BinaryMatrix() = default;

  // Takes words_for(column_count) words for each row, with the spare bits clear.
  static BinaryMatrix from_words(Index row_count, Index column_count, Buffer<Word> words);
  // Takes ascending lists: row r is cells[starts[r]] up to cells[starts[r + 1]].
  static BinaryMatrix from_lists(Index column_count, Buffer<std::size_t> starts,
                                 Buffer<Index> cells);
  // Takes ascending lists.
  static BinaryMatrix from_rows(Index column_count, std::span<const Indices> rows);

  // Whether packed rows suit a matrix of this size with so many ones.
  static bool packs_well(std::size_t row_count, std::size_t column_count, std::size_t count) {
    return row_count * words_for(column_count) <= row_count + count / 2;
  }

  Index row_count() const { return row_count_; }
  Index column_count() const { return column_count_; }
  std::size_t count() const { return count_; }  // Of ones.
  bool is_packed() const { return is_packed_; }

  Row row(Index index) const {
    if (is_packed_) {
      const std::size_t width = words_for(column_count_);
      return Row(std::span<const Word>(words_.data() + index * width, width));
    }
    return Row(
        std::span<const Index>(cells_.data() + starts_[index], cells_.data() + starts_[index + 1]));
  }
  BitSet row_set(Index index) const;
  bool contains(Index row_index, Index column) const { return row(row_index).contains(column); }

  // The number of ones in each column.
  Indices column_counts() const;
  bool has_full_row() const;

  BinaryMatrix transposed() const;
  BinaryMatrix complemented() const;
  // Both take distinct indices in any order, and keep that order.
  BinaryMatrix select_rows(std::span<const Index> rows) const;
  BinaryMatrix select_columns(std::span<const Index> columns) const;

  BinaryMatrix with_row(Row last) const;

  bool operator==(const BinaryMatrix& other) const = default;

 private:
  void pack();
  void unpack();

  Index row_count_ = 0;
  Index column_count_ = 0;
  std::size_t count_ = 0;
  bool is_packed_ = true;
  Buffer<Word> words_;
  Buffer<std::size_t> starts_;
  Buffer<Index> cells_;
};

// Collects rows one by one, in the smaller form all along.
class BinaryMatrix::Builder {
 public:
  explicit Builder(Index column_count);

  void add_row(std::span<const Index> ascending) { add_row(Row(ascending)); }
  void add_row(const BitSet& columns) { add_row(Row(columns.words())); }
  void add_row(Row row);
  void add_rows(const BinaryMatrix& matrix);

  BinaryMatrix finish() &&;

 private:
  void choose_form();

  BinaryMatrix matrix_;
};

// Equal rows of a matrix, grouped in order of first appearance.
struct DistinctRows {
  Indices first;         // For each group, its first row.
  Indices multiplicity;  // For each group, its number of rows.
  Indices group_of_row;
};
DistinctRows find_distinct_rows(const BinaryMatrix& matrix);

}  // namespace closura
