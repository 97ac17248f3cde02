// An untimed fixed-point model of PARA, written from the manual. It evaluates each instruction's
// streams whole, in 64-bit integers, and knows nothing of latches, handshakes or the ROM's layout.
#pragma once

#include "sim/para/run.h"

namespace pulsesim::test {

struct ReferenceResult {
  std::vector<para::Word> outputs;
  std::vector<std::vector<para::Word>> variables;
};

/// Throws CheckFailure if the lengths of two streams disagree or an index is out of range.
ReferenceResult run_reference(const para::Program& program, const para::InputData& data);

/// Runs both, and expects the same outputs and variables.
para::RunResult expect_core_equals_reference(const para::Program& program, para::Core& core,
                                             const para::InputData& data);

}  // namespace pulsesim::test
