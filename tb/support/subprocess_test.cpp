#include "sim/support/subprocess.h"

#include <gmock/gmock.h>

#include <csignal>

#include "sim/support/error.h"

namespace pulsesim::test {
namespace {

TEST(Subprocess, PassesArgumentsVerbatim) {
  const std::string argument = "a b; $HOME 'c' \"d\" *";
  EXPECT_EQ(run_process({"printf", "%s", argument}).standard_output, argument);
}

TEST(Subprocess, CapturesBothStreamsAndTheExitStatus) {
  // Each is more than a pipe holds.
  const std::vector<std::string> argv = {
      "sh", "-c", "head -c 200000 /dev/zero >&2; head -c 100000 /dev/zero; exit 3"};
  const ProcessResult result = run_process(argv);
  EXPECT_EQ(result.exit_status, 3);
  EXPECT_EQ(result.standard_output.size(), 100'000U);
  EXPECT_EQ(result.standard_error.size(), 200'000U);
  EXPECT_EQ(run_process(argv, {.merge_standard_error = true}).standard_output.size(), 300'000U);
  EXPECT_EQ(run_process({"sh", "-c", "kill -KILL $$"}).exit_status, 128 + SIGKILL);
}

TEST(Subprocess, AppliesTheWorkingDirectoryAndEnvironment) {
  std::filesystem::path path;
  {
    const TemporaryDirectory directory;
    path = directory.get_path();
    directory.write_file("a/input", "text ");
    const ProcessResult result =
        run_process({"sh", "-c", "(cat a/input; echo $HOME) >output"},
                    {.working_directory = path, .environment = {"HOME=h"}});
    EXPECT_EQ(result.exit_status, 0);
    EXPECT_EQ(directory.read_file("output"), "text h\n");
  }
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST(Subprocess, CanInheritTheStandardStreams) {
  testing::internal::CaptureStdout();
  EXPECT_EQ(run_process({"echo", "text"}, {.inherit_streams = true}).standard_output, "");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "text\n");
}

TEST(Subprocess, AMissingProgramIsNamedWithItsPackage) {
  EXPECT_THAT([] { std::ignore = require_program("pulsesim-absent", "example"); },
              testing::ThrowsMessage<InputError>(testing::EndsWith("sudo apt install example")));
  EXPECT_THAT([] { std::ignore = run_process({"pulsesim-absent"}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("run pulsesim-absent")));
}

TEST(SubprocessDeathTest, AnInterruptTerminatesTheChild) {
  const TemporaryDirectory directory;
  const auto run_until_interrupted = [&] {
    catch_interrupts();
    try {
      std::ignore = run_process(
          {"sh", "-c", "trap 'echo stopped >log; exit' TERM; sleep 60 & kill -INT $PPID; wait"},
          {.working_directory = directory.get_path()});
    } catch (const Interrupted&) {
      std::_Exit(130);
    }
  };
  EXPECT_EXIT(run_until_interrupted(), testing::ExitedWithCode(130), "");
  EXPECT_EQ(directory.read_file("log"), "stopped\n");
}

}  // namespace
}  // namespace pulsesim::test
