// Writes network files, with the keys in the order that people read them.
#include "sim/neuron/network/input_keys.h"
#include "sim/neuron/network/neuron_keys.h"

namespace pulsesim::neuron {

std::string format_network(const Network& network) {
  const auto format_neuron_name = [&](std::size_t index) {
    return format_toml_string(network.neurons[index].name);
  };
  const auto format_source_name = [&](std::size_t source) {
    const std::size_t input_count = network.inputs.size();
    return source < input_count ? format_toml_string(network.inputs[source].name)
                                : format_neuron_name(source - input_count);
  };

  std::string text =
      fmt::format("chip = \"{}\"\ninputs = {}\noutputs = {}\n", get_descriptor(network.chip).name,
                  format_toml_list(network.input_names(), format_toml_string),
                  format_toml_list(network.outputs, format_neuron_name));
  if (network.is_classifier()) {
    text += fmt::format("labels = {}\n", format_toml_list(network.labels, format_toml_string));
  }
  if (network.sample_count) text += fmt::format("samples = {}\n", *network.sample_count);
  if (network.invert_inputs) text += "invert_inputs = true\n";
  text += format_input_ranges(network.inputs);
  for (const Input& input : network.inputs) text += format_preprocessing(input);
  for (const Neuron& neuron : network.neurons) {
    text += fmt::format("\n[[neuron]]\nname = {}\nfrom = {}\n{}", format_toml_string(neuron.name),
                        format_toml_list(neuron.sources, format_source_name),
                        format_neuron_keys(network, neuron));
  }
  return text;
}

}  // namespace pulsesim::neuron
