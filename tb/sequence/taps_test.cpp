#include <fmt/format.h>

#include <set>

#include "sim/logic/dut/dut.h"
#include "sim/sequence/taps/delay_finder.h"
#include "sim/sequence/taps/plan.h"
#include "sim/support/random.h"
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

using Stages = std::vector<int>;

std::uint32_t make_stage_mask(const Stages& stages) {
  std::uint32_t mask = 0;
  for (const int stage : stages) mask |= 1U << (stage - 1);
  return mask;
}

/// A register that is advanced by powers of its transition matrix, with no polynomials.
class MatrixRegister {
 public:
  MatrixRegister(int bits, std::uint32_t feedback) : stage_count_(bits) {
    for (int i = 0; i < bits; ++i) {
      powers_[0][i] = (i + 1 < bits ? 2U << i : 0) | (feedback >> i & 1);
    }
    for (int p = 1; p < 32; ++p) {
      for (int i = 0; i < bits; ++i) powers_[p][i] = apply(p - 1, powers_[p - 1][i]);
    }
  }

  /// Whether, from every state, the stages' XOR `delay` clocks on is what stage 1 is now.
  bool has_delay(std::uint32_t stages, std::uint64_t delay) const {
    for (int i = 0; i < stage_count_; ++i) {
      std::uint32_t state = 1U << i;
      for (int p = 0; p < 32; ++p) state = (delay >> p & 1) != 0 ? apply(p, state) : state;
      if (__builtin_parity(state & stages) != (i == 0 ? 1 : 0)) return false;
    }
    return true;
  }

 private:
  std::uint32_t apply(int power, std::uint32_t state) const {
    std::uint32_t next = 0;
    for (int i = 0; i < stage_count_; ++i) next ^= (state >> i & 1) * powers_[power][i];
    return next;
  }

  int stage_count_;
  std::uint32_t powers_[32][32] = {};
};

/// Checks each delay and limit of a plan, and returns its cost by equation 5.9.
double check_plan_and_compute_cost(const nlohmann::json& plan, std::size_t outputs,
                                   std::int64_t tolerance) {
  const Stages feedback = plan["feedback"];
  const MatrixRegister prbs(feedback.back(), make_stage_mask(feedback));
  const std::int64_t period = (std::int64_t{1} << feedback.back()) - 1;
  EXPECT_EQ(plan["outputs"].size(), outputs);
  std::vector<int> loads(33);
  double cost = 0;
  std::int64_t advance = 0;
  for (const nlohmann::json& output : plan["outputs"]) {
    const Stages stages = output["stages"];
    const std::int64_t delay = output["delay"];
    EXPECT_TRUE(prbs.has_delay(make_stage_mask(stages), delay)) << output;
    EXPECT_TRUE(stages.size() >= 2 && stages.size() <= 5) << output;
    const std::int64_t error =
        std::min((delay + advance) % period, period - (delay + advance) % period);
    EXPECT_LE(error, tolerance) << output;
    advance += period / outputs;
    cost += stages.size() * stages.size() + error / 1000.0;
    for (const int stage : stages) ++loads[stage];
  }
  for (const int load : loads) cost += load * load * load;
  EXPECT_NEAR(plan["cost"].get<double>(), cost, 0.01);
  return cost;
}

TEST(Taps, GivesTheWorkedExamplesOfTheThesis) {
  const nlohmann::json small = run_json("taps --feedback D^4+D^3+1 --delay 5 13 --stages D^2+D");
  EXPECT_EQ(small["outputs"][0]["stages"], (Stages{1, 2, 4}));
  EXPECT_EQ(small["outputs"][1]["stages"], (Stages{2, 3}));
  EXPECT_EQ(small["outputs"][2]["delay"], 13);
  const nlohmann::json ten = run_json("taps --bits 10 --max-taps 4");
  EXPECT_EQ(ten["patterns"], 375);
  EXPECT_EQ(ten["essential_patterns"], 129);
}

TEST(Taps, EveryMethodBeatsTheChipsTable) {
  for (const std::string method : {"", "--scheme 2", "--method genetic"}) {
    const auto plan = run_json("taps --bits 27 --outputs 38 --tolerance 100000 " + method);
    EXPECT_EQ(plan["feedback"], (Stages{22, 25, 26, 27}));
    EXPECT_LT(check_plan_and_compute_cost(plan, 38, 100'000), 5530.87) << method;
  }
}

TEST(Taps, PlansOtherSizes) {
  check_plan_and_compute_cost(run_json("taps --bits 4 --outputs 3 --tolerance 2"), 3, 2);
  check_plan_and_compute_cost(run_json("taps --bits 10 --outputs 5 --tolerance 50"), 5, 50);
  check_plan_and_compute_cost(run_json("taps --bits 32 --outputs 8 --tolerance 1e6"), 8, 1'000'000);
}

TEST(Taps, ComputesTheCostOfTheTableInTheRtl) {
  logic::Dut rtl("pn_tap_offs");
  std::vector<taps::TapOff> table(38);
  for (int stage = 0; stage < 27; ++stage) {
    rtl.set("stages_i", 1U << stage);
    for (int k = 0; k < 38; ++k) table[k].stages |= (rtl.get("random_o") >> k & 1) << stage;
  }
  const taps::DelayFinder finder(taps::ShiftRegister::make_maximal(27), 38);
  constexpr std::int64_t kPeriod = 134'217'727;
  for (std::int64_t k = 0; k < 38; ++k) {
    table[k].error = finder.find_delay(table[k].stages) + k * 3'532'045 - kPeriod;
  }
  EXPECT_NEAR(taps::compute_plan_cost(table), 5530.87, 0.005);
}

TEST(Taps, ConvertsBothWaysAtEverySize) {
  SplitMix random(5);
  for (int bits = 4; bits <= 32; ++bits) {
    const auto prbs = taps::ShiftRegister::make_maximal(bits);
    const MatrixRegister matrix(bits, prbs.get_feedback());
    const taps::DelayFinder finder(prbs, 4);
    for (const std::uint64_t delay :
         {std::uint64_t{0}, prbs.get_period() - 1, random.next_below(prbs.get_period())}) {
      EXPECT_TRUE(matrix.has_delay(prbs.compute_stages(delay), delay)) << bits << ' ' << delay;
      EXPECT_EQ(finder.find_delay(prbs.compute_stages(delay)), delay) << bits;
    }
  }
}

TEST(Taps, FeedbackIsPrimitiveIfTheRegisterVisitsEveryState) {
  for (std::uint32_t feedback = 8; feedback < 1024; ++feedback) {
    const taps::ShiftRegister prbs(feedback);
    std::uint64_t cycle_count = 0;
    std::uint32_t state = 1;
    do {
      state = (state << 1 | __builtin_parity(state & feedback)) & prbs.get_period();
      ++cycle_count;
    } while (state != 1);
    EXPECT_EQ(prbs.is_maximal(), cycle_count == prbs.get_period()) << feedback;
  }
}

TEST(Taps, BothEnumerationsVisitTheSameTapOffs) {
  using Visits = std::multiset<std::tuple<std::size_t, taps::Stages, std::uint64_t, std::int64_t>>;
  const auto prbs = taps::ShiftRegister::make_maximal(11);
  for (const std::size_t outputs : {1, 7, 100}) {
    const auto collect_visits = [&](auto visit) {
      Visits visits;
      visit(prbs, {outputs, taps::compute_max_tolerance(prbs, outputs), 1, 4},
            [&](std::size_t k, const taps::TapOff& t) {
              visits.emplace(k, t.stages, t.delay, t.error);
            });
      return visits;
    };
    EXPECT_GT(collect_visits(taps::visit_by_delay).size(), 400U);
    EXPECT_TRUE(collect_visits(taps::visit_by_pattern) == collect_visits(taps::visit_by_delay))
        << outputs;
  }
}

TEST(Taps, InfeasiblePlanSuggestsLimitsAndKeepsTheOldFile) {
  const Sandbox sandbox;
  sandbox.write("taps.vh", "earlier");
  const std::string plan = "pulsesim taps --bits 20 --outputs 12 --verilog taps.vh ";
  const CommandResult rejection = sandbox.shell(plan + "--tolerance 3");
  ASSERT_EQ(rejection.status, 2);
  EXPECT_EQ(sandbox.read("taps.vh"), "earlier");
  const int tolerance = std::stoi(rejection.err.substr(rejection.err.find("--tolerance") + 11));
  const int max_tap_count = std::stoi(rejection.err.substr(rejection.err.find("--max-taps") + 10));
  EXPECT_EQ(sandbox.shell(fmt::format("{} --tolerance {}", plan, tolerance)).status, 0);
  EXPECT_EQ(sandbox.shell(fmt::format("{} --tolerance {}", plan, tolerance - 1)).status, 2);
  EXPECT_EQ(
      sandbox.shell(fmt::format("{} --tolerance 3 --max-taps {}", plan, max_tap_count)).status, 0);
}

TEST(Taps, WritesParametersThatGiveTheDelaysInTheRtl) {
  const Sandbox sandbox;
  run_json("taps --bits 9 --delay 0 100 37 --verilog taps.vh", sandbox);
  sandbox.write("top.v", R"(module top(input clk, input rst_n, output [2:0] out);
    `include "taps.vh"
    wire [WIDTH-1:0] stages;
    pn_prbs #(.WIDTH(WIDTH), .FEEDBACK(FEEDBACK)) prbs(clk, rst_n, stages);
    pn_tap_offs #(.WIDTH(WIDTH), .COUNT(COUNT), .TAPS(TAPS)) taps(stages, out);
    reg [99:0] past;
    reg [6:0] age = 0;
    always @(posedge clk) {past, age} <= {past[98:0], out[0], age + 7'd1};
    wire right = age < 102 || (out[1] == past[99] && out[2] == past[36] && past != 0);
  endmodule)");
  const CommandResult proof = sandbox.shell(
      "yosys -q -p 'hierarchy -top top; proc; flatten; async2sync; sat -verify -seq 120 "
      "-set rst_n 1 -set-at 1 rst_n 0 -set-init-zero -prove right 1' "
      "top.v \"$SOURCE\"/rtl/common/pn_prbs.v \"$SOURCE\"/rtl/common/pn_tap_offs.v");
  EXPECT_EQ(proof.status, 0) << proof.out << proof.err;
}

TEST(Taps, PrintsCsv) {
  EXPECT_EQ(Sandbox().shell("pulsesim taps --feedback D^4+D^3+1 --delay 5 13 --csv").out,
            "output,delay,error,stages\n1,5,,1 2 4\n2,13,,2 3\n");
}

TEST(Taps, WritesOnlyTheParametersToStandardOutput) {
  const CommandResult result = Sandbox().shell("pulsesim taps --bits 9 --delay 3 --verilog -");
  EXPECT_THAT(result.out, testing::StartsWith("// For pn_prbs"));
  EXPECT_THAT(result.out, testing::EndsWith("};\n"));
  EXPECT_THAT(result.err, testing::HasSubstr("period    511"));
}

TEST(Taps, RejectsBadRegistersAndStages) {
  expect_rejection("taps --feedback 2,4", "not primitive");
  expect_rejection("taps --feedback D^4+D^3", "ends in + 1");
  expect_rejection("taps --feedback 3,4 --bits 5", "--bits is 5");
  expect_rejection("taps --bits 33", "4 to 32");
  expect_rejection("taps --bits 8 --stages 1,9", "stage 9");
  expect_rejection("taps --stages 1,1", "twice");
  expect_rejection("taps --bits 4 --outputs 16", "only 15 delays");
  expect_rejection("taps --min-taps 6", "--max-taps");
}

}  // namespace
}  // namespace pulsesim::test
