// Wave files: both formats, the save file, and what is left when things go wrong.
#include <gmock/gmock.h>

#include <cstdlib>

#include "sim/logic/dut/dut.h"
#include "tb/harness/sandbox.h"
#include "tb/logic/trace/vcd.h"

namespace pulsesim::test {
namespace {

using testing::HasSubstr;

class TraceFiles : public testing::Test {
 protected:
  /// Clock k of the frame counter ends with the rising edge at 20 k + 10 ns.
  void write_stimulus(const std::string& clocks, const std::string& ending = "") {
    sandbox_.write("s.wdl",
                   "main() { Input clk, rst; Output phase; Set_Cycle(10); clk = 1; rst = 0;\n"
                   "clkPulse(clk); rst = 1; for (i = 1; i < " +
                       clocks + "; i++) clkPulse(clk);\n" + ending + "}\n");
  }
  CommandResult replay(const std::string& options, const std::string& before = "") {
    return sandbox_.shell(before + " pulsesim wdl s.wdl --part count12a " + options);
  }
  Vcd read_fst(const std::string& name) { return Vcd(sandbox_.shell("fst2vcd " + name).out); }
  std::string list_files() {
    return sandbox_.shell("ls -A | grep -vx -e .out -e .err | xargs").out;
  }

  Sandbox sandbox_;
};

TEST_F(TraceFiles, GtkwavesReaderFindsTheSameInBothFormats) {
  sandbox_.write(
      "s.wdl",
      "main() { Input clk, rst, rw, addr, init, in, ud; rst = 0; clkPulse(clk); rst = 1;"
      "for (i = 0; i < 200; i++) { addr = i; init = in = ud = i * 2731; clkPulse(clk); } }");
  for (const char* name : {"a.vcd", "b.FST"}) {
    ASSERT_EQ(
        sandbox_.shell("pulsesim wdl s.wdl --part plus --inner --vcd " + std::string(name)).status,
        0);
  }
  const Vcd vcd(sandbox_.read("a.vcd"));
  ASSERT_EQ(sandbox_.shell("vcd2fst a.vcd c.fst").status, 0);
  for (const Vcd& fst : {read_fst("b.FST"), read_fst("c.fst")}) {
    EXPECT_TRUE(vcd.signals == fst.signals);
    EXPECT_EQ(vcd.ranges, fst.ranges);
    EXPECT_EQ(fst.timescale, "1ns");
    EXPECT_EQ(fst.end, 201 * 100);
  }
  EXPECT_EQ(vcd.at("plus.rtl.u_synapses.u_prbs.stages_q", 0), 0x7ffffff);
  EXPECT_EQ(vcd.ranges.at("plus.rtl.u_config.points_o"), "[203:0]");
}

TEST_F(TraceFiles, TheSaveFileOpensOnThePinsAndSparesTheUsersOwn) {
  write_stimulus("20");
  ASSERT_EQ(replay("--vcd w.vcd --inner").status, 0);
  EXPECT_EQ(sandbox_.shell("grep '^count12a' w.gtkw").out,
            "count12a.clk\ncount12a.rst\ncount12a.phase[3:0]\n");
  sandbox_.write("w.gtkw", "[*]\nmine\n");
  ASSERT_EQ(replay("--vcd w.vcd").status, 0);
  EXPECT_EQ(sandbox_.read("w.gtkw"), "[*]\nmine\n");
}

TEST_F(TraceFiles, AWindowKeepsItsClocksAtTheirTimes) {
  write_stimulus("100");
  ASSERT_EQ(replay("--vcd w.vcd --window 30:+5").status, 0);
  const Vcd vcd(sandbox_.read("w.vcd"));
  EXPECT_EQ(vcd.start, 600);
  EXPECT_EQ(vcd.end, 700);
  EXPECT_EQ(vcd.at("count12a.phase", 610), 30 % 12);
  for (const char* window : {"100:", "5:5", "9:3", "7", "a:b", "1.5:9", "-1:9"}) {
    const CommandResult result = replay("--vcd x.vcd --window=" + std::string(window));
    EXPECT_EQ(result.status, 2) << window;
    EXPECT_THAT(result.err, HasSubstr("the window"));
  }
  EXPECT_EQ(list_files(), "s.wdl w.gtkw w.vcd\n");
}

TEST_F(TraceFiles, AFailedExpectationLeavesTheWavesAndAnyEarlierFile) {
  write_stimulus("20", "Expect(phase, 0);");
  EXPECT_EQ(replay("--vcd w.fst").status, 1);
  EXPECT_EQ(read_fst("w.fst").end, 400);
  sandbox_.write("w.vcd", "earlier");
  EXPECT_THAT(replay("--vcd w.vcd").err, HasSubstr("w.partial.vcd"));
  EXPECT_EQ(sandbox_.read("w.vcd"), "earlier");
  EXPECT_EQ(Vcd(sandbox_.read("w.partial.vcd")).at("count12a.phase", 390), 19 % 12);
}

TEST_F(TraceFiles, CtrlCLeavesReadableWaves) {
  // The first line from the pipe shows that the steps are over and the endless part has begun.
  // Then the pipe fills, so that Ctrl-C finds the program waiting to write.
  write_stimulus("20", "for (i = 0; i >= 0; i++) Print(i);");
  for (const std::string name : {"w.vcd", "w.fst"}) {
    const CommandResult result = sandbox_.shell(
        "mkfifo pipe; pulsesim wdl s.wdl --part count12a --vcd " + name +
        " >pipe & { read -r line; sleep 0.1; kill -INT $!; sleep 0.1; cat >/dev/null; } <pipe;"
        "rm pipe; wait $!");
    EXPECT_EQ(result.status, 130);
    EXPECT_EQ((name == "w.vcd" ? Vcd(sandbox_.read(name)) : read_fst(name)).end, 400);
  }
}

TEST_F(TraceFiles, TooLargeAFileOrAFullDiskLosesNothing) {
  // Random times, which FST cannot compress.
  write_stimulus("1",
                 "for (int r; i < 500000; i++) { r = r * 6364136223846793005 + 1;"
                 "Set_Cycle(r(63:32) + 1); clkPulse(clk); }");
  for (const std::string name : {"w.vcd", "w.fst"}) {
    sandbox_.write(name, "earlier");
    const CommandResult rejected = replay("--wave-limit 1 --vcd " + name);
    EXPECT_EQ(rejected.status, 2);
    EXPECT_THAT(rejected.err, HasSubstr("--window"));
    const CommandResult full = replay("--vcd " + name, "ulimit -f 2;");
    EXPECT_EQ(full.status, 2);
    EXPECT_THAT(full.err, HasSubstr("cannot write"));
    EXPECT_TRUE(sandbox_.read(name) == "earlier");
  }
  EXPECT_EQ(replay("--vcd s.wdl").status, 2);
  EXPECT_EQ(list_files(), "s.wdl w.fst w.vcd\n");
}

TEST_F(TraceFiles, AnyTestRecordsItsPartsWhenTheEnvironmentAsks) {
  setenv("PULSESIM_WAVES", sandbox_.path("t.vcd").c_str(), 1);
  {
    logic::Dut counter("pn_frame_counter");
    counter.reset();
    counter.tick(14);
  }
  unsetenv("PULSESIM_WAVES");
  const Vcd vcd(sandbox_.read("t.vcd"));
  EXPECT_EQ(vcd.at("pn_frame_counter.phase_q", vcd.end), 2);
  EXPECT_EQ(vcd.signals.at("pn_frame_counter.clk_i").size(), 2 * 14);
}

}  // namespace
}  // namespace pulsesim::test
