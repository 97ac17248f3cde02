// pulsesim wdl as a script sees it.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "sim/neuron/parts/parts.h"
#include "tb/harness/sandbox.h"
#include "tb/logic/trace/vcd.h"
#include "tb/logic/wdl/replay_text.h"

namespace pulsesim::test {
namespace {

TEST(WdlCommand, ExitStatusIdentifiesErrorKindOnBothEngines) {
  const Sandbox sandbox;
  const std::pair<const char*, int> cases[] = {
      {"Expect(ld, 0);", 0}, {"Expect(ld, 1);", 1}, {"ld = 1 / ld;", 2}, {"ld = ;", 2}};
  for (const std::string engine : {"systemc", "verilator"}) {
    for (const auto& [statement, status] : cases) {
      sandbox.write("t.wdl", wrap_in_main(std::string("Simulate; ") + statement));
      const CommandResult output =
          sandbox.shell("pulsesim wdl t.wdl --part UD12BITST --engine " + engine);
      EXPECT_EQ(output.status, status) << statement;
      EXPECT_EQ(output.err.rfind("pulsesim: t.wdl:2:", 0) == 0, status != 0) << output.err;
    }
  }
}

TEST(WdlCommand, PrintsOneJsonObject) {
  const Sandbox sandbox;
  sandbox.write("t.wdl",
                wrap_in_main("Set_Cycle(30); clkPulse(clk); Print(\"hello\"); Expect(clk, 0);"));
  const CommandResult output = sandbox.shell("pulsesim wdl t.wdl --part pn_weight_counter --json");
  const auto result = nlohmann::json::parse(output.out);
  EXPECT_EQ(result["steps"], 2);
  EXPECT_EQ(result["time_ns"], 60);
  EXPECT_EQ(result["expectations"], 1);
  EXPECT_EQ(output.err, "hello\n");
}

TEST(WdlCommand, NamesTheCauseOfBadUsage) {
  const Sandbox sandbox;
  sandbox.write("t.wdl", "main() { Input clk; Simulate; }");
  sandbox.write("utf16.wdl", std::string("\xff\xfem\0a\0", 6));
  sandbox.write("large.wdl", std::string(17 << 20, ' '));
  const std::pair<const char*, const char*> cases[] = {
      {"t.wdl", "--part"},
      {"--part neur", "name a WDL file"},
      {"t.wdl --part nuer", "did you mean 'neur'"},
      {"none.wdl --part neur", "cannot open"},
      {"utf16.wdl --part neur", "UTF-8"},
      {"large.wdl --part neur", "16 MiB"},
      {"t.wdl --part neur --window 0:9", "--vcd"},
      {"t.wdl --part neur --testbench t.wdl", "an input"}};
  for (const auto& [arguments, cause] : cases) {
    const CommandResult output = sandbox.shell(std::string("pulsesim wdl ") + arguments);
    EXPECT_EQ(output.status, 2) << arguments;
    EXPECT_THAT(output.err, testing::HasSubstr(cause));
  }
  EXPECT_THAT(sandbox.shell("pulsesim wdl t.wdl --part count80").err,
              testing::HasSubstr("no Input is declared for rst"));
}

TEST(WdlCommand, ListsPinsThatEveryPartTakes) {
  const Sandbox sandbox;
  EXPECT_THAT(sandbox.shell("pulsesim wdl --list").out,
              testing::ContainsRegex("rst +rst_ni +active low"));
  const auto parts =
      nlohmann::json::parse(sandbox.shell("pulsesim wdl --list --json").out)["parts"];
  ASSERT_EQ(parts.size(), neuron::get_part_names().size());
  for (const auto& part : parts) {
    std::string declarations;
    for (const auto& pin : part["pins"]) {
      declarations += (pin["direction"] == "output" ? "Output " : "Input ") +
                      pin["name"].get<std::string>() + ";\n";
    }
    EXPECT_EQ(replay_text(declarations + "main() { Simulate; }", part["name"]), "") << part["name"];
  }
}

TEST(WdlCommand, PartsWithoutExampleMatchThesis) {
  EXPECT_EQ(replay_text("main() { Input clk, rst; Output cnt80; rst = 0; Simulate; rst = 1;"
                        "for (i = 1; i <= 200; i++) { clkPulse(clk); if (cnt80) Print(i); } }",
                        "count80"),
            "79\n159\n");
  EXPECT_EQ(replay_text("main() { Input clk, in(0:4), ud, ld; Output cntout(0:4); in = 16; ld = 1;"
                        "clkPulse(clk); ld = 0; do { for (i = 0; i < 40; i++) clkPulse(clk);"
                        "Print(cntout); } while (++ud); }",
                        "ud5bitst"),
            "0\n31\n");
  // Tap-off 3 is the XOR of stages 11, 18 and 23.
  EXPECT_EQ(replay_text("main() { Input in(1:27); Output prbsout(1:38); for (k = 1; k <= 27; k++) {"
                        "in = 0; in(k) = 1; Simulate; if (prbsout(3)) Print(k); } }",
                        "prbs27to38"),
            "11\n18\n23\n");
}

TEST(WdlCommand, TraceShowsDeclaredPinsAndBothDirectionsOfInit) {
  const Sandbox sandbox;
  sandbox.write("t.wdl",
                "main() { Input Clk, rw, In(7:4); Output init(0:11); In = 9; init = 100;"
                "clkPulse(Clk); init = 7; rw = 1; clkPulse(Clk); }");
  ASSERT_EQ(sandbox.shell("pulsesim wdl t.wdl --part neur --vcd w.vcd --inner").status, 0);
  const Vcd vcd(sandbox.read("w.vcd"));
  EXPECT_EQ(vcd.signals.at("neur.Clk"), (History{{0, 1}, {50, 0}, {100, 1}, {150, 0}}));
  EXPECT_EQ(vcd.ranges.at("neur.In"), "[7:4]");
  EXPECT_EQ(vcd.at("neur.In", 0), 9);
  EXPECT_EQ(vcd.at("neur.rtl.in_i", 0), 0x90);
  EXPECT_EQ(vcd.at("neur.init", 0), 100);
  EXPECT_EQ(vcd.at("neur.init", 100), 100);
}

}  // namespace
}  // namespace pulsesim::test
