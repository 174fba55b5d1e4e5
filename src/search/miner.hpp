// One thread's share of a search, and how threads hand each other work. The kernels that use it
// are introduced in miner_kernels.cpp.
#pragma once

#include <atomic>
#include <memory>

#include <tuple>
#include "bits/arena.hpp"
#include "closura/search/concepts.hpp"
#include "search/reporter.hpp"

namespace closura::engine {

// The intent of the current node: a stack that grows along the way down from the root.
struct Path {
  Index* begin;
  Index* end;

  void push(Index attribute) { *end++ = attribute; }
};

// The kernels and the switches between them, which the tests make sure to reach.
enum class Route {
  tallies_scanned,
  tallies_listed,
  lists_to_lists,
  lists_resumed,
  lists_to_packed,
  lists_to_words,
  lists_to_masks,
  counted_in_binary,
  packed_compacted,
  packed_to_packed,
  packed_resumed,
  packed_nested,
  packed_subtracted,
  packed_to_words,
  packed_to_masks,
  words_to_words,
  words_to_masks,
  narrow_cube,
  wide_cube,
  masks_to_masks,
  narrow_sweep,
  wide_sweep,
  singles_split,
  count
};

class Miner;
class Helpers;

// What the threads of a search have in common.
class Team {
 public:
  // Without `make_visitor`, concepts are only counted.
  Team(const Context& context, bool is_transposed, const SearchOptions& options,
       const VisitorFactory* make_visitor, const RunControl& control);
  ~Team();

  // Runs `search` on one miner, which shares the work with the others.
  void run(const std::function<void(Miner&, Path)>& search);

  std::uint64_t concept_count() const;
  Word routes_taken() const;

 private:
  friend class Miner;
  friend class Fork;
  friend class Helpers;

  Miner& miner(std::size_t thread);

  const Context& context_;
  const bool is_transposed_;
  const SearchOptions& options_;
  const VisitorFactory* make_visitor_;
  const RunControl& control_;
  struct Shared;
  std::unique_ptr<Shared> shared_;
  alignas(64) std::atomic<int> idle_threads_ = 0;
};

// A node whose children are being worked through. Other threads may join in.
class Fork {
 public:
  using Child = void (*)(const void* body, Miner& miner, Index child, Path path);

  Fork(Miner& owner, Index child_count, Path path, Child run_child, const void* body);
  Fork(const Fork&) = delete;
  ~Fork();

  // Runs children until none is left, then waits for those that other threads took.
  void run();

 private:
  friend class Miner;
  friend class Helpers;

  Index child_at(Index turn) const { return is_backwards_ ? child_count_ - 1 - turn : turn; }

  Miner& owner_;
  Fork* const parent_;
  const Index depth_;
  const Index child_count_;
  const bool is_backwards_;
  const Path path_;
  const Child run_child_;
  const void* const body_;
  std::atomic<Index> next_turn_ = 0;
  Helpers* helpers_ = nullptr;
};

class alignas(64) Miner {
 public:
  Miner(Team& team, std::unique_ptr<Reporter> reporter);

  Arena& arena() { return arena_; }
  // At least 2: concepts of fewer objects are found apart, so that most columns die early.
  Index min_support() const { return min_support_; }

  bool only_counts() const { return reporter_ == nullptr; }
  void count(std::size_t concepts) { count_ += concepts; }
  // Counts a concept and shows it to the visitor. Returns whether to search below it.
  bool report(Path path, Index support) {
    if (path.end - path.begin < least_path_) return true;
    ++count_;
    return only_counts() || reporter_->report({path.begin, path.end}, support);
  }

  // Calls body(miner, child, path) for each child, perhaps on other threads with their own miners
  // and copies of the path. So a body only reads what it captures. Early children should be the
  // deep ones.
  template <class Body>
  void for_each_child(Index child_count, Path path, const Body& body) {
    if (child_count == 0) return;
    Fork(
        *this, child_count, path,
        [](const void* erased, Miner& miner, Index child, Path own) {
          (*static_cast<const Body*>(erased))(miner, child, own);
        },
        &body)
        .run();
  }

  // Notes work, in units of about a nanosecond, and now and then checks the limits.
  void tick(std::size_t work) {
    work_ += work;
    if (work_ >= kWorkBetweenChecks) pause();
  }
  void take(Route route) { routes_ |= bit(static_cast<unsigned>(route)); }

  // Scratch with a number for each attribute and a vector to spare, all zero between uses.
  template <class T>
  T* tallies() {
    Buffer<T>& scratch = std::get<Buffer<T>>(tallies_);
    if (scratch.empty()) scratch.assign(team_.context_.attribute_count() + Arena::kSlack, 0);
    return scratch.data();
  }
  // Merging rows is optional, so its hash table is a mere cache: never probed, never cleared. It
  // has a slot for each hash >> merge_shift(row_count).
  Index* merge_slots(std::size_t row_count) {
    const std::size_t size = bit(64 - merge_shift(row_count));
    if (merge_slots_.size() < size) merge_slots_.assign(size, 0);
    return merge_slots_.data();
  }
  static int merge_shift(std::size_t row_count) {
    return 64 - std::min<int>(18, std::bit_width(row_count) + 2);
  }

  // The closure of the last child that the packed kernel closed here.
  struct LastClosure {
    std::uint64_t table = 0;
    Index column = 0;
    Buffer<Word> common;
  };
  LastClosure& last_closure() { return last_closure_; }

 private:
  friend class Team;
  friend class Fork;
  friend class Helpers;

  static constexpr std::size_t kWorkBetweenChecks = 100'000;

  Path new_path(Path prefix);
  void pause();
  void share_work();

  Team& team_;
  std::unique_ptr<Reporter> reporter_;
  Arena arena_;
  Index min_support_;
  const std::ptrdiff_t least_path_;  // The minimum support, if the context is transposed.
  std::uint64_t count_ = 0;
  std::uint64_t count_at_pause_ = 0;
  std::size_t work_ = 0;
  std::size_t work_so_far_ = 0;
  bool is_warm_ = false;  // A short search starts no threads.
  Fork* deepest_fork_ = nullptr;
  Word routes_ = 0;
  std::tuple<Buffer<Index>, Buffer<Word>> tallies_;
  Buffer<Index> merge_slots_;
  LastClosure last_closure_;
};

}  // namespace closura::engine
