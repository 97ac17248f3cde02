#include "sim/neuron/network/neuron_keys.h"

#include <bit>
#include <cmath>

#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

void read_neuron_chip(const TomlReader& reader, const toml::node& node, const Network& network,
                      Neuron& neuron) {
  neuron.chip = read_chip_kind(reader, node);
  const ChipDescriptor& chip = get_descriptor(*neuron.chip);
  const ChipDescriptor& board_chip = get_descriptor(network.chip);
  if (chip.sample_clocks != board_chip.sample_clocks ||
      chip.inverts_output != board_chip.inverts_output) {
    reader.fail(node, fmt::format(R"(chips "{}" and "{}" differ in timing or polarity, and )"
                                  "cannot share a board",
                                  chip.name, board_chip.name));
  }
}

void read_weights(const TomlReader& reader, const toml::table& table, Weights weights,
                  Neuron& neuron) {
  if (const toml::node* bias = table.get("bias")) {
    neuron.bias = reader.read_integer(*bias, "a bias", kMinWeight, kMaxWeight);
  }
  const bool is_required = weights == Weights::kRequired && !neuron.sources.empty();
  if (!is_required && !table.contains("weights")) return;
  const toml::array& list =
      reader.read_list(reader.get_required(table, "weights"), "weights", kFanIn);
  if (list.size() != neuron.sources.size()) {
    reader.fail(list, fmt::format("neuron {} has {} weights but {} sources in 'from'",
                                  quote_string(neuron.name), list.size(), neuron.sources.size()));
  }
  for (const toml::node& weight : list) {
    neuron.weights.push_back(reader.read_integer(weight, "a weight", kMinWeight, kMaxWeight));
  }
}

void reject_keys(const TomlReader& reader, const toml::table& table,
                 std::initializer_list<const char*> keys, std::string_view reason) {
  for (const char* key : keys) {
    if (table.contains(key)) reader.fail(*table.get(key), fmt::format("'{}' {}", key, reason));
  }
}

/// The numbers of `key`: a list with one for each source, or one number for all.
std::vector<double> read_source_numbers(const TomlReader& reader, const toml::table& table,
                                        std::string_view key, const Neuron& neuron, double low,
                                        double high) {
  const toml::node& node = reader.get_required(table, key);
  const std::string what = fmt::format("a value of '{}'", key);
  if (!node.is_array()) {
    return std::vector(neuron.sources.size(), reader.read_number(node, what, low, high));
  }
  std::vector<double> numbers;
  for (const toml::node& item : reader.read_list(node, key, kFanIn)) {
    numbers.push_back(reader.read_number(item, what, low, high));
  }
  if (numbers.size() != neuron.sources.size()) {
    reader.fail(node,
                fmt::format("neuron {} has {} values in '{}' but {} sources in 'from'",
                            quote_string(neuron.name), numbers.size(), key, neuron.sources.size()));
  }
  return numbers;
}

void read_distance_keys(const TomlReader& reader, const toml::table& table, const Network& network,
                        Neuron& neuron) {
  reject_keys(reader, table, {"weights", "bias", "gain"},
              R"(does not apply to chip = "distance", which takes 'center' and 'widths')");
  if (network.invert_inputs) {
    reader.fail(table, R"(chip = "distance" needs invert_inputs = false)");
  }
  for (const double center : read_source_numbers(reader, table, "center", neuron, 0, 1)) {
    neuron.weights.push_back(center_to_weight(center));
  }
  neuron.distance.widths = read_source_numbers(
      reader, table, "widths", neuron, DistanceSettings::kMinWidth, DistanceSettings::kMaxWidth);
  if (const toml::node* node = table.get("metric")) {
    const std::string metric = to_lower_case(node->value_or(std::string()));
    if (metric != "euclidean" && metric != "manhattan") {
      reader.fail(*node, R"(metric must be "euclidean" or "manhattan")");
    }
    if (metric == "manhattan") neuron.distance.metric = Metric::kManhattan;
  }
}

std::string format_distance_keys(const Neuron& neuron) {
  const auto format_center = [](int weight) {
    return fmt::format("{:.4f}", weight_to_center(weight));
  };
  std::vector<double> widths = neuron.distance.widths;
  widths.resize(neuron.sources.size(), 1);
  const bool is_sphere = !widths.empty() && widths == std::vector(widths.size(), widths.front());
  return fmt::format(
      "center = {}\nwidths = {}\n{}", format_toml_list(neuron.weights, format_center),
      is_sphere ? fmt::format("{}", widths.front()) : fmt::format("[{}]", fmt::join(widths, ", ")),
      neuron.distance.metric == Metric::kManhattan ? "metric = \"manhattan\"\n" : "");
}

Activation make_default_activation(const ChipDescriptor& chip) {
  Activation activation;
  if (chip.has_center) activation.table = DistanceSettings::make_exponential_table();
  return activation;
}

void read_activation(const TomlReader& reader, const toml::table& table, const ChipDescriptor& chip,
                     Activation& activation) {
  if (!chip.has_activation) {
    reject_keys(reader, table, {"window", "gain", "table"}, R"(needs chip = "plus")");
  }
  activation = make_default_activation(chip);
  if (const toml::node* node = table.get("window")) {
    activation.window =
        reader.read_integer(*node, "window", Activation::kMinWindow, Activation::kMaxWindow);
    if (!std::has_single_bit<unsigned>(activation.window)) {
      reader.fail(*node, "window must be a power of two");
    }
  }
  if (const toml::node* node = table.get("gain")) {
    constexpr double kStep = 1.0 / Activation::kUnitGain;
    const double gain = reader.read_number(*node, "gain", kStep, Activation::kMaxGain * kStep);
    activation.gain = static_cast<int>(std::lround(gain / kStep));
  }
  if (const toml::node* node = table.get("table")) {
    const toml::array& points = reader.read_list(*node, "points in 'table'", Activation::kPoints);
    if (points.size() != Activation::kPoints) {
      reader.fail(*node, fmt::format("table needs 17 densities, for {} to 8, not {}",
                                     chip.has_center ? "u = 0" : "v = -8", points.size()));
    }
    for (std::size_t k = 0; k < points.size(); ++k) {
      activation.table[k] =
          quantize_table_point(reader.read_number(points[k], "a density in 'table'", 0, 1));
    }
  }
}

std::string format_activation(const Activation& activation, const ChipDescriptor& chip) {
  const Activation defaults = make_default_activation(chip);
  std::string text;
  if (activation.window != defaults.window) text += fmt::format("window = {}\n", activation.window);
  if (activation.gain != defaults.gain) {
    text += fmt::format("gain = {}\n", static_cast<double>(activation.gain) / defaults.gain);
  }
  if (activation.table != defaults.table) {
    const auto format_point = [](double point) {
      return fmt::format("{:.4f}", point / kFullLevel);
    };
    text += fmt::format("table = {}\n", format_toml_list(activation.table, format_point));
  }
  return text;
}

}  // namespace

const std::vector<std::string>& get_neuron_keys() {
  static const std::vector<std::string> keys{"name",    "chip",   "bias",  "from",
                                             "weights", "window", "gain",  "table",
                                             "center",  "widths", "metric"};
  return keys;
}

ChipKind read_chip_kind(const TomlReader& reader, const toml::node& node) {
  const std::string text = node.is_integer() ? std::to_string(node.as_integer()->get())
                                             : to_lower_case(node.value_or(std::string()));
  const ChipDescriptor* const chip = find_descriptor(text);
  if (chip == nullptr) {
    reader.fail(node, fmt::format("chip must be \"{}\"", fmt::join(get_chip_names(), "\" or \"")));
  }
  return chip->kind;
}

void read_neuron_keys(const TomlReader& reader, const toml::table& table, const Network& network,
                      Weights weights, Neuron& neuron) {
  if (const toml::node* node = table.get("chip")) read_neuron_chip(reader, *node, network, neuron);
  const ChipDescriptor& chip = get_descriptor(network.get_chip_kind(neuron));
  if (chip.has_center) {
    read_distance_keys(reader, table, network, neuron);
  } else {
    reject_keys(reader, table, {"center", "widths", "metric"}, R"(needs chip = "distance")");
    read_weights(reader, table, weights, neuron);
  }
  read_activation(reader, table, chip, neuron.activation);
}

std::string format_neuron_keys(const Network& network, const Neuron& neuron) {
  std::string text;
  const ChipDescriptor& chip = get_descriptor(network.get_chip_kind(neuron));
  if (chip.kind != network.chip) text += fmt::format("chip = \"{}\"\n", chip.name);
  text += chip.has_center ? format_distance_keys(neuron)
                          : fmt::format("weights = [{}]\nbias = {}\n",
                                        fmt::join(neuron.weights, ", "), neuron.bias);
  return text + format_activation(neuron.activation, chip);
}

}  // namespace pulsesim::neuron
