// Exported boards under Icarus Verilog, Verilator's lint and Yosys, against the reference model.
#include "tb/harness/command.h"
#include "tb/harness/random_network.h"

namespace pulsesim::test {
namespace {

constexpr const char* kIcarus =
    "iverilog -g2005 -Wall -Wno-timescale -o board board.v && vvp -n board";
constexpr const char* kEncoder = "\"$SOURCE\"/examples/encoder424.toml";

/// The rows after the header that the testbench must print.
std::string run_model_rows(const Sandbox& box, const std::string& arguments) {
  const CommandResult run = box.shell("pulsesim run --engine model --json " + arguments);
  EXPECT_EQ(run.err, "");
  const auto result = nlohmann::ordered_json::parse(run.out);
  std::string rows;
  int number = 0;
  for (const auto& pattern : result.at("patterns")) {
    rows += std::to_string(++number);
    for (const auto& neuron : pattern.at("neurons")) rows += "," + neuron.at("ones").dump();
    rows += "\n";
  }
  return rows;
}

/// Returns the header row.
std::string expect_counts_match_run(const Sandbox& box, const std::string& arguments) {
  EXPECT_EQ(box.shell("pulsesim export --testbench --out board.v " + arguments).status, 0);
  const CommandResult icarus = box.shell(kIcarus);
  EXPECT_EQ(icarus.err, "");
  const std::size_t rows = icarus.out.find('\n') + 1;
  EXPECT_EQ(icarus.out.substr(rows), run_model_rows(box, arguments));
  return icarus.out.substr(0, rows);
}

void write_random_board(const Sandbox& box, neuron::ChipKind chip, bool loops) {
  SplitMix random(loops ? 1 : 2);
  neuron::Network network = make_random_network({chip, 2, 2, loops, 0, 8}, random);
  network.invert_inputs = loops;
  network.inputs = {{"a"}, {"b"}};
  box.write("net.toml", neuron::format_network(network));
  box.write("in.csv", "a,b\n0.3,1\n0,0.8\n");
}

TEST(Export, Chip1995CountsMatchRun) {
  for (const bool loops : {false, true}) {
    const Sandbox box;
    write_random_board(box, neuron::ChipKind::k1995, loops);
    expect_counts_match_run(box, "net.toml --inputs in.csv --samples 15 --seed 7");
  }
}

TEST(Export, PlusCountsMatchRun) {
  for (const bool loops : {false, true}) {
    const Sandbox box;
    write_random_board(box, neuron::ChipKind::kPlus, loops);
    expect_counts_match_run(box, "net.toml --inputs in.csv --samples 60 --seed 3");
  }
}

TEST(Export, MixedDistanceBoardCountsMatchRun) {
  const Sandbox box;
  box.write("net.toml", R"(chip = "plus"
inputs = ["a", "b"]
outputs = ["sum"]
[[neuron]]
name = "near"
chip = "distance"
from = ["a", "b"]
center = [0.4, 0.7]
widths = [0.1, 0.3]
window = 8
[[neuron]]
name = "sum"
from = ["near", "a"]
weights = [300, -200]
window = 4
)");
  box.write("in.csv", "a,b\n0.3,1\n0,0.8\n");
  expect_counts_match_run(box, "net.toml --inputs in.csv --samples 60 --seed 3");
}

TEST(Export, TestbenchCsvKeepsFormulaAsText) {
  const Sandbox box;
  box.write("net.toml", R"(chip = "1995"
inputs = ["a"]
outputs = ["=1+1"]
[[neuron]]
name = "=1+1"
from = ["a"]
weights = [1000]
)");
  EXPECT_EQ(expect_counts_match_run(box, "net.toml --samples 10"), "pattern,'=1+1\n");
}

TEST(Export, NamesStayText) {
  const Sandbox box;
  box.write("9 `odd`.toml", R"(chip = "1995"
inputs = ["endmodule */ `define é"]
outputs = ["a\",%d\\ // synthesis translate_off"]
[[neuron]]
name = "a\",%d\\ // synthesis translate_off"
from = ["endmodule */ `define é"]
weights = [1000]
)");
  EXPECT_EQ(expect_counts_match_run(box, "'9 `odd`.toml' --samples 10"),
            "pattern,\"a\"\",%d\\ // synthesis translate_off\"\n");
  const nlohmann::json summary = run_json("export '9 `odd`.toml'", box);
  EXPECT_EQ(summary["top"], "network_9_odd_board");
  EXPECT_THAT(summary["verilog"].get<std::string>(),
              testing::Not(testing::HasSubstr("synthesis translate_off")));
}

TEST(Export, BoardsAreCleanForVerilatorAndYosys) {
  for (const neuron::ChipKind chip : {neuron::ChipKind::k1995, neuron::ChipKind::kPlus}) {
    const Sandbox box;
    write_random_board(box, chip, true);
    const CommandResult result = box.shell(
        "pulsesim export net.toml >board.v && "
        "verilator --lint-only -Wall --top-module net_board board.v && yosys -q -e . -p "
        "'read_verilog -defer board.v; hierarchy -check -top net_board; proc; check -assert'");
    EXPECT_EQ(result.status, 0) << result.out << result.err;
  }
}

TEST(Export, TwoBoardsShareADesign) {
  const CommandResult result = Sandbox().shell(
      std::string("for name in one two; do pulsesim export --name $name ") + kEncoder +
      " >$name.v; done && iverilog -t null -s one_board -s two_board one.v two.v");
  EXPECT_EQ(result.status, 0) << result.err;
}

TEST(Export, RejectsBadUsageAndKeepsFiles) {
  const Sandbox box;
  write_random_board(box, neuron::ChipKind::k1995, false);
  const std::string network = box.read("net.toml");
  box.write("old.v", "kept");
  box.write("bad.csv", "a,b\n0,7\n");
  expect_rejection("export net.toml --out net.toml", "net.toml", box);
  expect_rejection("export net.toml --name 'a b'", "'a_b' can", box);
  expect_rejection("export net.toml --samples 5", "--testbench", box);
  expect_rejection("export net.toml --testbench --inputs bad.csv --out old.v", "bad.csv:2", box);
  EXPECT_EQ(box.read("net.toml"), network);
  EXPECT_EQ(box.read("old.v"), "kept");
}

}  // namespace
}  // namespace pulsesim::test
