// Bad input exits 2, with the location and the cause.
#include <fmt/format.h>

#include <array>

#include "tb/neuron/run/small_network.h"

namespace pulsesim::test {
namespace {

std::string repeat_text(const std::string& text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST_F(SmallRun, RejectsBadNetworks) {
  const std::vector<std::array<std::string, 3>> cases{
      {"2047", "2048", "n.toml:14:12: a weight must be from -2048 to 2047, not 2048"},
      {"2047", "0.5", "n.toml:14:12: a weight must be an integer"},
      {"2047", "nan", "n.toml:14:12: a weight must be a number"},
      {"= 5", "= -2049", "n.toml:12:8: a bias must be from"},
      {R"(["right"])", "[" + repeat_text(R"("right",)", 17) + "]",
       "17 is more than the limit of 16"},
      {R"(["right"])", R"(["rigth"])", "n.toml:13:9: unknown name 'rigth'"},
      {R"(["right"])", R"(["rigth"])", "did you mean 'right'?"},
      {R"(name = "mid")", R"(name = "left")", "n.toml:11:8: the name 'left' is used twice"},
      {"bias", "Bias", "n.toml:12:1: unknown key 'Bias'; did you mean 'bias'?"},
      {"1000, ", "", "n.toml:8:11: neuron 'out' has 1 weights but 2 sources"},
      {"weights = [2047]", "", "n.toml:10:1: the key 'weights' is missing"},
      {R"(["out"])", R"(["left"])", "n.toml:3:12: 'left' is an input"},
      {"1995", "1996", "n.toml:1:8: chip must be"},
      {"bias = 5", "gain = 2", "n.toml:12:8: 'gain' needs chip = \"plus\""},
      {"bias = 5", "bias = = 5", "n.toml:12:8: "},
      {"= 5", "= " + repeat_text("[", 100'000), "n.toml:12:"},
      {"bias", repeat_text("a.", 100'000) + "a", "nested too deeply"},
      {R"("left", "right")", repeat_text(R"("x",)", 20'001), "more than the limit of 20,000"},
  };
  for (const auto& [from, to, message] : cases) {
    change_network(from, to);
    expect_rejection(kCommand, message, box);
  }
}

TEST_F(SmallRun, RejectsBadPatterns) {
  const std::vector<std::array<std::string, 2>> cases{
      {"left,rihgt\n0,0\n", "p.csv:1:1: the header has no column 'right'; did you mean 'rihgt'?"},
      {"left,right\n0,1\n0,high\n", "p.csv:3:3: column 'right': 'high' is not a number"},
      {"left,right\n0,inf\n", "p.csv:2:3: column 'right': 'inf' is not a number"},
      {"left,right\n0,\n", "p.csv:2:3: column 'right': the cell is empty"},
      {"left,right\n0,255\n", "p.csv:2:3: column 'right': 255 is outside input_range"},
      {"left,right\n0,5,0,5\n", "p.csv:2:1: this row has 4 cells, but the header has 2"},
      {"left;right\n0;1,000\n", "a decimal comma or a thousands separator"},
      {"note,left,right\n12\" pipe,1,oops\n", "p.csv:2:12: column 'right': 'oops'"},
      {"0.25,1\n0,0.5\n", "p.csv:1:1: the header is missing"},
      {"left,right,left\n0,0,1\n", "two columns are named 'left'"},
      {"left,right\n0,\"1\n", "p.csv:2:1: a quote in this row is never closed"},
      {"left,right\n", "there are no rows"},
      {"", "the file is empty"},
      {std::string("\xff\xfel\0e\0", 6), "save it as UTF-8"},
  };
  for (const auto& [text, message] : cases) {
    box.write("p.csv", text);
    expect_rejection(kCommand, message, box);
  }
}

TEST_F(SmallRun, RejectsBadOptions) {
  const std::vector<std::array<std::string, 2>> cases{
      {"n.toml --samples 0", "--samples: must be an integer from 1"},
      {"n.toml --samples -1", "--samples: must be an integer from 1"},
      {"n.toml --samples 1e13", "to 1,000,000,000,000"},
      {"n.toml --threads 0", "--threads"},
      {"n.toml --engine quick", "--engine"},
      {"n.toml --samples 1 --vcd absent/w.vcd", "absent/w.vcd: cannot write"},
      {"n.toml --samples 1 --vcd n.toml", "n.toml: this is an input"},
      {"absent.toml", "absent.toml: cannot open"},
      {".", "cannot read"},
      {"/dev/zero", "not UTF-8 text"},
      {"n.toml >/dev/full", "cannot write the results"},
  };
  for (const auto& [arguments, message] : cases) expect_rejection("run " + arguments, message, box);
  EXPECT_EQ(box.read("n.toml"), kSmallNetwork);
}

TEST_F(SmallRun, MultiplexedModeRejectsALoop) {
  change_network(R"(["right"])", R"(["out"])");
  expect_rejection("run n.toml --mode multiplexed", "is on a loop", box);
  EXPECT_EQ(run_json("run n.toml --samples 100", box)["patterns"].size(), 2U);
}

TEST_F(SmallRun, RejectsARunBeyondTheLimitInLittleMemory) {
  std::string inputs = R"("left", "right")";
  for (int i = 0; i < 10'000; ++i) inputs += fmt::format(R"(, "x{}")", i);
  change_network(R"("left", "right")", inputs);
  const CommandResult result = box.shell("(" PULSESIM_MEMORY_CAP "pulsesim run n.toml)");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, testing::HasSubstr("more than the limit of 100,000,000"));
}

}  // namespace
}  // namespace pulsesim::test
