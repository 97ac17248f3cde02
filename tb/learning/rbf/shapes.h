// The generated data of examples/rbf.
#pragma once

#include "sim/learning/data/data_set.h"
#include "tb/harness/sandbox.h"

namespace pulsesim::test {

/// Runs examples/rbf/generate.sh, and returns the path of its output in `box`.
inline std::string generate_shape(const Sandbox& box, const std::string& arguments) {
  const std::string name = arguments + ".csv";
  box.write(name, box.shell("\"$SOURCE\"/examples/rbf/generate.sh " + arguments).out);
  return box.path(name);
}

}  // namespace pulsesim::test
