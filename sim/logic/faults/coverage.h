// Fault coverage: the share of a circuit's stuck-at faults that its tests detect.
#pragma once

#include <optional>
#include <vector>

#include "sim/logic/faults/grade.h"

namespace pulsesim::faults {

struct GradedTest {
  Stimulus stimulus;
  std::vector<Detection> detections{};  ///< by index in Circuit::faults
};

struct Coverage {
  Circuit circuit;
  GradedTest program;
  std::optional<GradedTest> baseline{};  ///< a second test, for comparison
  std::vector<bool> untestable{};        ///< by fault: missed by `program` and proved redundant
  double seconds = 0;
};

[[nodiscard]] Coverage measure_coverage(const Circuit& circuit, Stimulus program,
                                        std::optional<Stimulus> baseline = std::nullopt);

}  // namespace pulsesim::faults
