// Concepts of one object: the rows that occur once and lie in no longer row. Each row gets a
// signature of 64 bits, and the questions and their possible holders are split by its bits until
// few enough pairs are left to compare.
#if defined(CLOSURA_SINGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CLOSURA_SINGLES_INL
#undef CLOSURA_SINGLES_INL
#else
#define CLOSURA_SINGLES_INL
#endif

#include <numeric>

#include "search/kernels/list_table-inl.hpp"
#include "search/root.hpp"

HWY_BEFORE_NAMESPACE();
namespace closura::engine::HWY_NAMESPACE {

class Singles {
 public:
  Singles(Arena& arena, const Root& root) : root_(root), row_count_(root.rows.size()) {
    Index* const sizes = arena.take<Index>(row_count_);
    for (Index row = 0; row < row_count_; ++row) sizes[row] = root.row(row).size();
    const Index longest = *std::max_element(sizes, sizes + row_count_);
    Index* const first_of_size = arena.take_zeroed<Index>(longest + 1);
    for (Index row = 0; row < row_count_; ++row) ++first_of_size[sizes[row]];
    const auto falling = std::make_reverse_iterator(first_of_size + longest + 1);
    std::exclusive_scan(falling, falling + longest + 1, falling, Index{0});
    Index* const next_of_size = arena.take<Index>(longest + 1);
    std::copy_n(first_of_size, longest + 1, next_of_size);

    ranked_ = arena.take<Ranked>(row_count_);
    lists_ = root.matrix().is_packed() ? nullptr : arena.take<ListRow>(row_count_);
    for (Index row = 0; row < row_count_; ++row) {
      const Index rank = next_of_size[sizes[row]]++;
      ranked_[rank] = {0, row, first_of_size[sizes[row]]};
      if (lists_ != nullptr)
        lists_[rank] = list_row(arena, root, row);
      else
        ranked_[rank].signature = root.row(row).signature();
    }
    // Loops over lists go by rank, where their lengths are easy to predict.
    for (Index rank = 0; lists_ != nullptr && rank < row_count_; ++rank)
      ranked_[rank].signature = row_at(rank).signature();
  }

  void mine(Miner& miner, Path path) const {
    if (lists_ != nullptr) return mine_by_rarest_column(miner, path);
    Rows questions(miner.arena(), row_count_);
    Rows holders(miner.arena(), row_count_);
    for (Index rank = 0; rank < row_count_; ++rank) {
      holders.add(ranked_[rank].signature, rank);
      if (is_asked(rank)) questions.add(ranked_[rank].signature, rank);
    }
    settle(miner, questions, holders, 0, path);
  }

 private:
  // Rows are ranked from the longest down.
  struct Ranked {
    Word signature;
    Index row;
    Index longer_count;
  };

  // In order of rank.
  struct Rows {
    Word* signatures;
    Word* ranks;
    Index size = 0;

    Rows(Arena& arena, Index capacity)
        : signatures(arena.take<Word>(capacity)), ranks(arena.take<Word>(capacity)) {}

    void add(Word signature, Index rank) {
      signatures[size] = signature;
      ranks[size++] = rank;
    }
    Index count_before(Index rank) const {
      return std::lower_bound(ranks, ranks + size, rank) - ranks;
    }

    Rows between(Index first, Index last) const {
      Rows part = *this;
      part.signatures += first;
      part.ranks += first;
      part.size = last - first;
      return part;
    }
    Rows with_bit(Arena& arena, Index place) const {
      Rows result(arena, size);
      for (Index i = 0; i < size; i += kLanes<Word>) {
        const Vec<Word> values = load(signatures + i);
        const Word chosen =
            overlapping<Word>(values, splat(bit(place))) & first_lanes<Word>(size - i);
        append<Word>(load(ranks + i), chosen, result.ranks + result.size);
        result.size += append<Word>(values, chosen, result.signatures + result.size);
      }
      return result;
    }
  };

  Row row_at(Index rank) const {
    return lists_ != nullptr ? Row(std::span(lists_[rank].ids, lists_[rank].size))
                             : root_.row(ranked_[rank].row);
  }

  // Whether the row occurs once and belongs to the subtree.
  bool is_asked(Index rank) const {
    if ((lists_ != nullptr ? lists_[rank].weight : root_.weights[ranked_[rank].row]) != 1)
      return false;
    if (!root_.is_rearranged) return true;
    Index first = ~Index{0};
    row_at(rank).for_each([&](Index column) { first = std::min(first, column); });
    return first >= root_.guard_count &&
           (root_.one_of_count == 0 || first < root_.guard_count + root_.one_of_count);
  }

  // With many columns a signature bit says little, so the first split is by a row's rarest column.
  void mine_by_rarest_column(Miner& miner, Path path) const {
    Arena& arena = miner.arena();
    const Index column_count = root_.matrix().column_count();
    std::size_t* const starts = arena.take_zeroed<std::size_t>(column_count + 1);
    for (Index rank = 0; rank < row_count_; ++rank) {
      for (const Index column : lists_[rank]) ++starts[column];
    }
    constexpr Index kNone = ~Index{0};
    Index* const rarest = arena.take<Index>(row_count_);
    for (Index rank = 0; rank < row_count_; ++rank) {
      Word least = kNone | Word{kNone} << 32;
      for (const Index column : lists_[rank])
        least = std::min(least, starts[column] << 32 | column);
      rarest[rank] = is_asked(rank) ? static_cast<Index>(least) : kNone;
    }
    if (row_count_ == 1 && row_at(0).size() == 0 && is_asked(0)) miner.report(path, 1);

    std::inclusive_scan(starts, starts + column_count + 1, starts);
    Index* const holders = arena.take<Index>(starts[column_count]);
    for (Index rank = row_count_; rank-- > 0;) {
      for (const Index column : lists_[rank]) holders[--starts[column]] = rank;
    }
    miner.for_each_child(column_count, path, [&](Miner& worker, Index column, Path own) {
      const Arena::Scope scope(worker.arena());
      const std::span<const Index> ranks(holders + starts[column], holders + starts[column + 1]);
      Rows questions(worker.arena(), ranks.size());
      for (const Index rank : ranks) {
        questions.ranks[questions.size] = rank;
        questions.size += rarest[rank] == column;
      }
      if (questions.size == 0) return;
      for (Index i = 0; i < questions.size; ++i)
        questions.signatures[i] = ranked_[questions.ranks[i]].signature;
      Rows longer(worker.arena(), ranks.size());
      for (const Index rank : ranks) longer.add(ranked_[rank].signature, rank);
      settle(worker, questions, longer, 0, own);
    });
  }

  // No question has a signature bit below `first_bit` that some holder lacks.
  void settle(Miner& miner, const Rows& questions, Rows holders, Index first_bit, Path path) const {
    constexpr Index kFewQuestions = 128;
    constexpr Index kFewHolders = 128;
    if (questions.size == 0) return;
    holders.size = longer_than(questions, holders);
    if (questions.size <= kFewQuestions || holders.size <= kFewHolders || first_bit == 64)
      return compare(miner, questions, holders, path);

    // Each child takes the questions whose next bit is at one place, and the last those with none.
    miner.take(Route::singles_split);
    const Arena::Scope scope(miner.arena());
    const auto place_of = [&](Index i) {
      return std::countr_zero(questions.signatures[i] & ~low_bits(first_bit));
    };
    Index starts[66] = {};
    for (Index i = 0; i < questions.size; ++i) ++starts[place_of(i)];
    std::inclusive_scan(starts, std::end(starts), starts);
    const Rows sorted(miner.arena(), questions.size);
    for (Index i = questions.size; i-- > 0;) {
      const Index at = --starts[place_of(i)];
      sorted.signatures[at] = questions.signatures[i];
      sorted.ranks[at] = questions.ranks[i];
    }
    miner.for_each_child(65 - first_bit, path, [&](Miner& worker, Index child, Path own) {
      const Index place = first_bit + child;
      const Rows part = sorted.between(starts[place], starts[place + 1]);
      if (part.size <= 2 || place == 64) return compare(worker, part, holders, own);
      const Arena::Scope child_scope(worker.arena());
      const Rows longer = holders.between(0, longer_than(part, holders));
      worker.tick(part.size + longer.size / 4);
      settle(worker, part, longer.with_bit(worker.arena(), place), place + 1, own);
    });
  }

  // How many of the holders are longer than the shortest question.
  Index longer_than(const Rows& questions, const Rows& holders) const {
    return holders.count_before(ranked_[questions.ranks[questions.size - 1]].longer_count);
  }

  void compare(Miner& miner, const Rows& questions, const Rows& holders, Path path) const {
    Index longer_count = 0;
    for (Index i = 0; i < questions.size; ++i) {
      const Index rank = questions.ranks[i];
      if (longer_count < holders.size && holders.ranks[longer_count] < ranked_[rank].longer_count) {
        longer_count = holders.count_before(ranked_[rank].longer_count);
      }
      miner.tick(10 + longer_count / 8);
      if (is_held(rank, holders, longer_count)) continue;
      Path intent = path;
      if (!miner.only_counts() || ranked_[rank].signature == 0) {
        row_at(rank).for_each([&](Index column) { intent.push(root_.attributes[column]); });
        miner.report(intent, 1);
      } else {
        miner.count(1);
      }
    }
  }

  HWY_INLINE bool is_held(Index rank, const Rows& holders, Index longer_count) const {
    const Vec<Word> wanted = splat(ranked_[rank].signature);
    const bool is_exact = root_.matrix().column_count() <= 64;
    for (Index i = 0; i < longer_count; i += kLanes<Word>) {
      Word matches = disjoint<Word>(hn::Not(load(holders.signatures + i)), wanted);
      if (matches == 0) continue;
      for (matches &= first_lanes<Word>(longer_count - i); matches != 0; matches &= matches - 1) {
        if (is_exact || lies_in(rank, holders.ranks[i + std::countr_zero(matches)])) return true;
      }
    }
    return false;
  }

  HWY_INLINE bool lies_in(Index rank, Index other) const {
    if (lists_ == nullptr || lists_[other].size > kLanes<Index>)
      return row_at(rank).is_subset_of(row_at(other));
    const Vec<Index> held = load(lists_[other].ids);
    Word found = 0;
    for (const Index column : lists_[rank]) found |= bits_of<Index>(held == splat(column));
    return static_cast<Index>(std::popcount(found & low_bits(lists_[other].size))) ==
           lists_[rank].size;
  }

  const Root& root_;
  const Index row_count_;
  Ranked* ranked_;
  ListRow* lists_;  // By rank, unless the rows are packed.
};

}  // namespace closura::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
