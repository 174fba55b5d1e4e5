#include "closura/context/reduction.hpp"

#include <numeric>
#include <optional>
#include <utility>

#include "closura/run/parallel.hpp"

namespace closura {
namespace {

// Finds what the strict supersets of a row, among the rows of a matrix, have beyond it.
class Supersets {
 public:
  explicit Supersets(const BinaryMatrix& matrix) {
    Indices sizes(matrix.row_count());
    for (Index row = 0; row < sizes.size(); ++row) sizes[row] = matrix.row(row).size();
    const Indices order = by_falling_count(sizes);
    for (const Index row : order) sizes_.push_back(sizes[row]);
    rows_ = matrix.select_rows(order);
    columns_ = rows_.transposed();
    counts_ = rows_.column_counts();
    for (Index row = 0; row < order.size() && !columns_.is_packed(); ++row)
      signatures_.push_back(rows_.row(row).signature());
    for (Index row = 0; row < sizes_.size() && sizes_[row] > matrix.column_count() / 16; ++row)
      long_rows_.push_back(rows_.row_set(row));
  }

  // Nothing if the row has no strict superset.
  std::optional<Indices> common_beyond(Row row, Pacer& pacer) const {
    std::optional<BitSet> in_long_rows;
    std::optional<Indices> common;
    const auto start_from = [&](Row superset) {
      common.emplace();
      superset.for_each([&](Index column) {
        if (!row.contains(column)) common->push_back(column);
      });
    };
    for_each_superset(row, pacer, [&](Index superset) {
      if (superset < long_rows_.size()) {
        pacer.tick(words_for(rows_.column_count()));
        if (in_long_rows) return (*in_long_rows &= long_rows_[superset]).count() > row.size();
        in_long_rows = long_rows_[superset];
        return true;
      }
      const Row other = rows_.row(superset);
      if (!common) start_from(other);
      pacer.tick(common->size());
      std::erase_if(*common, [&](Index column) {
        return !other.contains(column) || (in_long_rows && !in_long_rows->contains(column));
      });
      return !common->empty();
    });
    if (!common && in_long_rows) start_from(Row(std::as_const(*in_long_rows).words()));
    return common;
  }

 private:
  // Visits their indices, longest first, until `visit` returns false.
  template <class Visit>
  void for_each_superset(Row row, Pacer& pacer, Visit visit) const {
    const Index larger =
        std::ranges::lower_bound(sizes_, row.size(), std::greater()) - sizes_.begin();
    if (larger == 0) return;
    Indices wanted = row.indices();
    pacer.tick(wanted.size() + 1);
    const auto rarest_end = wanted.begin() + std::min<std::ptrdiff_t>(16, std::ssize(wanted));
    std::ranges::partial_sort(wanted, rarest_end, {},
                              [&](Index column) { return counts_[column]; });
    if (columns_.is_packed() || wanted.empty()) return scan_words(wanted, larger, pacer, visit);
    const Word signature = row.signature();
    for (const Index candidate : columns_.row(wanted[0]).list()) {
      if (candidate >= larger) return;
      pacer.tick();
      if ((signature & ~signatures_[candidate]) != 0) continue;
      const Row other = rows_.row(candidate);
      if (std::ranges::all_of(wanted, [&](Index column) { return other.contains(column); }) &&
          !visit(candidate))
        return;
    }
  }

  template <class Visit>
  void scan_words(const Indices& wanted, Index larger, Pacer& pacer, Visit visit) const {
    constexpr std::size_t kBlock = 32;
    for (std::size_t first = 0; first < words_for(larger); first += kBlock) {
      const std::size_t size = std::min(kBlock, words_for(larger) - first);
      std::array<Word, kBlock> found;
      found.fill(~Word{0});
      Word any = 1;
      for (std::size_t k = 0; k < wanted.size() && any != 0; ++k) {
        const Word* const words = columns_.row(wanted[k]).words().data() + first;
        any = 0;
        for (std::size_t i = 0; i < size; ++i) any |= found[i] &= words[i];
        pacer.tick(size);
      }
      for (std::size_t i = 0; i < size && any != 0; ++i) {
        for (Word word = found[i]; word != 0; word &= word - 1) {
          const std::size_t other = 64 * (first + i) + std::countr_zero(word);
          if (other >= larger || !visit(other)) return;
        }
      }
    }
  }

  Indices sizes_;  // Descending, so only a first part of the rows can hold a given one.
  BinaryMatrix rows_;
  BinaryMatrix columns_;
  Indices counts_;
  std::vector<Word> signatures_;
  std::vector<BitSet> long_rows_;  // The first rows again, which intersect more quickly as bits.
};

Indices irreducible_rows(const BinaryMatrix& matrix, const RunControl& control) {
  constexpr Index kRowsPerTask = 256;
  const Supersets supersets(matrix);
  std::vector<char> is_kept(matrix.row_count());
  parallel_ranges(control, is_kept.size(), kRowsPerTask, [&](Index begin, Index end, unsigned) {
    Pacer pacer(control);
    for (Index row = begin; row < end; ++row) {
      const std::optional<Indices> common = supersets.common_beyond(matrix.row(row), pacer);
      is_kept[row] = static_cast<char>(common ? !common->empty()
                                              : matrix.row(row).size() != matrix.column_count());
    }
  });
  Indices kept;
  for (Index row = 0; row < is_kept.size(); ++row) {
    if (is_kept[row] != 0) kept.push_back(row);
  }
  return kept;
}

BinaryMatrix down_arrows(const BinaryMatrix& matrix, const RunControl& control) {
  control.check_room_for(matrix.row_count() * words_for(matrix.column_count()) * sizeof(Word));
  const Supersets supersets(matrix.select_rows(find_distinct_rows(matrix).first));
  BinaryMatrix::Builder arrows(matrix.column_count());
  Pacer pacer(control);
  for (Index row = 0; row < matrix.row_count(); ++row) {
    if (const std::optional<Indices> common = supersets.common_beyond(matrix.row(row), pacer)) {
      arrows.add_row(*common);
    } else {
      arrows.add_row(matrix.row_set(row).complement());
    }
  }
  return std::move(arrows).finish();
}

Context with_objects(const Context& context, const Indices& objects) {
  return {context.objects().select(objects), context.attributes(),
          context.rows().select_rows(objects)};
}

Context with_attributes(const Context& context, const Indices& attributes) {
  return {context.objects(), context.attributes().select(attributes),
          context.rows().select_columns(attributes)};
}

}  // namespace

Context clarified(const Context& context) {
  const Context fewer = with_objects(context, find_distinct_rows(context.rows()).first);
  return with_attributes(fewer, find_distinct_rows(fewer.columns()).first);
}

Context reduced(const Context& context, const RunControl& control) {
  const Context clear = clarified(context);
  const Context fewer = with_objects(clear, irreducible_rows(clear.rows(), control));
  return with_attributes(fewer, irreducible_rows(fewer.columns(), control));
}

Arrows arrow_relations(const Context& context, const RunControl& control) {
  return {down_arrows(context.rows(), control),
          down_arrows(context.columns(), control).transposed()};
}

}  // namespace closura
