// Which columns are frequent among some packed rows, for a vector of words at a time.
#if defined(CLOSURA_FREQUENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_FREQUENT_INL
#undef CLOSURA_FREQUENT_INL
#else
#define CLOSURA_FREQUENT_INL
#endif

#include "search/kernels/packed_table-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

// Each bit counts on its own, with a vector for each binary digit of the counts.
class ColumnCounter {
 public:
  // A row is added once for each binary digit of its weight, in groups of rows with that digit.
  ColumnCounter(Arena& arena, const PackedTable& table, std::span<const Index> extent,
                Index min_support)
      : min_support_(min_support), top_(std::bit_width(min_support)) {
    const std::size_t width = table.width();
    const Word* const cells = table.cells;
    Index* const weights = arena.take<Index>(extent.size());
    Word digits = 0;
    std::size_t most = 0;
    for (std::size_t i = 0; i < extent.size(); ++i) {
      digits |= weights[i] = std::min<Word>(table.weights[extent[i]], min_support);
      most += std::popcount(weights[i]);
    }
    most += kGroup * std::popcount(digits);
    const Word** const rows = rows_ = arena.take<const Word*>(most + kGroup);
    digit_of_group_ = arena.take<Index>(most / kGroup);
    const Word* const empty_row = arena.take_zeroed<Word>(width);
    std::size_t size = 0;
    for_each_bit(digits, [&](Index digit) {
      for (std::size_t i = 0; i < extent.size(); ++i) {
        rows[size] = cells + extent[i] * width;
        size += weights[i] >> digit & 1;
      }
      std::fill_n(rows_ + size, kGroup, empty_row);
      for (; group_count_ * kGroup < size; ++group_count_) digit_of_group_[group_count_] = digit;
      size = group_count_ * kGroup;
      top_ = std::max(top_, digit + 3);
    });
    std::fill_n(rows + size, kGroup, empty_row);
  }

  HWY_INLINE Vec<Word> frequent_at(std::size_t place) const {
    Vec<Word> digits[36];
    std::fill_n(digits, top_, splat<Word>(0));
    Vec<Word> overflow = splat<Word>(0);
    for (std::size_t group = 0; group < group_count_; ++group) {
      const Word* const* const rows = rows_ + group * kGroup;
      Vec<Word>* const low = digits + digit_of_group_[group];
      for (std::size_t i = kGroup; i < 2 * kGroup; ++i)
        __builtin_prefetch(rows[i] + place + kLanes<Word> - 1);
      Vec<Word> ones = low[0];
      const auto add_four = [&](std::size_t i) HWY_ATTR {
        const Vec<Word> twos = add_digits(ones, load(rows[i] + place), load(rows[i + 1] + place));
        return add_digits(low[1], twos,
                          add_digits(ones, load(rows[i + 2] + place), load(rows[i + 3] + place)));
      };
      const Vec<Word> fours = add_four(0);
      Vec<Word> carry = add_digits(low[2], fours, add_four(4));
      low[0] = ones;
      for (Vec<Word>* digit = low + 3; digit < digits + top_; ++digit)
        carry = add_digits(*digit, carry, splat<Word>(0));
      overflow |= carry;
    }
    Vec<Word> reaches = splat(~Word{0});
    for (Index digit = 0; digit < top_; ++digit) {
      const Vec<Word> is_zero = splat((Word{min_support_} >> digit & 1) - 1);
      reaches = (reaches & digits[digit]) | (is_zero & (reaches | digits[digit]));
    }
    return reaches | overflow;
  }

 private:
  static constexpr std::size_t kGroup = 8;

  Index min_support_;
  Index top_;  // The number of digits, beyond which a count is surely enough.
  const Word** rows_;
  Index* digit_of_group_;
  std::size_t group_count_ = 0;
};

HWY_INLINE Vec<Word> held_twice_at(const PackedTable& table, std::span<const Index> extent,
                                   std::size_t place) {
  const std::size_t width = table.width();
  Vec<Word> once = splat<Word>(0);
  Vec<Word> twice = once;
  for (const Index index : extent) {
    const Vec<Word> row = load(table.cells + index * width + place);
    twice |= row & (once | splat<Word>(-Word{table.weights[index] > 1}));
    once |= row;
  }
  return twice;
}

// Drops the columns that are too rare among some rows, and returns whether a candidate is left.
HWY_INLINE bool keep_frequent(Miner& miner, const PackedTable& table, std::span<const Index> extent,
                              Index first_candidate, Index support, Word* live) {
  const std::size_t width = table.width();
  const auto keep = [&](std::size_t step, const auto& keep_at) HWY_ATTR {
    const std::size_t split = first_candidate / 64 / step * step;
    for (std::size_t place = split; place < width; place += step) keep_at(place);
    // Without a candidate, the guards do not matter.
    if (count_bits({live, width}) == count_before(live, first_candidate)) return false;
    for (std::size_t place = 0; place < split; place += step) keep_at(place);
    return true;
  };
  const auto keep_vectors = [&](const auto& frequent_at) HWY_ATTR {
    return keep(kLanes<Word>, [&](std::size_t place) HWY_ATTR {
      store<Word>(frequent_at(place) & load(live + place), live + place);
    });
  };
  if (miner.min_support() == 2)
    return keep_vectors([&](std::size_t place)
                            HWY_ATTR { return held_twice_at(table, extent, place); });
  constexpr std::size_t kWordsWorthAVector = 5;
  if (width < kWordsWorthAVector) {
    return keep(1, [&](std::size_t place) HWY_ATTR {
      HWY_ALIGN Index supports[64];
      live[place] &= count_columns(table.cells + place, width, table.weights, extent, support,
                                   miner.min_support(), supports);
    });
  }
  miner.take(Route::counted_in_binary);
  const Arena::Scope scope(miner.arena());
  const ColumnCounter counter(miner.arena(), table, extent, miner.min_support());
  return keep_vectors([&](std::size_t place) HWY_ATTR { return counter.frequent_at(place); });
}

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
