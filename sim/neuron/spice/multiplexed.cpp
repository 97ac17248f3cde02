// The time-multiplexed chip. A signal is a voltage from 0 to 1 V, held in one of 15 cells. A cycle
// has 16 clocks of 1 us: one for each cell, and one that copies temporary to final storage.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/neuron/spice/circuits.h"

namespace pulsesim::neuron::spice {
namespace {

constexpr std::size_t kCellCount = 15;
constexpr std::size_t kColumnCount = kCellCount + 1;  ///< the last is the threshold's
constexpr std::size_t kCycleClocks = kCellCount + 1;
constexpr std::size_t kRefreshClocks = kColumnCount * kCycleClocks;
constexpr double kMaxWeightVoltage = 2;
constexpr double kMultiplierGain = 10e-6;  ///< amperes per square volt

constexpr char kMultiplexedLibrary[] = R"(.model pulsesim_switch sw (vt=0.5 vh=0.1 ron=1k roff=1e13)

* A weight capacitor with its leakage, at an arbitrary 3 V on power-up. It is on its column's bus
* while row is high, and is refreshed if column_n is low too.
.subckt pulsesim_weight refresh bus row column_n
Srefresh refresh w row column_n pulsesim_switch
Sread w bus row 0 pulsesim_switch
Cw w 0 2p ic=3
Rleak w 0 1e12
.ends

* One cell: its filter capacitor in circuit A, and its temporary and final storage in circuit B.
.subckt pulsesim_cell v2 vin out row strobe_n transfer
Sfilter v2 filter row 0 pulsesim_switch
Cfilter filter 0 5p
Ssample vin temporary row strobe_n pulsesim_switch
Ctemporary temporary 0 2p
Etemporary buffered 0 temporary 0 1
Stransfer buffered final transfer 0 pulsesim_switch
Cfinal final 0 2p
Efinal out 0 final 0 1
.ends

* Circuit A, the one neuron that all cells share.
.subckt pulsesim_circuit_a iin v2 vout r1=10k r3=100k
* A1 converts current to voltage, and A2 is a transconductance low-pass filter.
E1 v1 0 0 iin 1e5
R1 iin v1 {r1}
G2 0 v2 v1 v2 100u
* A3 buffers, with a limited swing. One collector of the pair gives the logistic, and A4 buffers it.
B3 base 0 v=max(-0.4, min(0.4, v(v2)))
Vcc vcc 0 5
Q1 v3 base e pulsesim_npn
Q2 dummy 0 e pulsesim_npn
Ie e 0 10u
R3 vcc v3 {r3}
Rdummy vcc dummy {r3}
E4 vout 0 vcc v3 1
.ends
)";

/// A source that pulses from `idle` to 1 - `idle`. Times are in clocks.
std::string format_pulse(const std::string& node, int idle, double start, double width,
                         std::size_t period) {
  return fmt::format("V{0} {0} 0 pulse({1} {2} {3:.6g}u 10n 10n {4:.6g}u {5}u)\n", node, idle,
                     1 - idle, start, width, period);
}

std::string format_multiplexed_body(const LogisticNetwork& network) {
  std::array<std::array<double, kColumnCount>, kCellCount> weights{};
  double max_weight = 1;
  for (std::size_t index = 0; index < network.neurons.size(); ++index) {
    const LogisticNeuron& neuron = network.neurons[index];
    auto& row = weights[network.input_count + index];
    for (std::size_t synapse = 0; synapse < neuron.sources.size(); ++synapse) {
      row[neuron.sources[synapse]] += neuron.weights[synapse];
    }
    row.back() = neuron.threshold;
    for (const double weight : row) max_weight = std::max(max_weight, std::abs(weight));
  }
  const double volts_per_weight = kMaxWeightVoltage / max_weight;

  std::string text = "* The decoded address bus. Rows do not overlap.\n";
  text += format_pulse("strobe_n", 1, 0.1, 0.75, 1);
  text += format_pulse("transfer", 0, kCellCount + 0.05, 0.85, kCycleClocks);
  for (std::size_t row = 0; row < kCellCount; ++row) {
    text += format_pulse(fmt::format("row{}", row + 1), 0, row + 0.05, 0.85, kCycleClocks);
  }
  for (std::size_t column = 0; column < kColumnCount; ++column) {
    text += format_pulse(fmt::format("column{}_n", column + 1), 1, column * kCycleClocks + 0.01,
                         kCycleClocks - 0.5, kRefreshClocks);
  }

  text +=
      "* The weights from their digital store: one on each clock, one column in each cycle.\n"
      "Vrefresh refresh 0 pwl(0 0\n";
  for (std::size_t column = 0; column < kColumnCount; ++column) {
    for (std::size_t row = 0; row < kCellCount; ++row) {
      const std::size_t clock = column * kCycleClocks + row;
      text += fmt::format("+ {0}.01u {1:.6g} {0}.95u {1:.6g}\n", clock,
                          weights[row][column] * volts_per_weight);
    }
  }
  text += fmt::format("+ {}u 0) r=0\n", kRefreshClocks);
  text += fmt::format("Xa iin v2 vout pulsesim_circuit_a r1={:.6g} r3={:.6g}\nVext ext 0 1\n",
                      kThermalVoltage / (kMultiplierGain * volts_per_weight), 1e5 / kBipolarAlpha);

  for (std::size_t column = 0; column < kColumnCount; ++column) {
    // An input's cell samples its pin in place of circuit A's output.
    const bool is_input = column < network.input_count;
    const bool is_neuron = !is_input && column < network.get_signal_count();
    const std::string signal = column == kCellCount ? "ext"
                               : is_neuron          ? network.get_pin(column)
                                                    : fmt::format("cell{}", column + 1);
    text += fmt::format("\nB{0} iin 0 i={1}*v({2})*v(bus{0})\nRbus{0} bus{0} 0 1e12\n", column + 1,
                        kMultiplierGain, signal);
    if (column < kCellCount) {
      text += fmt::format("Xcell{0} v2 {1} {2} row{0} strobe_n transfer pulsesim_cell\n",
                          column + 1, is_input ? network.get_pin(column) : "vout", signal);
    }
    for (std::size_t row = 0; row < kCellCount; ++row) {
      text += fmt::format("Xw{0}_{1} refresh bus{1} row{0} column{1}_n pulsesim_weight\n", row + 1,
                          column + 1);
    }
  }
  return text;
}

}  // namespace

const CircuitDescriptor kMultiplexedCircuit{
    .title = "one time-multiplexed chip. Inputs and outputs are 0 to 1 V.",
    .max_signal_count = kCellCount,
    .input_source = "V{0} {0} 0",
    .full_scale = 1,
    .output_load = "1meg",
    .startup_time = kRefreshClocks,
    .layer_time = kCycleClocks,
    .transient_options = "0.1u uic",
    .library = kMultiplexedLibrary,
    .format_body = format_multiplexed_body};

}  // namespace pulsesim::neuron::spice
