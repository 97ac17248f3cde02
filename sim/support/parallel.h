// Distributes indexed work items over oneTBB's threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>

namespace pulsesim::inline support {

/// Yields each index below `count` once, to any thread.
class WorkQueue {
 public:
  explicit WorkQueue(std::size_t count) : count_(count) {}

  [[nodiscard]] std::optional<std::size_t> try_pop() {
    const std::size_t index = next_++;
    return index < count_ ? std::optional(index) : std::nullopt;
  }

  void cancel() { next_ = count_; }

 private:
  std::size_t count_;
  std::atomic<std::size_t> next_{0};
};

/// The thread count for work of about `estimated_seconds`: 1 if thread start-up would dominate.
[[nodiscard]] std::size_t choose_thread_count(double estimated_seconds);

/// Calls `worker` once on each thread. A worker initialises its own state and pops indices until
/// the queue is empty. The first exception cancels the queue and is rethrown.
void run_workers(std::size_t item_count, double estimated_seconds,
                 const std::function<void(WorkQueue&)>& worker);

}  // namespace pulsesim::inline support
