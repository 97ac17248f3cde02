// Instruction scheduling for low register pressure.
#pragma once

#include "sim/logic/lanes/program.h"

namespace pulsesim::lanes {

/// Reorders a program in which every load precedes every store, and removes its dead operations.
[[nodiscard]] Program schedule_operations(const Program& program);

/// The same, but tries several orders and returns the one with the least spill code.
[[nodiscard]] Program search_schedules(const Program& program, unsigned register_count);

}  // namespace pulsesim::lanes
