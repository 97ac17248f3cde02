// What the program leaves on disk with unusual paths, streams and signals.
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

using testing::HasSubstr;

class OutputFiles : public testing::Test {
 protected:
  OutputFiles() { sandbox_.shell("cp \"$SOURCE/examples/encoder424.toml\" n.toml"); }

  std::string list_files() const {
    return sandbox_.shell("LC_ALL=C ls -A | grep -vx -e .out -e .err | xargs").out;
  }

  Sandbox sandbox_;
};

/// Writes Verilog parameters to the path that follows.
const std::string kWriteParameters = "pulsesim taps --bits 9 --delay 3 --verilog ";

/// Writes a trace for longer than any test waits.
const std::string kTraceEndlessly =
    "pulsesim run n.toml --samples 1e9 --pattern 1 --window 0:2e6 --threads 1 --vcd ";

TEST_F(OutputFiles, AnOpenDescriptorIsAppendedTo) {
  for (const std::string target :
       {"/dev/stdout >>log", "- >>log", "/dev/fd/3 3>>log", "/proc/self/fd/1 >>log"}) {
    sandbox_.write("log", "earlier\n");
    EXPECT_EQ(sandbox_.shell(kWriteParameters + target).status, 0);
    EXPECT_THAT(sandbox_.read("log"), testing::StartsWith("earlier\n// For pn_prbs")) << target;
    EXPECT_THAT(sandbox_.read("log"), testing::EndsWith("};\n")) << target;
  }
}

TEST_F(OutputFiles, ARedirectedStreamIsNeverReplaced) {
  for (const std::string target : {"log >>log", "./log 2>>log"}) {
    sandbox_.write("log", "earlier\n");
    EXPECT_EQ(sandbox_.shell(kWriteParameters + target).status, 2);
    EXPECT_THAT(sandbox_.read("log"), testing::StartsWith("earlier\n"));
  }
  EXPECT_EQ(sandbox_.shell(kWriteParameters + "/dev/null >/dev/null").status, 0);
  expect_rejection("taps --delay 3 --verilog - --json", "cannot both write to standard output");
}

TEST_F(OutputFiles, TwoOutputsMayNotBeOneFile) {
  sandbox_.write("p.csv", "a,b,c,d,y\n1,0,0,0,n3\n");
  sandbox_.shell("ln -s w.vcd link");
  for (const std::string plot : {"w.vcd", "./w.vcd", "link", "w.gtkw"}) {
    expect_rejection("run n.toml --inputs p.csv --label y --vcd w.vcd --plot " + plot,
                     "this is another output", sandbox_);
  }
  expect_rejection("run n.toml --inputs - --vcd p.csv <p.csv", "this is an input", sandbox_);
  expect_rejection("run - --inputs -", "cannot both read standard input", sandbox_);
  EXPECT_EQ(list_files(), "link n.toml p.csv\n");
}

TEST_F(OutputFiles, ADanglingLinkIsWrittenThrough) {
  ASSERT_EQ(sandbox_.shell("mkdir d && ln -s d/second first && ln -s target d/second").status, 0);
  EXPECT_EQ(sandbox_.shell(kWriteParameters + "first && test -L first -a -L d/second").status, 0);
  EXPECT_THAT(sandbox_.read("d/target"), HasSubstr("localparam"));
  EXPECT_EQ(sandbox_.shell("ln -s loop loop; " + kWriteParameters + "loop").status, 2);
}

TEST_F(OutputFiles, StandardInputIsAFile) {
  EXPECT_EQ(run_json("run - --samples 100 <n.toml", sandbox_)["patterns"],
            run_json("run n.toml --samples 100", sandbox_)["patterns"]);
}

TEST_F(OutputFiles, ClosedStandardStreamsGiveAnOrdinaryExitStatus) {
  EXPECT_EQ(sandbox_.shell("pulsesim run missing.toml 2>&-").status, 2);
  EXPECT_EQ(sandbox_.shell("pulsesim run missing.toml 2>/dev/full").status, 2);
  EXPECT_EQ(sandbox_.shell("pulsesim run - <&-").status, 2);
  EXPECT_EQ(sandbox_.shell(kWriteParameters + "a.vh 2>&-").status, 0);
  // The file must not take over the descriptor, and receive the table.
  EXPECT_EQ(sandbox_.shell(kWriteParameters + "b.vh >&-").status, 2);
  EXPECT_EQ(sandbox_.read("a.vh"), sandbox_.read("b.vh"));
}

TEST_F(OutputFiles, EveryTerminationSignalSavesThePartialTraceUnderANewName) {
  sandbox_.write("w.vcd", "earlier");
  for (const auto& [signal, status] : {std::pair{"TERM", 130}, {"HUP", 130}, {"PIPE", 141}}) {
    const CommandResult result = sandbox_.shell(
        "env --default-signal " + kTraceEndlessly +
        "w.vcd & until test -s .pulsesim-$!-*.part || ! kill -0 $!; do sleep 0.02; done; kill -" +
        signal + " $!; wait $!");
    EXPECT_EQ(result.status, status) << signal << ": " << result.err;
  }
  EXPECT_EQ(sandbox_.read("w.vcd"), "earlier");
  EXPECT_EQ(sandbox_.shell("ls -A | grep -c -e '\\.part$'").out, "0\n");
  EXPECT_EQ(sandbox_.shell("grep -l enddefinitions *.vcd | LC_ALL=C sort | xargs").out,
            "w.partial-2.vcd w.partial-3.vcd w.partial.vcd\n");
}

TEST_F(OutputFiles, AClosedPipeEndsTheProgramSilently) {
  const CommandResult result =
      sandbox_.shell("(" + kTraceEndlessly + "-; echo $? >status) | head -c 8");
  EXPECT_EQ(result.out, "$version");
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(sandbox_.read("status"), "141\n");
}

TEST_F(OutputFiles, AFailedWriteOfAWideFstTraceLeavesNothing) {
  // The FST library's scratch files are the first to exceed each limit but the last.
  for (const std::string block_count : {"1", "16", "200"}) {
    const CommandResult result = sandbox_.shell(
        "ulimit -f " + block_count + "; pulsesim run n.toml --window 0:2000 --inner --vcd w.fst");
    EXPECT_EQ(result.status, 2) << block_count;
    EXPECT_THAT(result.err, HasSubstr("cannot write"));
    EXPECT_EQ(list_files(), "n.toml\n");
  }
}

}  // namespace
}  // namespace pulsesim::test
