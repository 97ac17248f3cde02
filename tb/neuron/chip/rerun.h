// The end of a failed test's message: how to see the failure in waves.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>

namespace pulsesim::test {

/// One word to a shell, whatever the text holds.
inline std::string quote_shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

/// Its last line is a command that runs the current test again, from any directory, and writes
/// rerun.fst there. `settings` are more environment variables, each followed by a space.
inline std::string format_rerun_command(std::string settings = "") {
  if (const char* mutant = std::getenv("PULSESIM_MUTANT")) {
    settings += "PULSESIM_MUTANT=" + quote_shell_word(mutant) + " ";
  }
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  return "\nRerun it with waves, then open rerun.gtkw in GTKWave:\n  " + settings +
         "PULSESIM_WAVES=rerun.fst " +
         quote_shell_word(std::filesystem::read_symlink("/proc/self/exe")) +
         " --gtest_filter=" + test.test_suite_name() + "." + test.name();
}

}  // namespace pulsesim::test
