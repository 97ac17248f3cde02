#include "sim/logic/sweep/testbench.h"

#include <algorithm>

#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::sweep {
namespace {

logic::Netlist add_flip_inputs(logic::Netlist netlist) {
  logic::Netlist::Bus flips;
  for (logic::Netlist::Flop& flop : netlist.flops) {
    if (flop.name.empty()) continue;
    flips.push_back(netlist.add_net());
    flop.d = netlist.add_gate(logic::Netlist::Function::kXor, flop.d, flips.back());
  }
  if (flips.empty()) throw InputError("a flip rate needs registers, and the design has none");
  netlist.inputs.emplace(kFlipPort, flips);
  return netlist;
}

}  // namespace

Testbench::Testbench(const logic::Design& design_under_test, const Stimulus& applied_stimulus)
    : design(design_under_test),
      stimulus(applied_stimulus),
      resets(list_applied_resets(design, stimulus)) {
  const auto add_port = [&](const std::string& name, InputKind kind, std::size_t input) {
    std::size_t& slot_count = kind == InputKind::kValue ? constant_slot_count : input_slot_count;
    ports.push_back({name, kind, get_netlist().inputs.at(name).size(), slot_count, input});
    slot_count += ports.back().width;
  };
  if (stimulus.flip_rate > 0) netlist_with_flips = add_flip_inputs(design.netlist);

  std::map<std::string, std::size_t> input_indices;
  for (const InputStimulus& input : stimulus.inputs) {
    input_indices.emplace(input.port, input_indices.size());
  }
  for (const std::string& name : design.netlist.port_order) {
    if (!design.netlist.inputs.contains(name) || name == design.clock ||
        std::ranges::contains(resets, name, &logic::ResetPort::name)) {
      continue;
    }
    const auto found = input_indices.find(name);
    if (found == input_indices.end()) {
      throw InputError("input " + quote_string(name) + " has no stimulus");
    }
    add_port(name, stimulus.inputs[found->second].kind, found->second);
  }
  if (ports.size() != stimulus.inputs.size()) {
    throw InputError("the stimulus names a port twice, or one that is not a data input");
  }
  if (stimulus.flip_rate > 0) add_port(std::string(kFlipPort), InputKind::kStream, 0);
}

bool get_level_bit(Level level, std::size_t bit) {
  if (bit >= 64) return level < 0;
  const std::uint64_t bits = level < 0
                                 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(level))
                                 : static_cast<std::uint64_t>(level);
  return (bits >> bit & 1) != 0;
}

std::vector<logic::ResetPort> list_applied_resets(const logic::Design& design,
                                                  const Stimulus& stimulus) {
  std::vector<logic::ResetPort> resets = design.resets;
  std::erase_if(resets, [&](const logic::ResetPort& reset) {
    return std::ranges::contains(stimulus.inputs, reset.name, &InputStimulus::port);
  });
  return resets;
}

}  // namespace pulsesim::sweep
