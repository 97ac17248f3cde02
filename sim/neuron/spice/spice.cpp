#include "sim/neuron/spice/spice.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "sim/neuron/spice/circuits.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

const spice::CircuitDescriptor& get_circuit_descriptor(AnalogCircuit circuit) {
  switch (circuit) {
    case AnalogCircuit::kBicmos:
      return spice::kBicmosCircuit;
    case AnalogCircuit::kMultiplexed:
      return spice::kMultiplexedCircuit;
  }
  std::unreachable();
}

spice::LogisticNetwork convert_network(const Network& network,
                                       const spice::CircuitDescriptor& descriptor) {
  const std::size_t signal_count = network.inputs.size() + network.neurons.size();
  if (signal_count > descriptor.max_signal_count) {
    throw InputError(fmt::format("the network has {} inputs and neurons; this circuit holds {}",
                                 signal_count, descriptor.max_signal_count));
  }
  spice::LogisticNetwork result{network.inputs.size(), {}};
  for (const Neuron& neuron : network.neurons) {
    if (get_descriptor(network.get_chip_kind(neuron)).has_center ||
        neuron.activation.table != Activation::logistic()) {
      throw InputError(
          fmt::format("neuron {} is not a logistic of a weighted sum, which is all "
                      "that the analogue circuits compute; use or train the logistic table",
                      quote_string(neuron.name)));
    }
    // w x = 2 w p - w, for the bipolar value x = 2 p - 1 of a density p.
    const double unit = 1.0 * neuron.activation.gain / Activation::kUnitGain / kUnitWeight;
    spice::LogisticNeuron& converted = result.neurons.emplace_back(neuron.sources);
    converted.threshold = neuron.bias * unit;
    for (const int weight : neuron.weights) {
      const double bipolar_weight = (network.invert_inputs ? -weight : weight) * unit;
      converted.weights.push_back(2 * bipolar_weight);
      converted.threshold -= bipolar_weight;
    }
  }
  return result;
}

/// The most neurons on a path from an input. With a loop it is the number of neurons.
std::size_t compute_layer_count(const spice::LogisticNetwork& network) {
  std::vector<std::size_t> depths(network.get_signal_count());
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (std::size_t index = 0; index < network.neurons.size(); ++index) {
      std::size_t depth = 1;
      for (const std::size_t source : network.neurons[index].sources) {
        depth = std::clamp(depths[source] + 1, depth, network.neurons.size());
      }
      has_changed |= std::exchange(depths[network.input_count + index], depth) != depth;
    }
  }
  return std::ranges::max(depths);
}

std::string format_pin_list(const spice::LogisticNetwork& network) {
  std::string pins;
  for (std::size_t signal = 0; signal < network.get_signal_count(); ++signal) {
    pins += ' ' + network.get_pin(signal);
  }
  return pins;
}

}  // namespace

std::string sanitize_spice_name(std::string name) {
  std::ranges::replace_if(name, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  return name;
}

std::string export_spice_circuit(const Network& network, AnalogCircuit circuit,
                                 const std::string& name) {
  const spice::CircuitDescriptor& descriptor = get_circuit_descriptor(circuit);
  const spice::LogisticNetwork logistic = convert_network(network, descriptor);
  std::string text = fmt::format(
      "* {} as {}\n* Written by pulsesim. The component values are pulsesim's, not the thesis's.\n",
      name, descriptor.title);
  for (std::size_t signal = 0; signal < logistic.get_signal_count(); ++signal) {
    const std::size_t input_count = logistic.input_count;
    text += fmt::format(
        "* {} is {}\n", logistic.get_pin(signal),
        sanitize_spice_name(signal < input_count ? network.inputs[signal].name
                                                 : network.neurons[signal - input_count].name));
  }
  return text + fmt::format("\n{}{}\n.subckt {}{}\n{}.ends\n", spice::kBipolarModel,
                            descriptor.library, name, format_pin_list(logistic),
                            descriptor.format_body(logistic));
}

std::string export_spice_testbench(const Network& network, AnalogCircuit circuit,
                                   const std::string& name, const Patterns& patterns) {
  if (patterns.count > kMaxSpicePatterns) {
    throw InputError(fmt::format("there are {} patterns; a SPICE testbench takes {} at most",
                                 patterns.count, kMaxSpicePatterns));
  }
  const spice::CircuitDescriptor& descriptor = get_circuit_descriptor(circuit);
  const spice::LogisticNetwork logistic = convert_network(network, descriptor);
  const std::size_t period = descriptor.layer_time * (compute_layer_count(logistic) + 1);
  const std::size_t startup_periods = (descriptor.startup_time + period - 1) / period;

  std::string text = fmt::format(
      "\n* The testbench. Each pattern lasts {} us, and is read at its end.\nXdut{} {}\n", period,
      format_pin_list(logistic), name);
  for (std::size_t input = 0; input < logistic.input_count; ++input) {
    text += fmt::format(fmt::runtime(descriptor.input_source), logistic.get_pin(input)) + " pwl(\n";
    for (std::size_t pattern = 0; pattern < patterns.count; ++pattern) {
      const std::size_t start = (startup_periods + pattern) * period;
      text += fmt::format("+ {0}.04u {2:.6g} {1}u {2:.6g}\n", start, start + period,
                          descriptor.full_scale * patterns.level(pattern, input) / kFullLevel);
    }
    text += "+ )\n";
  }
  std::string header;
  std::string reads;
  std::string row;
  for (std::size_t index = 1; index <= network.neurons.size(); ++index) {
    text += fmt::format("Rout{0} out{0} 0 {1}\n.save v(out{0})\n", index, descriptor.output_load);
    header += ',' + sanitize_spice_name(network.neurons[index - 1].name);
    reads += fmt::format("  let y{0} = v(out{0})[pattern + {1}]\n", index, startup_periods);
    row += fmt::format(",$&y{}", index);
  }
  return text + fmt::format(R"(.options noinit
.tran {}u {}u 0 {}
.control
run
linearize
echo "pattern{}"
let pattern = 1
repeat {}
{}  echo "$&pattern{}"
  let pattern = pattern + 1
end
if $?batchmode
  quit
end
.endc
.end
)",
                            period, (startup_periods + patterns.count) * period,
                            descriptor.transient_options, header, patterns.count, reads, row);
}

}  // namespace pulsesim::neuron
