// Translates a compiled NNL program to C.
#pragma once

#include "sim/nnl/program.h"

namespace pulsesim::nnl {

/// One C89 source file that needs only the standard library, without its maths part.
[[nodiscard]] std::string emit_c(const Program& program);

}  // namespace pulsesim::nnl
