// `pulsesim para`.
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

TEST(ParaCommand, ReportsResultsCyclesAndUtilization) {
  const nlohmann::json json = run_json("para $SOURCE/examples/para/dot.para");
  EXPECT_EQ(json["outputs"], nlohmann::json({70.0}));
  EXPECT_EQ(json["variables"]["Bi"], nlohmann::json({5.0, 6.0, 7.0, 8.0}));
  // Four words through each of two gateways, the multiplier and the accumulator; one output; one
  // set.
  EXPECT_EQ(json["sequential_cycles"], 18);
  EXPECT_DOUBLE_EQ(json["utilization"]["mul/div"].get<double>() * json["cycles"].get<int>(), 4);
  EXPECT_EQ(json["utilization"]["add/sub"], 0);
  EXPECT_EQ(Sandbox().shell("pulsesim para $SOURCE/examples/para/dot.para --csv").out,
            "row,output\n0,70\n");
}

TEST(ParaCommand, RbfExampleClassifiesTheProbes) {
  const nlohmann::json json = run_json(
      "para $SOURCE/examples/para/rbf.para --data $SOURCE/examples/para/pattern1.csv "
      "--test $SOURCE/examples/para/probes.csv");
  EXPECT_EQ(json["output_rows"], nlohmann::json({1, 2, 3, 4}));
  EXPECT_THAT(
      json["outputs"].get<std::vector<double>>(),
      testing::ElementsAre(testing::Gt(0.5), testing::Gt(0.5), testing::Lt(0.5), testing::Lt(0.5)));
}

TEST(ParaCommand, TakesDefinitionsAWidthAndATrace) {
  const Sandbox sandbox;
  sandbox.write("t.para", "init g=1\na: connect input -> mulA, g -> mulB, mul -> output\nbranch a");
  sandbox.write("d.csv", "x\n0.5\n40\n");
  EXPECT_EQ(run_json("para -D g=3 t.para --data d.csv --vcd t.vcd", sandbox)["outputs"],
            nlohmann::json({1.5, 120.0}));
  EXPECT_THAT(sandbox.read("t.vcd"), testing::HasSubstr("output_data_o"));
  EXPECT_EQ(run_json("para t.para -D g=3 --data d.csv --width 14 --vcd t.vcd --inner",
                     sandbox)["outputs"],
            nlohmann::json({1.5, 64 - 1.0 / 128}));
  EXPECT_THAT(sandbox.read("t.vcd"), testing::HasSubstr("u_divider"));
  expect_rejection("para t.para --data d.csv --width 12",
                   "d.csv:3:1: column 'x': this does not fit", sandbox);
  expect_rejection("para t.para -D h=3", "no constant 'h'", sandbox);
  expect_rejection("para t.para --data d.csv --vcd d.csv", "--vcd", sandbox);
}

TEST(ParaCommand, DeadlockExitsOneAndKeepsItsTrace) {
  const Sandbox sandbox;
  sandbox.write("t.para", "init i=2, Xi\nset vc1=Xi(i), acu(3)\nconnect vc1 -> acu, acu -> output");
  const CommandResult result = sandbox.shell("pulsesim para t.para --vcd t.vcd");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, testing::HasSubstr("t.para:3:1: deadlock"));
  EXPECT_THAT(result.err, testing::HasSubstr("acu"));
  EXPECT_THAT(sandbox.read("t.vcd"), testing::HasSubstr("deadlock_o"));
}

}  // namespace
}  // namespace pulsesim::test
