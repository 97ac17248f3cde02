// Reads and checks the structure of a network file: its names, connections, outputs and labels.
#include <unordered_map>
#include <unordered_set>

#include "sim/neuron/network/input_keys.h"
#include "sim/neuron/network/neuron_keys.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

class NetworkReader {
 public:
  NetworkReader(const TextFile& file, Weights weights)
      : file_(file), toml_(file), weights_(weights) {}

  Network read() {
    const toml::table root = toml_.parse();
    toml_.check_keys(root, {"chip", "inputs", "outputs", "invert_inputs", "input_range", "labels",
                            "samples", "preprocess", "neuron"});
    network_.chip = read_chip_kind(toml_, toml_.get_required(root, "chip"));
    if (const toml::node* node = root.get("invert_inputs")) {
      network_.invert_inputs = toml_.read_boolean(*node, "invert_inputs");
    }
    if (const toml::node* node = root.get("samples")) {
      network_.sample_count = toml_.read_integer(*node, "samples", 1, 1'000'000'000'000);
    }
    read_inputs(root);
    read_neurons(root);
    if (const toml::node* node = root.get("preprocess")) read_preprocess_tables(*node);
    read_outputs(toml_.get_required(root, "outputs"));
    if (const toml::node* node = root.get("labels")) read_labels(*node);
    return std::move(network_);
  }

 private:
  std::string declare_name(const toml::node& node) {
    std::string name = toml_.read_name(node);
    if (!sources_.emplace(name, names_.size()).second) {
      toml_.fail(node, fmt::format("the name {} is used twice", quote_string(name)));
    }
    names_.push_back(name);
    return name;
  }

  std::size_t resolve_source(const toml::node& node) const {
    const std::string name = toml_.read_name(node);
    const auto found = sources_.find(name);
    if (found == sources_.end()) {
      toml_.fail(node, fmt::format("unknown name {}: it is neither an input nor a neuron{}",
                                   quote_string(name), format_suggestion(name, names_)));
    }
    return found->second;
  }

  void read_inputs(const toml::table& root) {
    const toml::node& names = toml_.get_required(root, "inputs");
    for (const toml::node& name : toml_.read_list(names, "inputs", kMaxInputs)) {
      network_.inputs.push_back({declare_name(name)});
    }
    if (const toml::node* node = root.get("input_range")) {
      read_input_ranges(toml_, *node, network_.inputs);
    }
  }

  void read_preprocess_tables(const toml::node& node) {
    if (!node.is_array_of_tables()) toml_.fail(node, "start each table with [[preprocess]]");
    std::unordered_set<std::size_t> seen;
    for (const toml::node& element : *node.as_array()) {
      const toml::table& table = *element.as_table();
      Preprocessing steps = read_preprocessing(toml_, table);
      const toml::node& name = toml_.get_required(table, "input");
      const std::size_t index = resolve_source(name);
      if (index >= network_.inputs.size()) {
        toml_.fail(name, quote_string(names_[index]) + " is a neuron, not an input");
      }
      if (!seen.insert(index).second) {
        toml_.fail(name, quote_string(names_[index]) + " has two [[preprocess]] tables");
      }
      network_.inputs[index].preprocessing = std::move(steps);
    }
  }

  void read_neurons(const toml::table& root) {
    const toml::node* const node = root.get("neuron");
    if (node == nullptr) throw file_.make_error("there is no [[neuron]]");
    if (!node->is_array_of_tables()) toml_.fail(*node, "start each neuron with [[neuron]]");
    const toml::array& tables = toml_.read_list(*node, "a network's neurons", kMaxNeurons);

    // A neuron may read one that is declared later, so all names come first.
    for (const toml::node& table : tables) {
      toml_.check_keys(*table.as_table(), get_neuron_keys());
      network_.neurons.emplace_back().name =
          declare_name(toml_.get_required(*table.as_table(), "name"));
    }
    for (std::size_t index = 0; index < tables.size(); ++index) {
      const toml::table& table = *tables[index].as_table();
      Neuron& neuron = network_.neurons[index];
      for (const toml::node& name :
           toml_.read_list(toml_.get_required(table, "from"), "sources in 'from'", kFanIn)) {
        neuron.sources.push_back(resolve_source(name));
      }
      read_neuron_keys(toml_, table, network_, weights_, neuron);
    }
  }

  void read_outputs(const toml::node& node) {
    std::unordered_set<std::size_t> seen;
    for (const toml::node& name : toml_.read_list(node, "outputs", kMaxNeurons)) {
      const std::size_t index = resolve_source(name);
      if (index < network_.inputs.size()) {
        toml_.fail(name, quote_string(names_[index]) + " is an input; an output must be a neuron");
      }
      if (!seen.insert(index).second) {
        toml_.fail(name, quote_string(names_[index]) + " is listed twice");
      }
      network_.outputs.push_back(index - network_.inputs.size());
    }
    if (network_.outputs.empty()) toml_.fail(node, "outputs must name at least one neuron");
  }

  void read_labels(const toml::node& node) {
    std::unordered_set<std::string> seen;
    for (const toml::node& label : toml_.read_list(node, "labels", kMaxNeurons)) {
      const std::string text =
          label.is_integer() ? std::to_string(label.as_integer()->get()) : toml_.read_name(label);
      if (!seen.insert(text).second) toml_.fail(label, quote_string(text) + " is listed twice");
      network_.labels.push_back(text);
    }
    if (network_.labels.size() != network_.outputs.size()) {
      toml_.fail(node, fmt::format("there are {} labels but {} outputs", network_.labels.size(),
                                   network_.outputs.size()));
    }
  }

  const TextFile& file_;
  TomlReader toml_;
  Weights weights_;
  Network network_;
  std::vector<std::string> names_;  // indexed by source
  std::unordered_map<std::string, std::size_t> sources_;
};

}  // namespace

Network parse_network(const TextFile& file, Weights weights) {
  return NetworkReader(file, weights).read();
}

Network read_network(const std::string& path, Weights weights) {
  return parse_network(TextFile::read(path, kNetworkLimitMib), weights);
}

}  // namespace pulsesim::neuron
