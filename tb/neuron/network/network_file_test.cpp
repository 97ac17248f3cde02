#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/neuron/network/network.h"

namespace pulsesim::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kHeader = "chip = 'plus'\ninputs = ['a']\noutputs = ['n']\n";
constexpr const char* kNeuron = "[[neuron]]\nname = 'n'\nfrom = ['a']\nweights = [1]\n";

neuron::Network parse_text(const std::string& text) {
  return neuron::parse_network(TextFile("n.toml", text));
}

void expect_invalid(const std::string& text, const std::string& cause) {
  EXPECT_THAT([&] { parse_text(text); }, ThrowsMessage<InputError>(HasSubstr(cause)));
}

TEST(NetworkFile, RejectsDeepKeysWhateverTheirSegments) {
  for (const char* segment : {R"("[")", "','", R"("\"=")", "'#'", "b"}) {
    std::string key;
    for (int level = 0; level < 100'000; ++level) {
      key += level % 5 == 0 ? fmt::format("{}.", segment) : "a.";
    }
    expect_invalid(key + "a = 1\n", "nested too deeply");
    expect_invalid("x = '''\n''''\n[" + key + "a]\n", "nested too deeply");
  }
}

TEST(NetworkFile, AcceptsDotsInCommentsStringsAndNumbers) {
  std::string names = "'a'";
  std::string ranges = "[0.0, 1.5]";
  for (int i = 0; i < 1001; ++i) {
    names += fmt::format(R"(, "g{}.1")", i);
    ranges += ", [0.5, 1.5]";
  }
  const neuron::Network network =
      parse_text(fmt::format("#{} it's\nchip = 'plus'\ninputs = [{}]\ninput_range = [{}]\n"
                             "outputs = ['n']\n{}",
                             std::string(2000, '.'), names, ranges, kNeuron));
  EXPECT_EQ(network.inputs.back().name, "g1000.1");
}

TEST(NetworkFile, WritesWhatItReads) {
  const std::string text = R"(chip = "plus"
inputs = ["a", "b"]
outputs = ["n"]
labels = ["say \"x\""]
samples = 512
input_range = [[-1, 1e+30], [0, 1]]

[[preprocess]]
input = "a"
missing = 0.25
breakpoints = [[-1, 0], [2, 0.75], [1e+30, 1]]

[[preprocess]]
input = "b"
column = "sex"
category = "male"
other_category = "female"

[[neuron]]
name = "n"
from = ["a", "n"]
weights = [1, -2048]
bias = 3
window = 64
gain = 0.5
)";
  EXPECT_EQ(neuron::format_network(parse_text(text)), text);
}

TEST(NetworkFile, RejectsInvalidPreprocessing) {
  for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
           {"input = 'n'", "'n' is a neuron, not an input"},
           {"column = 'a'", "the key 'input' is missing"},
           {"input = 'a'\ncategroy = 'x'", "did you mean 'category'?"},
           {"input = 'a'\nother_category = 'x'", "needs 'category'"},
           {"input = 'a'\nbreakpoints = [[0, 0]]", "at least two breakpoints"},
           {"input = 'a'\nbreakpoints = [[1, 0], [1, 1]]", "must increase in value"},
           {"input = 'a'\n[[preprocess]]\ninput = 'a'", "has two [[preprocess]] tables"}}) {
    expect_invalid(fmt::format("{}{}[[preprocess]]\n{}\n", kHeader, kNeuron, keys), cause);
  }
}

TEST(NetworkFile, RejectsChipsThatDifferInTiming) {
  expect_invalid(fmt::format("{}{}chip = '1995'\n", kHeader, kNeuron), "cannot share a board");
}

}  // namespace
}  // namespace pulsesim::test
