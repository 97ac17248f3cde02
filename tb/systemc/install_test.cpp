// The installed program, and a downstream project that uses the SystemC chip.
#include <gmock/gmock.h>

#include "tb/harness/sandbox.h"
#include "tb/harness/statistics.h"

namespace pulsesim::test {
namespace {

class Install : public testing::Test {
 protected:
  std::string run_checked(const std::string& command) const {
    const CommandResult result = sandbox.shell(command);
    EXPECT_EQ(result.status, 0) << command << '\n' << result.out << result.err;
    return result.out;
  }

  /// Moving it shows that nothing in it depends on the install prefix.
  void install() const {
    run_checked("'" PULSESIM_CMAKE "' --install '" PULSESIM_BUILD_DIR "' --prefix \"$PWD/first\"");
    run_checked("mv first usr");
  }

  void expect_downstream_works(const std::string& option) const {
    run_checked("'" PULSESIM_CMAKE "' -G Ninja -B b -S \"$SOURCE/examples/downstream\" " + option +
                " -DCMAKE_CXX_COMPILER='" PULSESIM_CXX "' -DCMAKE_CXX_FLAGS=" PULSESIM_CXX_FLAGS);
    run_checked("'" PULSESIM_CMAKE "' --build b");
    const std::string output = run_checked("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE=1 b/testbench");
    EXPECT_TRUE(fits_binomial(std::stod(output) * 10'000, 10'000, 0.75));
  }

  Sandbox sandbox;
};

TEST_F(Install, TheProgramRunsWithItsExamplesAndManual) {
  install();
  EXPECT_THAT(run_checked("usr/bin/pulsesim run usr/share/pulsesim/examples/encoder424.toml"),
              testing::ContainsRegex("4  n6 [ .0-9]+<- winner"));
  EXPECT_THAT(sandbox.read("usr/share/man/man1/pulsesim.1"), testing::HasSubstr(".SS run\n"));
  EXPECT_EQ(sandbox.shell("grep -rIl -e \"$SOURCE/\" usr").out, "");
}

TEST_F(Install, TheFuseSocCoreListsAllOfTheRtl) {
  EXPECT_EQ(run_checked("grep -o 'rtl/.*\\.v' \"$SOURCE/pulsesim.core\" | sort"),
            run_checked("cd \"$SOURCE\" && ls rtl/*/*.v | sort"));
}

TEST_F(Install, CarriesANoticeForEachProjectInItsIndex) {
  install();
  const std::string directory = "usr/share/doc/pulsesim/third-party/";
  for (const char* project : {"Verilator", "CLI11", "Eigen", "nlohmann-json", "libstdc++"}) {
    EXPECT_THAT(sandbox.read(directory + "README.md"), testing::HasSubstr(project));
  }
  if (!std::filesystem::exists("/etc/debian_version")) GTEST_SKIP() << "the notices are Debian's";
  EXPECT_EQ(run_checked("cd " + directory +
                        " && sed -n 's/^- //p' README.md | "
                        "while read -r name; do test -s $name.txt || echo $name; done"),
            "");
}

TEST_F(Install, LibrariesDefineNeitherScMainNorADefaultVerilatorClassName) {
  install();
  const std::string symbols = run_checked("nm -C --defined-only usr/lib*/libpulsesim_*.a");
  EXPECT_TRUE(symbols.contains(" Vpulsesim_chip_1995::"));
  EXPECT_FALSE(symbols.contains(" Vpn_"));
  EXPECT_FALSE(symbols.contains(" sc_main"));
}

TEST_F(Install, ReleasedHeaderPathsCompileAndLink) {
  install();
  sandbox.write("user.cpp", R"(#include "sim/board/devices.h"
#include "sim/network/chip.h"
int main() {
  const pulsesim::Activation activation;
  return activation.table[8] == 2048 && pulsesim::ChipInputs().rw ? 0 : 1;
})");
  run_checked("'" PULSESIM_CXX "' " PULSESIM_CXX_FLAGS
              " -std=c++23 -I usr/include/pulsesim "
              "user.cpp usr/lib*/libpulsesim_chip.a -o user && ./user");
}

TEST_F(Install, RtlLintsBesideAModuleWithATimescaleInEitherOrder) {
  install();
  const std::string lint = "verilator --lint-only --top-module timed_top ";
  const std::string rtl = " usr/share/pulsesim/rtl/*/*.v ";
  const std::string user_file = " \"$SOURCE/tb/cases/timed_top.v\" ";
  run_checked(lint + rtl + user_file);
  run_checked(lint + user_file + rtl);
  EXPECT_EQ(sandbox.shell("grep -L 'lint_off TIMESCALEMOD'" + rtl).out, "");
}

TEST_F(Install, FindPackageGivesTheChip) {
  install();
  expect_downstream_works("-DCMAKE_PREFIX_PATH=\"$PWD/usr\"");
}

TEST_F(Install, FetchContentGivesTheChip) {
  run_checked(
      "mkdir repository && cd repository && for entry in CMakeLists.txt cmake rtl scripts sim; do "
      "cp -r \"$SOURCE/$entry\" .; done && git init -q -b main && git add . && "
      "git -c user.name=test -c user.email=test -c commit.gpgsign=false commit -q -m copy");
  expect_downstream_works(
      "-DCMAKE_DISABLE_FIND_PACKAGE_pulsesim=ON -DPULSESIM_URL=\"file://$PWD/repository\"");
}

}  // namespace
}  // namespace pulsesim::test
