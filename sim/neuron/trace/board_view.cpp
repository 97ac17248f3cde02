#include "sim/neuron/trace/board_view.h"

#include <algorithm>
#include <unordered_map>

#include "sim/neuron/board/board.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

/// Names that differ only in characters that a trace cannot hold get a number.
std::vector<std::string> make_unique_trace_names(const std::vector<std::string>& names) {
  std::unordered_map<std::string, int> uses;
  std::vector<std::string> distinct;
  for (const std::string& text : names) {
    std::string name = logic::sanitize_trace_name(text);
    while (++uses[name] > 1) name += '_' + std::to_string(uses[name]);
    distinct.push_back(name);
  }
  return distinct;
}

logic::Probe::View choose_view(bool condition) {
  return condition ? logic::Probe::View::kHex : logic::Probe::View::kHidden;
}

void add_pulses(std::vector<logic::Probe>& probes, const std::string& scope,
                const std::vector<std::string>& names, const std::vector<std::uint8_t>& pulses) {
  constexpr std::size_t kMaxVisiblePulses = 32;
  for (std::size_t k = 0; k < names.size(); ++k) {
    probes.push_back({scope, names[k], 1, 0, &pulses[k], choose_view(k < kMaxVisiblePulses)});
  }
}

}  // namespace

BoardView::BoardView(const Network& network, bool is_multiplexed)
    : encoder_kind(make_board(network).encoder), multiplexed(is_multiplexed) {
  for (const Neuron& each : network.neurons) {
    if (!multiplexed) chip_names.push_back(each.name);
    chip_kinds.push_back(network.get_chip_kind(each));
    while (multiplexed && input_names.size() < each.sources.size()) {
      input_names.push_back("in" + std::to_string(input_names.size()));
    }
  }
  chip_names = multiplexed ? std::vector<std::string>{"chip"} : make_unique_trace_names(chip_names);
  if (!multiplexed) input_names = make_unique_trace_names(network.input_names());
  input_pulses.resize(input_names.size());
  chip_pulses.resize(chip_names.size());
  chips.resize(chip_names.size());
}

std::vector<logic::Probe> BoardView::get_probes(int clock_bits, DutFactory* duts) const {
  constexpr std::size_t kMaxInnerModules = 500;
  if (duts != nullptr && chips.size() + input_names.size() > kMaxInnerModules) {
    throw InputError("a trace of inner signals takes up to " + format_grouped(kMaxInnerModules) +
                     " neurons and inputs; trace only the pins, or use multiplexed mode");
  }
  if (duts != nullptr && multiplexed &&
      std::ranges::adjacent_find(chip_kinds, std::not_equal_to()) != chip_kinds.end()) {
    throw InputError(
        "a multiplexed trace of inner signals needs one kind of chip; trace only the pins, or use "
        "board mode");
  }
  std::vector<logic::Probe> all = {
      {"board", "clk", 1, 0, &clk, logic::Probe::View::kHex},
      {"board", "rst", 1, 0, &rst, logic::Probe::View::kHex},
      {"board", "clock", clock_bits, 0, &clock, logic::Probe::View::kDecimal},
      {"board", "pattern", 22, 0, &pattern, logic::Probe::View::kDecimal}};
  if (multiplexed) all.push_back({"board", "neuron", 16, 0, &neuron, logic::Probe::View::kDecimal});
  add_pulses(all, "board.inputs", input_names, input_pulses);
  add_pulses(all, "board.neurons", chip_names, chip_pulses);
  const auto add = [&all](const std::vector<logic::Probe>& more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  for (std::size_t k = 0; k < chips.size(); ++k) {
    const std::string scope = "board.chips." + chip_names[k];
    add(chips[k].get_probes(scope, choose_view(k == 0)));
    if (duts != nullptr) add(duts->get_chip_dut(k, chip_kinds[k]).get_inner_probes(scope + ".rtl"));
  }
  for (std::size_t k = 0; duts != nullptr && k < input_names.size(); ++k) {
    add(duts->get_encoder_dut(k, encoder_kind)
            .get_inner_probes("board.encoders." + input_names[k]));
  }
  return all;
}

}  // namespace pulsesim::neuron
