// The only entry point to oneTBB's scheduler.
#pragma once

#include <cstddef>
#include <functional>

namespace pulsesim::inline support {

/// Calls `task` with 0 to count - 1, on any threads, and waits. The first exception is rethrown.
void run_tasks(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace pulsesim::inline support
