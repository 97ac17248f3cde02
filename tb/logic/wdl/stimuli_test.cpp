// The stimuli in examples/wdl, on both engines and under Icarus Verilog, and the thesis's listings.
#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "tb/harness/sandbox.h"
#include "tb/logic/trace/vcd.h"

namespace pulsesim::test {
namespace {

struct Stimulus {
  const char* name;
  const char* part;
  int loaded_ns;  // when it has reset the part and loaded all that has no reset
  const char* listing = nullptr;
};

// The weight encoder's output is known after its first frame, and the chips' Init a clock after
// their last word.
constexpr Stimulus kStimuli[] = {{"prbs27", "prbs27", 2000, "prbs27"},
                                 {"comp_iter", "comp_iter", 150, "comp_test"},
                                 {"count12a", "count12a", 0, "count12atst"},
                                 {"ud12bitst", "ud12bitst", 1000, "ud12bitst"},
                                 {"wghtenc", "wghtenc", 27'000},
                                 {"demux5to17", "demux5to17", 0},
                                 {"neur_constants", "neur", 1750},
                                 {"n_pulse_div", "n_pulse_div", 0},
                                 {"gaus1", "gaus1", 0},
                                 {"neur", "neur", 3350},
                                 {"plus", "plus", 5550}};

std::ostream& operator<<(std::ostream& out, const Stimulus& stimulus) {
  return out << stimulus.name;
}

std::string replay_example(const Stimulus& stimulus) {
  return std::string("pulsesim wdl \"$SOURCE\"/examples/wdl/") + stimulus.name + ".wdl --part " +
         stimulus.part;
}

constexpr const char* kIcarus =
    "iverilog -g2005 -s testbench -o tb tb.v \"$SOURCE\"/rtl/*/*.v && vvp -n tb";

class Example : public testing::TestWithParam<Stimulus> {
 protected:
  Sandbox sandbox_;
};

INSTANTIATE_TEST_SUITE_P(Wdl, Example, testing::ValuesIn(kStimuli),
                         testing::PrintToStringParamName());

TEST_P(Example, MeetsItsExpectationsInSystemCAsInThePlainLoop) {
  for (const std::string seed : {"0", "1", "1995"}) {
    const std::string command = replay_example(GetParam()) + " --seed " + seed;
    const CommandResult output = sandbox_.shell(command + " --engine systemc --vcd a.vcd");
    EXPECT_EQ(output.status, 0);
    EXPECT_EQ(output.err, "");
    EXPECT_EQ(sandbox_.shell(command + " --engine verilator --vcd b.vcd").out, output.out);
    EXPECT_TRUE(sandbox_.read("a.vcd") == sandbox_.read("b.vcd"));
  }
}

TEST_P(Example, GivesTheSamePinsUnderIcarusWithNoXAfterResetAndLoad) {
  ASSERT_EQ(sandbox_.shell(replay_example(GetParam()) + " --testbench tb.v").status, 0);
  const CommandResult icarus = sandbox_.shell(kIcarus);
  ASSERT_EQ(icarus.status, 0) << icarus.out << icarus.err;
  int steps = 0, unknown_until = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): both numbers are checked
  ASSERT_EQ(std::sscanf(icarus.out.c_str(), "%d steps, 0 mismatches, no X after %d", &steps,
                        &unknown_until),
            2);
  EXPECT_EQ(std::to_string(steps) + '\n', sandbox_.shell("wc -l <tb.vectors").out);
  EXPECT_LE(unknown_until, GetParam().loaded_ns);
}

TEST(WdlExamples, AreAllInTheListAbove) {
  std::set<std::string> listed, present;
  for (const Stimulus& stimulus : kStimuli) listed.insert(stimulus.name);
  for (const auto& file : std::filesystem::directory_iterator(source_path("examples/wdl"))) {
    if (file.path().extension() == ".wdl") present.insert(file.path().stem());
  }
  EXPECT_EQ(present, listed);
}

TEST(WdlExamples, IcarusDetectsWrongBit) {
  const Sandbox sandbox;
  const CommandResult icarus =
      sandbox.shell(replay_example(kStimuli[0]) + " --testbench tb.v && " +
                    "sed -i 's/680003f/680003e/' tb.vectors && " + kIcarus);
  EXPECT_NE(icarus.status, 0);
  EXPECT_THAT(icarus.out, testing::HasSubstr("stages_o is 680003f, not 680003e"));
}

/// What the thesis's plots show, at the times that its listings give.
void expect_as_plotted(const std::string& part, const Vcd& vcd) {
  if (part == "prbs27") {
    EXPECT_EQ(vcd.ranges.at("prbs27.p"), "[27:1]");
    EXPECT_EQ(vcd.between("prbs27.p", 2000, 8000),
              (History{{0, 0x7ffffff}, {3000, 0x7fffffe}, {5000, 0x7fffffc}}));
    EXPECT_EQ(vcd.at("prbs27.p", 103'000), 0x680003f);
    EXPECT_EQ(vcd.between("prbs27.p", 104'000, 206'000), vcd.between("prbs27.p", 2000, 104'000));
  } else if (part == "comp_iter") {
    EXPECT_EQ(vcd.between("comp_iter.r", 150, vcd.end), (History{{0, 0}, {250, 1}, {500, 0}}));
    EXPECT_EQ(vcd.between("comp_iter.t", 150, vcd.end), (History{{0, 0}, {750, 1}, {1000, 0}}));
  } else if (part == "count12a") {
    EXPECT_EQ(vcd.signals.at("count12a.cnt12a"),
              (History{{0, 0}, {25'000, 1}, {27'000, 0}, {49'000, 1}, {51'000, 0}}));
    EXPECT_EQ(vcd.signals.at("count12a.rst"), (History{{0, 0}, {4000, 1}, {68'000, 0}}));
  } else {
    std::vector<std::uint64_t> values;
    for (const auto& change : vcd.between("ud12bitst.cntout", 1000, vcd.end)) {
      values.push_back(change.second);
    }
    EXPECT_THAT(values, testing::ElementsAre(0, 0x7fa, 0x7fb, 0x7fc, 0x7fd, 0x7fe, 0x7ff, 0x7fe,
                                             0x7fd, 0x7fc, 0x7fb, 0x7fa, 0x805, 0x804, 0x803, 0x802,
                                             0x801, 0x800, 0x801, 0x802, 0x803, 0x804, 0x805));
    EXPECT_EQ(vcd.signals.at("ud12bitst.cntout").back().first, 65'000);
  }
}

class Listing : public Example {};

INSTANTIATE_TEST_SUITE_P(Wdl, Listing, testing::ValuesIn(kStimuli, kStimuli + 4),
                         testing::PrintToStringParamName());

TEST_P(Listing, OurStimulusShowsWhatTheThesisPlots) {
  ASSERT_EQ(sandbox_.shell(replay_example(GetParam()) + " --vcd w.vcd").status, 0);
  expect_as_plotted(GetParam().part, Vcd(sandbox_.read("w.vcd")));
}

TEST_P(Listing, RunsUnchangedWithTheSamePinActivity) {
  const auto listing = shared_path("wdl/" + std::string(GetParam().listing) + ".wdl");
  if (!listing) GTEST_SKIP() << "the thesis's listings are not in ../shared/wdl";
  sandbox_.write("listing.wdl", sandbox_.read(*listing));
  const std::string part = GetParam().part;
  const CommandResult output =
      sandbox_.shell("pulsesim wdl listing.wdl --vcd a.vcd --part " + part);
  ASSERT_EQ(output.status, 0) << output.err;
  EXPECT_EQ(output.err.contains("'t' is declared Input"), part == "comp_iter");
  ASSERT_EQ(sandbox_.shell(replay_example(GetParam()) + " --vcd b.vcd").status, 0);
  const Vcd theirs(sandbox_.read("a.vcd")), ours(sandbox_.read("b.vcd"));
  EXPECT_EQ(ours.signals, theirs.signals);
  EXPECT_EQ(ours.end, theirs.end);
}

}  // namespace
}  // namespace pulsesim::test
