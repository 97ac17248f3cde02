#include "sim/support/tasks.h"

#include <oneapi/tbb/parallel_for.h>

#ifdef PULSESIM_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#else
#define __tsan_acquire(address) static_cast<void>(address)
#define __tsan_release(address) static_cast<void>(address)
#endif

namespace pulsesim::inline support {

// ThreadSanitizer cannot see into Debian's oneTBB. So it leaves this file out as well, and is told
// that the tasks come after the fork and before the join. It still checks them against each other.
void run_tasks(std::size_t count, const std::function<void(std::size_t)>& task) {
  struct Join {
    ~Join() { __tsan_acquire(this); }
  } join;
  struct Finish {
    Join* target;
    ~Finish() { __tsan_release(target); }
  };
  char fork = 0;
  __tsan_release(&fork);
  const auto run = [&](std::size_t index) {
    __tsan_acquire(&fork);
    const Finish finish{&join};
    task(index);
  };
  tbb::parallel_for(std::size_t{0}, count, run, tbb::simple_partitioner());
}

}  // namespace pulsesim::inline support
