// Seeded random designs have the same sums on the lane engine as on Verilator.
#include <fmt/format.h>

#include "sim/support/random.h"
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

/// A module of registers of every kind, a memory, and random expressions between them.
class RandomDesign {
 public:
  explicit RandomDesign(std::uint64_t seed) : random_(seed) {}

  std::string generate_module() {
    constexpr int kRegisterCount = 10;
    std::string ports;
    std::string body = "reg [5:0] memory [0:3];\ninitial memory[2] = 45;\n";
    for (int index = 0; index < kRegisterCount; ++index) {
      ports += fmt::format(", output reg {}[{}:0] r{}{}", choose({"", "signed "}),
                           random_.next_below(12), index, choose({"", " = 1"}));
      signals_.push_back(fmt::format("r{}", index));
    }
    body += fmt::format("wire [1:0] address = {};\nwire [5:0] word = memory[address];\n",
                        generate_expression(1));
    body += fmt::format("always @(posedge clk) if (s[0]) memory[u[1:0]] <= {};\n",
                        generate_expression(2));
    body += "reg armed;\nalways @(posedge clk) armed <= u[2];\nwire clear = armed & s[1];\n";
    signals_.emplace_back("word");
    for (int index = 0; index < kRegisterCount; ++index) {
      const std::string value = std::to_string(random_.next_below(4096));
      const std::array<std::array<std::string, 3>, 6> styles{{{"", "s[2]", generate_expression(2)},
                                                              {"", "rst", value},
                                                              {", posedge rst", "rst", value},
                                                              {", negedge rst_n", "!rst_n", value},
                                                              {", posedge rst", "rst", "v"},
                                                              {", posedge clear", "clear", value}}};
      const auto& [event, condition, reset_value] = styles[index % styles.size()];
      body += fmt::format("always @(posedge clk{0}) if ({1}) r{2} <= {3}; else r{2} <= u ^ {4};\n",
                          event, condition, index, reset_value, generate_expression(3));
    }
    return fmt::format(
        "module dut (input clk, rst, rst_n, input [2:0] s, input signed [5:0] u, input [3:0] v{},\n"
        "output [15:0] y);\n{}assign y = {};\nendmodule\n",
        ports, body, generate_expression(3));
  }

 private:
  std::string choose(const std::vector<std::string>& options) {
    return options[random_.next_below(options.size())];
  }

  /// A divisor is ~s, because Verilator folds s / s to 1 even where s is 0.
  std::string generate_expression(int depth) {
    if (depth == 0) return choose(signals_);
    const std::string format =
        choose({"({0} + {1})", "({0} - {1})", "({0} ^ {1})", "({0} | ~{1})", "({0} * {2})",
                "({0} < {1})", "({0} >>> s)", "({0} << s)", "(^{0} ? {1} : {2})",
                "$signed({{{0}, {2}}})", "(-{0})", "$unsigned({0} / {{1'b0, ~s}})",
                "$unsigned({0} % {{1'b0, s}})", "({0} == {2} ? {1} : 7'd9)"});
    const std::string first = generate_expression(depth - 1);
    const std::string second = generate_expression(depth - 1);
    return fmt::format(fmt::runtime(format), first, second, choose(signals_));
  }

  SplitMix random_;
  std::vector<std::string> signals_{"s", "u", "v"};
};

void expect_equal_sums(std::uint64_t seed, const std::string& options) {
  const Sandbox box;
  box.write("dut.sv", RandomDesign(seed).generate_module());
  const std::string command =
      "sweep --rtl dut.sv --stream s=0.3,0.7 --random u --value v=3,12 --trials 70 --cycles 150 " +
      options;
  const nlohmann::json lanes = run_json(command, box);
  const nlohmann::json verilator = run_json(command + " --engine verilator", box);
  EXPECT_EQ(verilator["engine"], "verilator");
  EXPECT_GT(lanes["points"][0]["outputs"]["r1"]["std_error"], 0);
  EXPECT_EQ(lanes["points"], verilator["points"]) << seed << '\n' << box.read("dut.sv");
}

TEST(SweepAgainstVerilator, RandomDesignsHaveEqualSums) {
  for (std::uint64_t seed = 1; seed <= 2; ++seed) expect_equal_sums(seed, "");
}

TEST(SweepAgainstVerilator, BitFlipsGiveEqualSums) { expect_equal_sums(4, "--flip-rate 0.002"); }

}  // namespace
}  // namespace pulsesim::test
