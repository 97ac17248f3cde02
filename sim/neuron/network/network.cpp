#include "sim/neuron/network/network.h"

#include <unordered_set>

namespace pulsesim::neuron {

std::vector<std::string> Network::input_names() const {
  std::vector<std::string> names;
  names.reserve(inputs.size());
  for (const Input& input : inputs) names.push_back(input.name);
  return names;
}

std::vector<std::string> Network::get_column_names() const {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const Input& input : inputs) {
    if (seen.insert(input.get_column_name()).second) names.push_back(input.get_column_name());
  }
  return names;
}

}  // namespace pulsesim::neuron
