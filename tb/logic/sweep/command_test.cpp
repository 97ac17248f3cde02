// pulsesim sweep, on designs whose results follow from mathematics.
#include "tb/harness/command.h"

#include <fmt/format.h>

#include <cmath>

#include "sim/logic/lanes/instruction_set.h"
#include "sim/logic/sweep/sweep.h"

namespace pulsesim::test {
namespace {

using testing::HasSubstr;

std::string sweep_example(const std::string& name) {
  return "sweep --rtl \"$SOURCE/examples/designs/" + name + ".v\" ";
}

const std::string kMultiplier = "sweep --top pn_unipolar_multiplier ";

void expect_mean(const nlohmann::json& estimate, double expected) {
  EXPECT_NEAR(estimate["mean"].get<double>(), expected,
              5 * estimate["std_error"].get<double>() + 1e-9);
}

TEST(Sweep, StanhFollowsItsMarkovChain) {
  const nlohmann::json result =
      run_json(sweep_example("stanh") + "--stream x=0.2:0.8:0.1 --warmup 500");
  EXPECT_EQ(result["design"]["clock"], "clk");
  EXPECT_EQ(result["design"]["resets"]["rst"], 1);
  ASSERT_EQ(result["points"].size(), 7U);
  EXPECT_EQ(result["points"][1]["inputs"]["x"], 0.3);
  for (const nlohmann::json& point : result["points"]) {
    const double x = point["inputs"]["x"];
    const double odds = std::pow(x / (1 - x), 4);
    expect_mean(point["outputs"]["y"], odds / (1 + odds));
  }
}

TEST(Sweep, ErrorBarsAndErrorAgainstLengthAreBinomial) {
  const nlohmann::json result =
      run_json(kMultiplier +
               "--stream a_i=0.6 --stream b_i=0.5 --trials 5000 --cycles 1000 "
               "--expect 'product_o=a_i*b_i'");
  EXPECT_NEAR(result["points"][0]["outputs"]["product_o"]["std_error"].get<double>() /
                  std::sqrt(0.21 / 5e6),
              1, 0.05);
  const nlohmann::json& lengths = result["errors"]["product_o"]["lengths"];
  ASSERT_EQ(lengths.size(), 7U);
  for (const nlohmann::json& length : lengths) {
    EXPECT_NEAR(length["rms_error"].get<double>() / std::sqrt(0.21 / length["cycles"].get<int>()),
                1, 0.05);
  }
}

TEST(Sweep, SobolAndLfsrSourcesAreExactOverAPeriod) {
  const nlohmann::json sobol =
      run_json(kMultiplier +
               "--stream a_i=0.375 --stream b_i=0.3125 --source sobol --cycles 128 --warmup 5");
  EXPECT_EQ(sobol["points"][0]["outputs"]["product_o"]["sum"], 15 * 256);
  EXPECT_EQ(sobol["points"][0]["outputs"]["product_o"]["std_error"], 0);
  const nlohmann::json lfsr =
      run_json(kMultiplier + "--stream a_i=0.2 --stream b_i=1 --source lfsr --cycles 255");
  EXPECT_EQ(lfsr["points"][0]["outputs"]["product_o"]["sum"], 51 * 256);
}

TEST(Sweep, CorrelationSetsTheSccAndMakesTheDividerWork) {
  const Sandbox box;
  box.write("m.v",
            "module m (input a, b, output p, q, r); assign {p, q, r} = {a, b, !b}; endmodule");
  for (const std::string source : {"random", "lfsr", "sobol"}) {
    const nlohmann::json scc =
        run_json("sweep --rtl m.v --stream a=0.3 --stream b=0.6 --correlate a,b --source " + source,
                 box)["points"][0]["scc"];
    EXPECT_NEAR(scc["p,q"].get<double>(), 1, 1e-9);
    EXPECT_NEAR(scc["p,r"].get<double>(), -1, 1e-9);
  }
  const nlohmann::json point = run_json("sweep --rtl m.v --stream a,b=0.4", box)["points"][0];
  EXPECT_NEAR(point["scc"]["p,q"].get<double>(), 0, 0.03);
  expect_mean(run_json(sweep_example("divider") +
                       "--stream dividend=0.2 --stream divisor=0.8 --correlate dividend,divisor "
                       "--warmup 32")["points"][0]["outputs"]["quotient"],
              0.25);
}

TEST(Sweep, ReadsPointsFromCsv) {
  const Sandbox box;
  box.write("p.csv", "Windows\r\n\r\nNW;NE;SW;SE\r\n0,1;0,9;0,1;0,9\r\n0,9;0,2;0,2;0,2\r\n");
  const nlohmann::json points = run_json(
      sweep_example("edge_detector") + "--inputs p.csv --correlate nw,ne,sw,se --random '*'",
      box)["points"];
  ASSERT_EQ(points.size(), 2U);
  expect_mean(points[0]["outputs"]["gradient"], 0.8);
  expect_mean(points[1]["outputs"]["gradient"], 0.35);
}

TEST(Sweep, SumsSignedAndWideValuesExactly) {
  const Sandbox box;
  box.write("m.v", R"(module m (input signed [7:0] a, input [63:0] b, output signed [7:0] y,
                                output [127:0] z); assign y = a; assign z = {b, b}; endmodule)");
  const std::string command =
      "pulsesim sweep --rtl m.v --value a=-2:-1 --value b=0xffffffffffffffff"
      " --cycles 2 --trials 5";
  // 10 (2^128 - 1)
  EXPECT_THAT(box.shell(command + " --json").out,
              HasSubstr(R"("y":{"sum":-20,"mean":-2,"std_error":0},)"
                        R"("z":{"sum":3402823669209384634633746074317682114550,)"));
  EXPECT_THAT(box.shell(command + " --csv").out,
              HasSubstr("z_std_error\n-2,18446744073709551615,-20,-2,0,"));
}

TEST(Sweep, ResetLastsTwoEdgesAndOutputsAreReadBeforeTheEdge) {
  const Sandbox box;
  box.write("m.v",
            R"(module m (input clk, rst_n, output reg [7:0] age = 10, output reg [7:0] count);
    always @(posedge clk) begin age <= age + 1; count <= rst_n ? count + 1 : 0; end endmodule)");
  const nlohmann::json outputs = run_json(
      "sweep --rtl m.v --warmup 1 --cycles 3 --trials 1 --vcd t.vcd", box)["points"][0]["outputs"];
  EXPECT_EQ(outputs["age"]["sum"], 13 + 14 + 15);
  EXPECT_EQ(outputs["count"]["sum"], 1 + 2 + 3);
  EXPECT_TRUE(outputs["count"]["std_error"].is_null());
  EXPECT_THAT(box.read("t.vcd"), testing::ContainsRegex("#500\n(.*\n)*b0*1111 "));
}

TEST(Sweep, TracesTheTrialThatWasCounted) {
  const Sandbox box;
  box.write("m.v", R"(module m (input clk, x, output reg [9:0] total);
    always @(posedge clk) total <= total + x; endmodule)");
  const nlohmann::json points = run_json(
      "sweep --rtl m.v --stream x=0:1:0.002 --warmup 900 --cycles 1 --trials 1 --vcd t.vcd "
      "--point 300 --window 900:+1",
      box)["points"];
  EXPECT_THAT(box.read("t.vcd"),
              testing::ContainsRegex(
                  fmt::format("\nb0*{:b} ", points[300]["outputs"]["total"]["sum"].get<int>())));
}

TEST(Sweep, FlipsFollowTheTelegraphProcess) {
  const Sandbox box;
  box.write("m.v", R"(module m (input clk, load, output reg [1:0] q);
    always @(posedge clk) q <= load ? 0 : q; endmodule)");
  for (const double rate : {0.001, 0.01}) {
    const nlohmann::json result = run_json(
        fmt::format(
            "sweep --rtl m.v --value load=0 --warmup 50 --cycles 1 --trials 1e5 --flip-rate {}",
            rate),
        box);
    expect_mean(result["points"][0]["outputs"]["q"], 3 * (1 - std::pow(1 - 2 * rate, 50)) / 2);
  }
}

TEST(Sweep, SumsAreIndependentOfInstructionSetThreadsAndReports) {
  const Sandbox box;
  const std::string command =
      "pulsesim " + sweep_example("stanh") +
      "--stream x=0.1:0.9:0.2 --trials 333 --cycles 9999 --flip-rate 1e-3 --csv ";
  const std::string columns = " | cut -d, -f1-4";
  const std::string expected = box.shell(command + "--threads 1" + columns).out;
  EXPECT_THAT(expected, testing::StartsWith("x,y_sum,y_mean,y_std_error\n0.1,"));
  for (const lanes::InstructionSet set : lanes::get_supported_instruction_sets()) {
    EXPECT_EQ(box.shell(fmt::format("PULSESIM_ISA={} {}{}", get_name(set), command, columns)).out,
              expected);
  }
  EXPECT_EQ(box.shell(command + "--expect y=x --plot p.svg" + columns).out, expected);
  EXPECT_THAT(box.read("p.svg"), HasSubstr("Error against stream length"));
  EXPECT_NE(box.shell(command + "--seed 1" + columns).out, expected);
}

TEST(Sweep, CountsToggles) {
  logic::Design design;
  logic::Netlist& netlist = design.netlist;
  netlist.port_order = {"a", "b"};
  netlist.inputs = {{"a", {netlist.add_net()}}, {"b", {netlist.add_net()}}};
  const auto product = netlist.add_gate(logic::Netlist::Function::kAnd, 2, 3);
  const sweep::SwitchingActivity activity = sweep::count_toggles(
      design, {.inputs = {{"a"}, {"b"}}, .levels = {0.5, 0.4}, .trial_count = 300});
  EXPECT_NEAR(activity.high_fractions[product], 0.2, 0.004);
  EXPECT_NEAR(activity.toggles_per_cycle[product], 2 * 0.2 * 0.8, 0.006);
  EXPECT_EQ(activity.high_fractions[1], 1);
  EXPECT_EQ(activity.toggles_per_cycle[1], 0);
}

TEST(Sweep, RejectsBadOptions) {
  const std::string stanh = sweep_example("stanh");
  expect_rejection("sweep", "--rtl");
  expect_rejection("sweep --rtl absent.v", "absent.v");
  expect_rejection(stanh, "no stimulus for input x");
  expect_rejection(stanh + "--stream z=1", "has no input 'z'");
  expect_rejection(stanh + "--stream x=1.5", "from 0 to 1");
  expect_rejection(stanh + "--stream x=1:0:0.1", "the step");
  expect_rejection(stanh + "--stream x=0:1", "FROM:TO:STEP");
  expect_rejection(stanh + "--value x=2", "an integer from");
  expect_rejection(stanh + "--value x=1 --random x", "driven twice");
  expect_rejection(stanh + "--random x --random clk", "is the clock");
  expect_rejection(stanh + "--stream x=1 --expect y=w", "'w' is not an input");
  expect_rejection(stanh + "--stream x=1 --expect 'y=(x'", "parenthesis");
  expect_rejection(stanh + "--stream x=1 --expect w=x", "'w' is not an output");
  expect_rejection(stanh + "--stream x=1 --vcd t.vcd --trial 256", "--trial below 256");
}

}  // namespace
}  // namespace pulsesim::test
