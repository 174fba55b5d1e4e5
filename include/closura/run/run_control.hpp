#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace closura {

// How a long computation runs and when it stops. Any thread of the run may call the callbacks.
struct RunControl {
  using Clock = std::chrono::steady_clock;

  unsigned threads = 0;  // 0 stands for every usable core.
  std::optional<Clock::time_point> deadline;
  // On the resident bytes of the process. 0 stands for default_memory_limit().
  std::size_t memory_limit = 0;
  std::function<bool()> is_interrupted;
  // Told the running total of some unit, such as "concepts".
  std::function<void(std::string_view unit, std::uint64_t done)> on_progress;

  // A copy that also stops this many seconds from now.
  RunControl with_time_limit(double seconds) const;
  unsigned thread_count() const;

  // Throws Interrupted or LimitError if the run must stop. It takes some tens of nanoseconds.
  void check() const;
  // Throws LimitError if so many more bytes would pass the limit. Call it before a large
  // allocation.
  void check_room_for(std::size_t bytes) const;
  void report(std::string_view unit, std::uint64_t done) const {
    if (on_progress) on_progress(unit, done);
  }
};

inline double seconds_since(RunControl::Clock::time_point start) {
  return std::chrono::duration<double>(RunControl::Clock::now() - start).count();
}

// Checks a control from a hot loop, about once in 100,000 units of work. Each thread has its own.
class Pacer {
 public:
  explicit Pacer(const RunControl& control) : control_(&control) {}

  void tick(std::size_t work = 1) {
    if ((work_ += work) < kWorkBetweenChecks) return;
    work_ = 0;
    control_->check();
  }

 private:
  static constexpr std::size_t kWorkBetweenChecks = 100'000;

  const RunControl* control_;
  std::size_t work_ = 0;
};

}  // namespace closura
