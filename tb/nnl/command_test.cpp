// `pulsesim nnl` and its examples.
#include "tb/harness/command.h"

#include <cmath>
#include <sstream>

#include "tb/nnl/memory_host.h"

namespace pulsesim::test {
namespace {

std::vector<std::string> run_example(const std::string& name) {
  std::istringstream output(
      run_json("nnl $SOURCE/examples/nnl/" + name)["output"].get<std::string>());
  std::vector<std::string> lines;
  for (std::string line; std::getline(output, line);) lines.push_back(line);
  return lines;
}

std::vector<double> parse_numbers(const std::string& text) {
  std::istringstream stream(text);
  std::vector<double> numbers;
  for (double number = 0; stream >> number;) numbers.push_back(number);
  return numbers;
}

TEST(NnlCommand, PerceptronLearnsXorAndTheEncoder) {
  int pattern_count = 0;
  for (const std::string& line : run_example("mlp.nnl")) {
    const std::size_t arrow = line.find("->");
    if (arrow == std::string::npos) continue;
    std::vector<double> expected = parse_numbers(line.substr(0, arrow));
    if (expected.size() == 2) expected = {expected[0] != expected[1] ? 1.0 : 0.0};
    EXPECT_THAT(parse_numbers(line.substr(arrow + 2)),
                testing::Pointwise(testing::DoubleNear(0.25), expected));
    ++pattern_count;
  }
  EXPECT_EQ(pattern_count, 8);
}

// Five words are far below the capacity of 100 nodes, and a probe with half of its bits wrong
// carries no information.
TEST(NnlCommand, HopfieldMemoryRecallsNearProbes) {
  const std::vector<std::string> lines = run_example("hopfield.nnl");
  ASSERT_EQ(lines.size(), 7);
  EXPECT_EQ(lines[1], "0 wrong bits: 100 of 100 probes recalled");
  EXPECT_EQ(lines[2], "10 wrong bits: 100 of 100 probes recalled");
  EXPECT_LT(parse_numbers(lines[6].substr(lines[6].find(':') + 1)).at(0), 20);
}

TEST(NnlCommand, SorbfnCoversEveryCluster) {
  const std::vector<std::string> lines = run_example("sorbfn.nnl");
  ASSERT_EQ(lines.size(), 12);
  for (const auto& [x, y] : {std::pair{0.2, 0.5}, {0.8, 0.8}, {0.8, 0.2}}) {
    double win_count = 0;
    for (std::size_t index = 2; index < lines.size(); ++index) {
      const std::vector<double> node = parse_numbers(lines[index]);
      if (std::abs(node.at(2) - x) < 0.1 && std::abs(node.at(3) - y) < 0.1) win_count += node[1];
    }
    EXPECT_NEAR(win_count, 1000, 50) << x << ' ' << y;
  }
}

TEST(NnlCommand, EmittedCPrintsWhatTheInterpreterPrints) {
  const Sandbox sandbox;
  for (const std::string name : {"mlp", "hopfield", "sorbfn"}) {
    const std::string command = "pulsesim nnl --seed 5 $SOURCE/examples/nnl/" + name + ".nnl";
    const CommandResult compiled = sandbox.shell(
        command + " --emit-c t.c && gcc -std=c89 -pedantic-errors -O1 t.c -o t && ./t");
    EXPECT_EQ(compiled.status, 0) << compiled.err;
    EXPECT_EQ(compiled.out, sandbox.shell(command).out);
  }
}

TEST(NnlCommand, OptionsOverrideTheRepresentationAndTheSeed) {
  const Sandbox sandbox;
  sandbox.write("t.nnl", make_nnl_source("representation(16, 10)\noutput(screen, 1.0 / 3)"));
  EXPECT_EQ(run_json("nnl --representation 8,2 t.nnl", sandbox)["output"], "T\n0.25");
  expect_rejection("nnl t.nnl --representation 40,2", "expected a width", sandbox);
  sandbox.write("t.nnl", make_nnl_source("seedr = 7\noutput(screen, random(9))"));
  EXPECT_NE(run_json("nnl t.nnl --seed 1", sandbox), run_json("nnl t.nnl", sandbox));
}

TEST(NnlCommand, RunsRawCOnlyOnRequest) {
  const Sandbox sandbox;
  sandbox.write("t.nnl", make_nnl_source("cvar int factor = 6;\nint_a = 7\n"
                                         "ccode \"int_a *= factor;\"\noutput(screen, int_a)"));
  expect_rejection("nnl t.nnl", "t.nnl:2:6: raw C", sandbox);
  EXPECT_EQ(sandbox.shell("pulsesim nnl t.nnl --allow-ccode").out, "T\n42");
  EXPECT_EQ(run_json("nnl t.nnl --allow-ccode", sandbox)["output"], "T\n42");
}

TEST(NnlCommand, WritesFilesWholeAndNeverOverAnInput) {
  const Sandbox sandbox;
  sandbox.write("data", "3");
  sandbox.write("t.nnl", make_nnl_source("filein(name, \"data\")\nfileout(message, \"To? \")\n"
                                         "output(file, \"x\")\nint_a = inkey()\n"
                                         "outputl(file, int_a * infile)"));
  EXPECT_EQ(sandbox.shell("echo out 2 | pulsesim nnl t.nnl").out, "T\nTo? ");
  for (const std::string keys : {"out bad", "data 2", "t.nnl 2"}) {
    EXPECT_EQ(sandbox.shell("echo " + keys + " | pulsesim nnl t.nnl").status, 2) << keys;
  }
  EXPECT_EQ(sandbox.read("out"), "x  6.00\n");
  EXPECT_EQ(sandbox.read("data"), "3");
  expect_rejection("nnl t.nnl --emit-c t.nnl", "--emit-c", sandbox);
}

TEST(NnlCommand, BadProgramExitsWithACaret) {
  const Sandbox sandbox;
  sandbox.write("t.nnl", make_nnl_source("int_a = * 2"));
  expect_rejection("nnl t.nnl", "t.nnl:2:9: expected a value\n  int_a = * 2\n          ^", sandbox);
}

}  // namespace
}  // namespace pulsesim::test
