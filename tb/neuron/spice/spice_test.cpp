// The analogue netlists under ngspice, against their behavioural equations.
#include "sim/neuron/spice/spice.h"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <sstream>

#include "sim/support/random.h"
#include "sim/support/subprocess.h"
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

using neuron::AnalogCircuit;
using Table = std::vector<std::vector<double>>;

constexpr double kTolerance = 0.05;

class Spice : public testing::TestWithParam<AnalogCircuit> {
  void SetUp() override {
    if (!find_program("ngspice")) GTEST_SKIP() << "ngspice is not installed";
  }
};

/// The rows of numbers that ngspice prints, without the first column.
Table run_ngspice(const std::string& netlist) {
  const Sandbox sandbox;
  sandbox.write("t.cir", netlist);
  const CommandResult result = sandbox.shell("ngspice -b t.cir | grep -E '^[0-9]+,' | tr , ' '");
  Table table;
  std::istringstream lines(result.out);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream cells(line.substr(line.find(' ')));
    table.emplace_back(std::istream_iterator<double>(cells), std::istream_iterator<double>());
  }
  EXPECT_FALSE(table.empty()) << result.err;
  return table;
}

/// The membrane voltage, in thermal voltages, at which R1 and the diodes carry the input current.
/// `sum` is that current times R1. The diode term is for the largest R1 in these tests, 1 Mohm.
double solve_membrane_voltage(double sum) {
  double low = -std::abs(sum);
  double high = std::abs(sum);
  while (high - low > 1e-9) {
    const double middle = (low + high) / 2;
    (middle + 1e6 * 2e-16 * std::sinh(middle) / 0.02586 > sum ? high : low) = middle;
  }
  return low;
}

/// Simulates a network whose neurons follow their sources, and checks every output.
Table expect_equations_hold(const neuron::Network& network, AnalogCircuit circuit,
                            const Table& inputs) {
  neuron::Patterns patterns{inputs.size(), network.inputs.size(), {}};
  for (const auto& row : inputs) {
    for (const double input : row) patterns.levels.push_back(std::lround(input * 4096));
  }
  const Table outputs =
      run_ngspice(neuron::export_spice_circuit(network, circuit, "t") +
                  neuron::export_spice_testbench(network, circuit, "t", patterns));
  EXPECT_EQ(outputs.size(), inputs.size());
  double worst_error = 0;
  for (std::size_t pattern = 0; pattern < outputs.size(); ++pattern) {
    std::vector<double> signals = inputs[pattern];
    for (const neuron::Neuron& neuron : network.neurons) {
      double sum = neuron.bias;
      for (std::size_t index = 0; index < neuron.sources.size(); ++index) {
        const double value = 2 * signals.at(neuron.sources[index]) - 1;
        sum += neuron.weights[index] * (network.invert_inputs ? -value : value);
      }
      sum *= neuron.activation.gain / 64.0 / 256;
      if (circuit == AnalogCircuit::kBicmos) sum = solve_membrane_voltage(sum);
      const double output = outputs[pattern].at(signals.size() - network.inputs.size());
      signals.push_back(1 / (1 + std::exp(-sum)));
      EXPECT_NEAR(output, signals.back(), kTolerance) << neuron.name << ", pattern " << pattern;
      worst_error = std::max(worst_error, std::abs(output - signals.back()));
    }
  }
  fmt::print("worst error: {:.4f}\n", worst_error);
  return outputs;
}

/// Each neuron takes up to `fan_in` of the signals just before it, with weights within +-`range`.
neuron::Network make_dense_network(std::size_t input_count, std::size_t neuron_count,
                                   std::size_t fan_in, int range, bool is_one_layer) {
  SplitMix random(7);
  const auto draw_weight = [&] { return static_cast<int>(random.next_below(2 * range)) - range; };
  neuron::Network network;
  network.inputs.resize(input_count);
  for (std::size_t index = 0; index < neuron_count; ++index) {
    neuron::Neuron& neuron = network.neurons.emplace_back("n" + std::to_string(index));
    neuron.bias = draw_weight();
    const std::size_t end = input_count + (is_one_layer ? 0 : index);
    for (std::size_t source = end - std::min(end, fan_in); source < end; ++source) {
      neuron.sources.push_back(source);
      neuron.weights.push_back(draw_weight());
    }
  }
  return network;
}

TEST_P(Spice, ComputesXor) {
  const Table outputs =
      expect_equations_hold(neuron::read_network(source_path("examples/spice/xor.toml")),
                            GetParam(), {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0.5, 0.1}});
  for (int pattern = 0; pattern < 4; ++pattern) {
    EXPECT_NEAR(outputs.at(pattern).at(2), pattern == 1 || pattern == 2, kTolerance);
  }
}

TEST_P(Spice, DecodesTheEncoderPatterns) {
  const Table outputs =
      expect_equations_hold(neuron::read_network(source_path("examples/encoder424.toml")),
                            GetParam(), {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}});
  for (std::size_t pattern = 0; pattern < outputs.size(); ++pattern) {
    for (std::size_t output = 0; output < 4; ++output) {
      EXPECT_EQ(outputs[pattern].at(2 + output) > 0.5, output == pattern);
    }
  }
}

TEST_P(Spice, FollowsTheLogisticForFractionalInputs) {
  SplitMix random(1);
  Table inputs(6, std::vector<double>(10));
  for (auto& row : inputs) std::ranges::generate(row, [&] { return random.next_below(65) / 64.0; });
  expect_equations_hold(make_dense_network(10, 5, 10, 2048, true), GetParam(), inputs);
}

INSTANTIATE_TEST_SUITE_P(Circuits, Spice,
                         testing::Values(AnalogCircuit::kBicmos, AnalogCircuit::kMultiplexed));

// Every weight capacitor powers up at 3 V, above any weight.
TEST(SpiceMultiplexed, Refreshes240WeightsIn256Clocks) {
  if (!find_program("ngspice")) GTEST_SKIP() << "ngspice is not installed";
  const neuron::Network network = make_dense_network(1, 14, 15, 2048, false);
  std::string netlist = neuron::export_spice_circuit(network, AnalogCircuit::kMultiplexed, "t");
  netlist += "Xdut 0";
  for (int index = 1; index <= 14; ++index) netlist += fmt::format(" o{}", index);
  netlist += " t\n.tran 1u 256u 0 0.1u uic\n.control\nrun\nlinearize\n";
  for (int row = 1; row <= 15; ++row) {
    for (int column = 1; column <= 16; ++column) {
      netlist += fmt::format(
          "let w = v(xdut.xw{}_{}.w)\nlet stale = mean(w gt 2.5) * length(w)\n"
          "let last = w[256]\necho \"1,$&stale,$&last\"\n",
          row, column);
    }
  }
  const Table capacitors = run_ngspice(netlist + "quit\n.endc\n.end\n");
  ASSERT_EQ(capacitors.size(), 240);

  std::vector<double> expected(240);
  for (std::size_t row = 1; row < 15; ++row) {
    const neuron::Neuron& neuron = network.neurons[row - 1];
    expected[16 * row + 15] = neuron.bias;
    for (std::size_t column = 0; column < row; ++column) {
      expected[16 * row + column] = 2 * neuron.weights[column];
      expected[16 * row + 15] -= neuron.weights[column];
    }
  }
  const double max_weight = std::max(std::ranges::max(expected), -std::ranges::min(expected));
  std::set<long> refresh_clocks;
  for (std::size_t index = 0; index < 240; ++index) {
    EXPECT_NEAR(capacitors[index].at(1), 2 * expected[index] / max_weight, 0.002) << index;
    refresh_clocks.insert(std::lround(capacitors[index].at(0)));
  }
  EXPECT_EQ(refresh_clocks.size(), 240);     // one weight on a clock
  EXPECT_EQ(*refresh_clocks.rbegin(), 255);  // clock 256 is a transfer
}

TEST(SpiceCommand, WritesATestbenchAndKeepsNamesAsText) {
  const Sandbox sandbox;
  sandbox.write("a b.toml", R"(chip = "plus"
inputs = ["x\n.control"]
outputs = ["`touch $y`"]
[[neuron]]
name = "`touch $y`"
from = ["x\n.control"]
weights = [256]
)");
  const nlohmann::json json = run_json("export 'a b.toml' --format spice --testbench", sandbox);
  EXPECT_EQ(json["top"], "a_b_bicmos");
  EXPECT_THAT(json["spice"].get<std::string>(), testing::HasSubstr("* in1 is x__control\n"));
  EXPECT_THAT(json["spice"].get<std::string>(), testing::HasSubstr("\"pattern,_touch__y_\""));
  expect_rejection("export 'a b.toml' --circuit bicmos", "requires --format spice", sandbox);
  expect_rejection("export 'a b.toml' --format spice -o 'a b.toml'", "--out", sandbox);
}

TEST(SpiceLimits, RejectsWhatTheCircuitsCannotCompute) {
  neuron::Network network = make_dense_network(10, 6, 2, 100, true);
  const auto expect_error = [&](AnalogCircuit circuit, const std::string& cause) {
    EXPECT_THAT([&] { return neuron::export_spice_circuit(network, circuit, "t"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
  };
  expect_error(AnalogCircuit::kMultiplexed, "16 inputs and neurons; this circuit holds 15");
  network.neurons[3].activation.table.fill(0);
  expect_error(AnalogCircuit::kBicmos, "neuron 'n3' is not a logistic");
  network.neurons[1].chip = neuron::ChipKind::kDistance;
  expect_error(AnalogCircuit::kBicmos, "neuron 'n1' is not a logistic");
}

}  // namespace
}  // namespace pulsesim::test
