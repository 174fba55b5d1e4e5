#include <numeric>

#include "context/column_parts.hpp"

namespace closura {
namespace {

// The rows are filled in blocks that stay in the cache while each column passes over them.
constexpr Index kRowBlock = 1024;

// What each code of a column gives, worked out once.
class ColumnCrosses {
 public:
  explicit ColumnCrosses(const ScaledColumn& column) : column_(&column) {
    for (const Index level : column.rows.of_code) {
      Index size = 0;
      Index first = column.parts->first_attribute;
      Word mask = 0;
      for_each_run(level, [&, offset = first](Index from, Index to) {
        mask |= low_bits(to - offset) & ~low_bits(from - offset);
        size += to - from;
        first = from;
      });
      sizes_.push_back(size);
      if (column.parts->scale.attribute_count() <= 64) masks_.push_back(mask);
      firsts_.push_back(size == 0 ? 0 : first);
      gives_several_ |= size > 1;
    }
  }

  const Codes& codes() const { return *column_->rows.codes; }
  Index size_of(Code code) const { return sizes_[code]; }

  void set_bits(Index first, Index last, Word* words, std::size_t width) const {
    if (!gives_several_) {
      return codes().for_each(
          first, last, [=, firsts = firsts_.data(), sizes = sizes_.data()](Index row, Code code) {
            words[row * width + firsts[code] / 64] |= Word{sizes[code]} << firsts[code] % 64;
          });
    }
    if (!masks_.empty()) {
      const Index start = column_->parts->first_attribute;
      const Index end_word = (start + column_->parts->scale.attribute_count() - 1) / 64;
      return codes().for_each(first, last, [=, masks = masks_.data()](Index row, Code code) {
        words[row * width + start / 64] |= masks[code] << start % 64;
        words[row * width + end_word] |= masks[code] >> 1 >> (63 - start % 64);
      });
    }
    codes().for_each(first, last, [&](Index row, Code code) {
      for_each_run(column_->rows.of_code[code], [&](Index from, Index to) {
        for (Index word = from / 64; word * 64 < to; ++word)
          words[row * width + word] |=
              low_bits(to - word * 64) & ~low_bits(std::max(from, word * 64) % 64);
      });
    });
  }

  // `ends` holds where each row's next attribute goes.
  void append(Index first, Index last, Index* cells, std::size_t* ends) const {
    codes().for_each(first, last, [&](Index row, Code code) {
      if (sizes_[code] == 0) return;
      if (sizes_[code] == 1) {
        cells[ends[row]++] = firsts_[code];
        return;
      }
      for_each_run(column_->rows.of_code[code], [&](Index from, Index to) {
        while (from < to) cells[ends[row]++] = from++;
      });
    });
  }

 private:
  template <class Visit>
  void for_each_run(Index level, Visit visit) const {
    if (level == kUnknown) return;
    const Index offset = column_->parts->first_attribute;
    for (const auto& [from, to] : column_->parts->scale.runs_of(level)) {
      if (from < to) visit(offset + from, offset + to);
    }
  }

  const ScaledColumn* column_;
  Indices sizes_;
  Indices firsts_;
  std::vector<Word> masks_;  // From the column's first attribute, if they all fit a word.
  bool gives_several_ = false;
};

}  // namespace

BinaryMatrix scaled_rows(std::span<const ScaledColumn> columns, Index row_count,
                         const RunControl& control) {
  std::vector<ColumnCrosses> crosses;
  Index attribute_count = 0;
  for (const ScaledColumn& column : columns) {
    attribute_count += column.parts->scale.attribute_count();
    if (column.parts->scale.attribute_count() != 0) crosses.emplace_back(column);
  }
  Pacer pacer(control);
  const auto for_each_block = [&](auto visit) {
    for (Index first = 0; first < row_count; first += kRowBlock) {
      const Index last = std::min(row_count, first + kRowBlock);
      for (const ColumnCrosses& column : crosses) {
        visit(column, first, last);
        pacer.tick(last - first);
      }
    }
  };

  std::size_t count = 0;
  for_each_block([&](const ColumnCrosses& column, Index first, Index last) {
    std::size_t sum = 0;
    column.codes().for_each(first, last, [&](Index, Code code) { sum += column.size_of(code); });
    count += sum;
  });
  if (BinaryMatrix::packs_well(row_count, attribute_count, count)) {
    const std::size_t width = words_for(attribute_count);
    control.check_room_for(row_count * width * sizeof(Word));
    Buffer<Word> words(row_count * width, 0);
    for_each_block([&](const ColumnCrosses& column, Index first, Index last) {
      column.set_bits(first, last, words.data(), width);
    });
    return BinaryMatrix::from_words(row_count, attribute_count, std::move(words));
  }

  control.check_room_for(count * sizeof(Index) + row_count * sizeof(std::size_t));
  // starts[r + 1] begins as the start of row r, and moves to its end as the row is filled.
  Buffer<std::size_t> starts(std::size_t{row_count} + 2, 0);
  for_each_block([&](const ColumnCrosses& column, Index first, Index last) {
    column.codes().for_each(first, last,
                            [&](Index row, Code code) { starts[row + 2] += column.size_of(code); });
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<Index> cells(count);
  for_each_block([&](const ColumnCrosses& column, Index first, Index last) {
    column.append(first, last, cells.data(), starts.data() + 1);
  });
  starts.pop_back();
  return BinaryMatrix::from_lists(attribute_count, std::move(starts), std::move(cells));
}

BinaryMatrix unknown_attributes(std::span<const Column> columns, Index row_count,
                                Index attribute_count) {
  std::vector<std::pair<Index, Index>> gaps;  // A row and a column.
  for (Index index = 0; index < columns.size(); ++index) {
    const Scale& scale = columns[index].scale();
    const std::span<const Index> levels = columns[index].levels();
    const Index no_level = scale.covers_other_values() ? kUnknown : scale.level_count();
    columns[index].codes().for_each([&](Index row, Code code) {
      if (code == kUnknown || levels[code] == no_level) gaps.emplace_back(row, index);
    });
  }
  std::ranges::sort(gaps);
  BinaryMatrix::Builder rows(attribute_count);
  Indices attributes;
  auto gap = gaps.begin();
  for (Index row = 0; row < row_count; ++row) {
    attributes.clear();
    for (; gap != gaps.end() && gap->first == row; ++gap) {
      const Column& column = columns[gap->second];
      const Index count = column.attribute_count();
      attributes.resize(attributes.size() + count);
      std::iota(attributes.end() - count, attributes.end(), column.first_attribute());
    }
    rows.add_row(attributes);
  }
  return std::move(rows).finish();
}

}  // namespace closura
