// What the two analogue circuits have in common. A signal is an input or a neuron, numbered as in
// Neuron::sources.
#pragma once

#include <string>
#include <vector>

namespace pulsesim::neuron::spice {

constexpr double kThermalVoltage = 0.0258649;  ///< kT/q in volts at 27 C, the default of SPICE
constexpr double kBipolarAlpha = 200.0 / 201;  ///< collector over emitter current, at BF = 200
constexpr char kBipolarModel[] = ".model pulsesim_npn npn (is=1e-16 bf=200 vaf=100)\n";

/// output = logistic(threshold + sum of weight * signal), for signals from 0 to 1.
struct LogisticNeuron {
  std::vector<std::size_t> sources;
  std::vector<double> weights;
  double threshold = 0;
};

struct LogisticNetwork {
  std::size_t input_count = 0;
  std::vector<LogisticNeuron> neurons;

  [[nodiscard]] std::size_t get_signal_count() const { return input_count + neurons.size(); }

  /// The subcircuit's pin for a signal: in1, in2, ... out1, out2, ...
  [[nodiscard]] std::string get_pin(std::size_t signal) const {
    return signal < input_count ? "in" + std::to_string(signal + 1)
                                : "out" + std::to_string(signal - input_count + 1);
  }
};

/// What a testbench needs to know about a circuit. Times are in microseconds.
struct CircuitDescriptor {
  const char* title;
  std::size_t max_signal_count;
  const char* input_source;  ///< the SPICE element that drives input {0}, without its waveform
  double full_scale;         ///< of an input, in amperes or volts
  const char* output_load;   ///< ohms; a full-scale output gives 1 V across it
  int startup_time;
  int layer_time;  ///< for the inputs, and again for each layer
  const char* transient_options;

  /// Models and subcircuits.
  const char* library;
  /// The inside of the network's subcircuit.
  std::string (*format_body)(const LogisticNetwork& network);
};

extern const CircuitDescriptor kBicmosCircuit;
extern const CircuitDescriptor kMultiplexedCircuit;

}  // namespace pulsesim::neuron::spice
