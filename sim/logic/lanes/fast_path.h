// Guard extraction: finds the work that the pattern stage needs only in rare periods.
#pragma once

#include "sim/logic/lanes/staged_design.h"

namespace pulsesim::lanes {

/// Chooses the word of kInstanceExports whose being 0 saves the most gates, if that is over half.
[[nodiscard]] std::optional<FastPath> find_fast_path(const Program& pattern);

/// `pattern` with the word `guard` of kInstanceExports set to `value`.
[[nodiscard]] Program compute_cofactor(const Program& pattern, std::uint32_t guard, bool value);

}  // namespace pulsesim::lanes
