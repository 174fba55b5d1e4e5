#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

namespace closura {

// Tasks that make more tasks, for workers that each keep scratch space of their own. Unlike a
// scheduler's queue, it tells a worker when to share its work, and keeps what is left undone.
template <class Task>
class TaskPool {
 public:
  void push(Task task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    ++unfinished_;
    update();
  }

  // Whether some worker has nothing to do.
  bool is_hungry() const { return is_hungry_.load(std::memory_order_relaxed); }
  bool is_finished() const { return unfinished_ == 0 && !is_abandoned_; }
  bool is_abandoned() const { return is_abandoned_.load(std::memory_order_relaxed); }

  void abandon() {
    const std::scoped_lock lock(mutex_);
    is_abandoned_ = true;
    update();
  }

  // Runs the newest task, waiting for one while others are at work. False if there will be no more.
  // An exception abandons the rest.
  template <class Run>
  bool run_one(Run run) {
    std::unique_lock lock(mutex_);
    ++waiting_;
    update();
    changed_.wait(lock, [&] { return !tasks_.empty() || unfinished_ == 0 || is_abandoned_; });
    --waiting_;
    if (tasks_.empty() || is_abandoned_) return false;
    Task task = std::move(tasks_.back());
    tasks_.pop_back();
    update();
    lock.unlock();
    try {
      run(task);
    } catch (...) {
      abandon();
      throw;
    }
    lock.lock();
    --unfinished_;
    update();
    return true;
  }

 private:
  void update() {
    is_hungry_.store(waiting_ > tasks_.size(), std::memory_order_relaxed);
    if (!tasks_.empty() || unfinished_ == 0 || is_abandoned_) changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Task> tasks_;
  std::size_t waiting_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
  alignas(64) std::atomic<bool> is_hungry_ = false;
  std::atomic<bool> is_abandoned_ = false;
};

}  // namespace closura
