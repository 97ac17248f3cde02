// Runs pulsesim, for tests that read its JSON or expect it to reject the input.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tb/harness/sandbox.h"

namespace pulsesim::test {

inline nlohmann::json run_json(const std::string& arguments, const Sandbox& sandbox = {},
                               int status = 0) {
  const CommandResult result = sandbox.shell("pulsesim " + arguments + " --json");
  EXPECT_EQ(result.status, status) << arguments << '\n' << result.err;
  return nlohmann::json::parse(result.out);
}

inline void expect_rejection(const std::string& arguments, const std::string& cause,
                             const Sandbox& sandbox = {}) {
  const CommandResult result = sandbox.shell("pulsesim " + arguments);
  EXPECT_EQ(result.status, 2) << arguments;
  EXPECT_THAT(result.err, testing::HasSubstr(cause)) << arguments;
  EXPECT_EQ(result.out, "") << arguments;
}

}  // namespace pulsesim::test
