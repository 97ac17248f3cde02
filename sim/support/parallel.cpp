#include "sim/support/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "sim/support/tasks.h"

namespace pulsesim::inline support {

std::size_t choose_thread_count(double estimated_seconds) {
  if (estimated_seconds < 0.003) return 1;
  return std::min<std::size_t>(
      tbb::this_task_arena::max_concurrency(),
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void run_workers(std::size_t item_count, double estimated_seconds,
                 const std::function<void(WorkQueue&)>& worker) {
  WorkQueue queue(item_count);
  const std::size_t thread_count =
      item_count < 2 ? 1 : std::min(item_count, choose_thread_count(estimated_seconds));
  if (thread_count == 1) return worker(queue);
  const auto work = [&](std::size_t /*thread*/) {
    try {
      worker(queue);
    } catch (...) {
      queue.cancel();
      throw;
    }
  };
  run_tasks(thread_count, work);
}

}  // namespace pulsesim::inline support
