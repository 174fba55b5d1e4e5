// Work is split lazily. A miner goes through its forks alone until some thread is idle, and then
// opens its shallowest unfinished fork, which holds the largest subtrees, to helpers.
#include "search/miner.hpp"

#include <oneapi/tbb/task_group.h>

#include <mutex>

#include "run/thread_pool.hpp"

namespace closura::engine {
namespace {

// Early children go deep, and each level keeps a table. Taken from the other end, depth d comes
// only after about 2^d concepts. So the search turns round where it gets deep or large.
constexpr Index kDepthToTurn = 24;
constexpr std::size_t kMemoryToTurn = std::size_t{48} << 20;

constexpr std::size_t kWorkBeforeSharing = 500'000;

// Unwinds a thread after another one has failed.
struct Abandoned : std::exception {};

}  // namespace

struct Team::Shared {
  std::vector<std::unique_ptr<Miner>> miners;
  std::optional<ThreadPool> pool;  // Made when work is first shared.
  std::mutex mutex;
  std::exception_ptr failure;
  std::atomic<bool> has_failed = false;
  std::atomic<std::uint64_t> progress = 0;

  // Runs `work`, and keeps the first exception of the search for the caller.
  template <class Work>
  void guard(const Work& work) noexcept {
    try {
      work();
    } catch (const Abandoned&) {
      return;
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
      has_failed = true;
    }
  }
};

// The other threads at work on one fork.
class Helpers {
 public:
  explicit Helpers(Fork& fork) : fork_(fork), team_(fork.owner_.team_) {}

  void add() {
    const auto task = [this] {
      team_.shared_->guard(
          [this] { help(team_.miner(tbb::this_task_arena::current_thread_index())); });
      ++team_.idle_threads_;
    };
    team_.shared_->pool->execute([&] { group_.run(task); });
  }

  // Meanwhile this thread may itself help elsewhere, on top of its own stack.
  void wait() {
    ++team_.idle_threads_;
    team_.shared_->guard([this] { team_.shared_->pool->execute([this] { group_.wait(); }); });
    --team_.idle_threads_;
  }

 private:
  void help(Miner& miner) {
    const Arena::Scope scope(miner.arena_);
    const Path path = miner.new_path(fork_.path_);
    miner.is_warm_ = true;
    for (Index turn = fork_.next_turn_++; turn < fork_.child_count_; turn = fork_.next_turn_++) {
      fork_.run_child_(fork_.body_, miner, fork_.child_at(turn), path);
    }
  }

  Fork& fork_;
  Team& team_;
  tbb::task_group group_;
};

Team::Team(const Context& context, bool is_transposed, const SearchOptions& options,
           const VisitorFactory* make_visitor, const RunControl& control)
    : context_(context),
      is_transposed_(is_transposed),
      options_(options),
      make_visitor_(make_visitor),
      control_(control),
      shared_(std::make_unique<Shared>()) {}

Team::~Team() = default;

Miner& Team::miner(std::size_t thread) {
  std::unique_ptr<Miner>& slot = shared_->miners[thread];
  if (slot == nullptr) {
    const std::scoped_lock lock(shared_->mutex);
    std::unique_ptr<Reporter> reporter;
    if (make_visitor_ != nullptr) {
      reporter = std::make_unique<Reporter>(context_, is_transposed_, (*make_visitor_)());
    }
    slot = std::make_unique<Miner>(*this, std::move(reporter));
  }
  return *slot;
}

void Team::run(const std::function<void(Miner&, Path)>& search) {
  const unsigned threads = control_.thread_count();
  shared_->miners.resize(threads);
  idle_threads_ = static_cast<int>(threads) - 1;
  shared_->guard([&] { search(miner(0), miner(0).new_path({})); });
  if (shared_->failure) std::rethrow_exception(shared_->failure);
  for (const auto& member : shared_->miners) {
    if (member != nullptr && member->reporter_ != nullptr) member->reporter_->finish();
  }
}

std::uint64_t Team::concept_count() const {
  std::uint64_t count = 0;
  for (const auto& member : shared_->miners) count += member != nullptr ? member->count_ : 0;
  return count;
}

Word Team::routes_taken() const {
  Word routes = 0;
  for (const auto& member : shared_->miners) routes |= member != nullptr ? member->routes_ : 0;
  return routes;
}

Fork::Fork(Miner& owner, Index child_count, Path path, Child run_child, const void* body)
    : owner_(owner),
      parent_(std::exchange(owner.deepest_fork_, this)),
      depth_(parent_ != nullptr ? parent_->depth_ + 1 : 0),
      child_count_(child_count),
      // A rising support rises sooner if the frequent concepts come first.
      is_backwards_(depth_ >= kDepthToTurn || owner.arena_.capacity() >= kMemoryToTurn ||
                    owner.team_.options_.rising_support != nullptr),
      path_(path),
      run_child_(run_child),
      body_(body) {}

Fork::~Fork() {
  owner_.deepest_fork_ = parent_;
  if (helpers_ == nullptr) return;
  const std::unique_ptr<Helpers> helpers(helpers_);
  helpers->wait();
}

void Fork::run() {
  const std::atomic<int>& idle_threads = owner_.team_.idle_threads_;
  const auto run_children = [&] {
    for (;;) {
      // An atomic increment is only paid for once there are helpers.
      const Index turn =
          helpers_ != nullptr ? next_turn_++ : next_turn_.load(std::memory_order_relaxed);
      if (turn >= child_count_) return;
      if (helpers_ == nullptr) next_turn_.store(turn + 1, std::memory_order_relaxed);
      if (idle_threads.load(std::memory_order_relaxed) > 0 && owner_.is_warm_) owner_.share_work();
      run_child_(body_, owner_, child_at(turn), path_);
    }
  };
  try {
    run_children();
  } catch (...) {
    // The helpers must hear of a failure before the destructor waits for them.
    owner_.team_.shared_->guard([] { throw; });
    throw Abandoned();
  }
}

Miner::Miner(Team& team, std::unique_ptr<Reporter> reporter)
    : team_(team),
      reporter_(std::move(reporter)),
      min_support_(std::max<Index>(2, team.is_transposed_ ? 0 : team.options_.min_support)),
      least_path_(team.is_transposed_ ? team.options_.min_support : 0) {}

Path Miner::new_path(Path prefix) {
  Index* const begin = arena_.take<Index>(team_.context_.attribute_count());
  return {begin, std::copy(prefix.begin, prefix.end, begin)};
}

void Miner::pause() {
  work_so_far_ += std::exchange(work_, 0);
  is_warm_ |= work_so_far_ >= kWorkBeforeSharing;
  if (team_.shared_->has_failed) throw Abandoned();
  team_.control_.check();
  if (const auto* const rising = team_.options_.rising_support;
      rising != nullptr && !team_.is_transposed_) {
    min_support_ = std::max(min_support_, rising->load(std::memory_order_relaxed));
  }
  if (team_.control_.on_progress) {
    team_.control_.report(
        "concepts", team_.shared_->progress += count_ - std::exchange(count_at_pause_, count_));
  }
}

void Miner::share_work() {
  Fork* shallowest = nullptr;
  for (Fork* fork = deepest_fork_; fork != nullptr; fork = fork->parent_) {
    if (fork->next_turn_.load(std::memory_order_relaxed) < fork->child_count_) shallowest = fork;
  }
  if (shallowest == nullptr) return;
  if (!team_.shared_->pool) team_.shared_->pool.emplace(team_.shared_->miners.size());
  if (shallowest->helpers_ == nullptr) shallowest->helpers_ = new Helpers(*shallowest);
  for (Index turn = shallowest->next_turn_; turn < shallowest->child_count_; ++turn) {
    if (team_.idle_threads_-- <= 0) {
      ++team_.idle_threads_;
      return;
    }
    shallowest->helpers_->add();
  }
}

}  // namespace closura::engine
