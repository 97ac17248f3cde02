// The waves of pulsesim run.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tb/harness/sandbox.h"
#include "tb/logic/trace/vcd.h"

namespace pulsesim::test {
namespace {

using testing::HasSubstr;

class RunTrace : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { write_network("\"a\""); }

  /// Neuron h reads a, b and one more source, and neuron y reads h and b.
  void write_network(const std::string& third) {
    const std::string window = GetParam() == "plus" ? "window = 16\n" : "";
    sandbox_.write("n.toml", "chip = \"" + GetParam() +
                                 "\"\ninputs = [\"a\", \"b\"]\noutputs = [\"y\"]\n" +
                                 "[[neuron]]\nname = \"h\"\nbias = 90\nfrom = [\"a\", \"b\", " +
                                 third + "]\nweights = [700, -400, 50]\n" + window +
                                 "[[neuron]]\nname = \"y\"\nbias = -30\nfrom = [\"h\", \"b\"]\n" +
                                 "weights = [-600, 2047]\n" + window);
    sandbox_.write("p.csv", "a,b\n0.3,0.6\n0.8,0.45\n");
  }

  CommandResult run(const std::string& options) {
    return sandbox_.shell("pulsesim run n.toml --inputs p.csv --vcd w.vcd " + options);
  }

  Vcd run_and_read_trace(const std::string& options) {
    const CommandResult result = run("--samples 10 " + options);
    EXPECT_EQ(result.status, 0) << result.err;
    return Vcd(sandbox_.read("w.vcd"));
  }

  /// The second pattern's clocks 4,001 to 4,300, traced from clock 0 and as a window.
  void expect_window_matches_full_trace(const std::string& options) {
    const Vcd whole = run_and_read_trace("--pattern 2 --seed 5 --window 0:4301 " + options);
    const Vcd window = run_and_read_trace("--pattern 2 --seed 5 --window 4001:4301 " + options);
    ASSERT_EQ(window.start, 400'100);
    ASSERT_EQ(window.signals.size(), whole.signals.size());
    for (const auto& entry : whole.signals) {
      EXPECT_EQ(window.between(entry.first, 400'100, 430'100),
                whole.between(entry.first, 400'100, 430'100))
          << entry.first;
    }
  }

  Sandbox sandbox_;
};

INSTANTIATE_TEST_SUITE_P(Chips, RunTrace, testing::Values("1995", "plus"),
                         [](const auto& chip) { return chip.param; });

TEST_P(RunTrace, ThePulsesInTheWavesAreThoseThatWereCounted) {
  constexpr int kSamples = 60;
  const std::uint64_t sample_ns = GetParam() == "plus" ? 1200 : 8000;
  for (const bool multiplexed : {false, true}) {
    const CommandResult result = run(std::string("--json --seed 3 --samples 60 --mode ") +
                                     (multiplexed ? "multiplexed" : "board"));
    const auto patterns = nlohmann::json::parse(result.out)["patterns"];
    const Vcd vcd(sandbox_.read("w.vcd"));
    History turns = vcd.signals.at("board.pattern");
    ASSERT_EQ(turns.size(), multiplexed ? 4 : 2);
    turns.emplace_back(vcd.end, 0);
    for (std::size_t turn = 0; turn + 1 < turns.size(); ++turn) {
      for (const std::string name : {"h", "y"}) {
        if (multiplexed && vcd.at("board.neuron", turns[turn].first) != (name == "h" ? 1 : 2))
          continue;
        std::uint64_t ones = 0;
        for (int sample = 0; sample < kSamples; ++sample) {
          ones += vcd.at("board.neurons." + (multiplexed ? "chip" : name),
                         turns[turn + 1].first - 1 - sample * sample_ns);
        }
        EXPECT_EQ(patterns[turns[turn].second - 1]["neurons"][name]["ones"], ones) << name;
      }
    }
  }
}

TEST_P(RunTrace, TheHostLoadsTheWeightsBeforeClockZero) {
  const Vcd vcd = run_and_read_trace("--pattern 1");
  EXPECT_EQ(vcd.timescale, "1ns");
  EXPECT_EQ(vcd.at("board.chips.h.rw", 0), 0);
  EXPECT_EQ(vcd.at("board.chips.h.init", 0), 700);
  EXPECT_EQ(vcd.at("board.chips.h.init", 200), 4096 - 400);
  ASSERT_EQ(vcd.signals.at("board.rst").size(), 2);
  EXPECT_EQ(vcd.at("board.clock", vcd.signals.at("board.rst")[1].first), 0);
}

TEST_P(RunTrace, EachNeuronIsItsChipsOutFromTheFirstClockOfEveryPattern) {
  const Vcd vcd = run_and_read_trace("");
  for (const std::string name : {"h", "y"}) {
    History expected = vcd.signals.at("board.chips." + name + ".out");
    for (auto& change : expected) change.second ^= GetParam() == "1995" ? 1 : 0;
    EXPECT_EQ(vcd.signals.at("board.neurons." + name), expected);
  }
}

TEST_P(RunTrace, TheSizeLimitJudgesAnFstFileAsCompressed) {
  // The same waves take more than 4 MiB as a VCD.
  const std::string request = "--pattern 1 --window 0:60000 --wave-limit 2";
  EXPECT_EQ(run(request).status, 2);
  EXPECT_EQ(sandbox_.shell("pulsesim run n.toml --vcd w.fst " + request).status, 0);
}

TEST_P(RunTrace, AJumpGivesEverySignalAsTheWholeRunDoes) {
  expect_window_matches_full_trace("--inner");
}

TEST_P(RunTrace, ALoopIsSimulatedAllTheWay) {
  write_network("\"y\"");
  expect_window_matches_full_trace("");
}

TEST_P(RunTrace, WithSteadyInputsThePinsRepeatAfterThePeriodOfThePrbs) {
  constexpr std::uint64_t kFrom = 1'000'000'000;
  constexpr std::uint64_t kLater = kFrom + 960 * 134'217'727ULL;
  sandbox_.write("p.csv", "a,b\n0,1\n");
  const auto pulses = [&](std::uint64_t from) {
    const Vcd vcd = run_and_read_trace("--window " + std::to_string(from) + ":+2000");
    EXPECT_EQ(vcd.at("board.clock", vcd.start), from);
    return vcd.between("board.chips.y.outwght", 100 * from, vcd.end);
  };
  const History first = pulses(kFrom);
  EXPECT_GT(first.size(), 100);
  EXPECT_EQ(pulses(kLater), first);
  EXPECT_NE(pulses(kLater + 960), first);
}

TEST_P(RunTrace, ARequestThatCannotBeMetNamesTheOption) {
  const std::pair<const char*, const char*> cases[] = {{"--samples 1e11", "--window"},
                                                       {"--samples 1e11", "--pattern"},
                                                       {"--pattern 3", "--pattern"},
                                                       {"--samples 9 --window 1e9:", "--window"}};
  for (const auto& [options, named] : cases) {
    const CommandResult result = run(options);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(named));
    EXPECT_EQ(sandbox_.shell("ls").out, "n.toml\np.csv\n");
  }
}

TEST_P(RunTrace, CtrlCLeavesAWholeTraceOfTheClocksSoFar) {
  for (const std::string name : {"w.vcd", "w.fst"}) {
    const CommandResult result = sandbox_.shell(
        "pulsesim run n.toml --samples 1e12 --pattern 1 --window 0:1e6 --vcd " + name +
        " & while kill -0 $! && ! find . -name '*.part' -size +9k | grep -q .; do sleep 0.01; done;"
        "kill -INT $!; wait $!");
    ASSERT_EQ(result.status, 130) << result.err;
    const Vcd vcd(name == "w.vcd" ? sandbox_.read(name) : sandbox_.shell("fst2vcd w.fst").out);
    EXPECT_GT(vcd.end, 0);
    EXPECT_EQ(vcd.signals.at("board.clk").size(), vcd.end / 50);
    EXPECT_EQ(vcd.at("board.clock", vcd.end), vcd.end / 100 - 1);
  }
}

TEST_P(RunTrace, YosysReplaysTheChipAndAnInnerModule) {
  ASSERT_EQ(run("--samples 10 --pattern 1 --window 1001:+200 --inner").status, 0);
  const std::string scope = "board.chips.h.rtl";
  const std::string chip = GetParam() == "plus" ? "pn_plus" : "pn_chip";
  for (const auto& [module, path] :
       {std::pair<std::string, std::string>{"pn_prbs", scope + ".u_synapses.u_prbs"},
        {"pn_frame_counter", scope + ".u_synapses.u_frame"},
        {chip, scope}}) {
    const CommandResult result = sandbox_.shell(fmt::format(
        "vcd2fst w.vcd w.fst && yosys -q -w 'Unable to find wire' -f 'verilog -defer' -p "
        "'hierarchy -top {}; proc; opt_clean; sim -r w.fst -scope {} -clock clk_i -sim-cmp' "
        "\"$SOURCE\"/rtl/common/*.v \"$SOURCE\"/rtl/chip1995/*.v "
        "\"$SOURCE\"/rtl/plus/*.v",
        module, path));
    EXPECT_EQ(result.status, 0) << module << ": " << result.out << result.err;
  }
}

TEST(RunTraceNames, StayNames) {
  const Sandbox sandbox;
  sandbox.write("n.toml",
                "chip = \"1995\"\ninputs = [\"a b\", \"a.b\", \"größe\"]\noutputs = [\"$end #1\"]\n"
                "[[neuron]]\nname = \"$end #1\"\nbias = 0\nfrom = [\"a b\"]\nweights = [1]\n");
  ASSERT_EQ(sandbox.shell("pulsesim run n.toml --samples 1 --pattern 2 --vcd w.vcd").status, 0);
  const Vcd vcd(sandbox.read("w.vcd"));
  EXPECT_EQ(vcd.at("board.inputs.a_b", vcd.end), 0);
  EXPECT_EQ(vcd.at("board.inputs.a_b_2", vcd.end), 1);
  EXPECT_EQ(vcd.signals.count("board.inputs.größe"), 1);
  EXPECT_EQ(vcd.signals.count("board.chips._end__1.out"), 1);
}

}  // namespace
}  // namespace pulsesim::test
