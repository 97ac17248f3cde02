#include "sim/neuron/faults/device_bank.h"

#include <algorithm>
#include <numeric>

#include "sim/neuron/board/host.h"
#include "sim/neuron/faults/chip_stimuli.h"

namespace pulsesim::neuron {
namespace {

/// A word for each of Circuit::inputs: what the host drives on `clock`. Spare lanes copy lane 0.
lanes::Words get_host_words(const BoardModel& board, std::span<const DeviceLane> device_lanes,
                            std::int64_t clock) {
  const faults::Circuit& circuit = board.get_model(device_lanes.front().device).circuit;
  lanes::Words words(faults::get_lane_count(), circuit.inputs.size());
  if (device_lanes.front().device < board.board.inputs) {
    words.fill(circuit.get_input_index("rst_ni"), clock >= 0);
    return words;
  }
  const ChipPortMap ports(circuit);
  for (std::size_t lane = 0; lane < words.get_lane_count(); ++lane) {
    const ChipInstance& instance =
        board.get_instance(device_lanes[lane < device_lanes.size() ? lane : 0].device);
    for (auto [input, bits] : ports.list_values(get_host_pins(instance, clock))) {
      for (; bits != 0; bits >>= 1, ++input) faults::set_lane(words[input], lane, (bits & 1) != 0);
    }
  }
  return words;
}

std::vector<faults::Injection> list_injections(std::span<const DeviceLane> device_lanes) {
  std::vector<faults::Injection> injections;
  for (std::size_t lane = 0; lane < device_lanes.size(); ++lane) {
    if (device_lanes[lane].fault) injections.push_back({*device_lanes[lane].fault, lane});
  }
  return injections;
}

/// The state at clock 0, indexed by the output net of each flip-flop.
lanes::Words load_devices(const BoardModel& board, std::span<const DeviceLane> device_lanes) {
  const DeviceModel& model = board.get_model(device_lanes.front().device);
  const logic::Netlist& netlist = model.partition.observable;
  faults::FaultSimulator simulator(
      netlist, {.inputs = model.circuit.inputs, .injections = list_injections(device_lanes)});
  for (std::int64_t clock = get_first_clock(board.board); clock < 0; ++clock) {
    simulator.run(get_host_words(board, device_lanes, clock)[0], nullptr, 1);
  }
  lanes::Words state(simulator.state.get_lane_count(), netlist.nets);
  for (std::size_t flop = 0; flop < netlist.flops.size(); ++flop)
    state.copy(netlist.flops[flop].q, simulator.state[flop]);

  // The chips' seed is in their netlist. Encoders share a netlist, but each has its own seed.
  for (std::size_t lane = 0; lane < device_lanes.size(); ++lane) {
    if (device_lanes[lane].device >= board.board.inputs) break;
    const std::uint32_t seed = board.seeds.encoders[device_lanes[lane].device];
    for (std::size_t stage = 0; stage < model.prbs_stages.size(); ++stage) {
      faults::set_lane(state[model.prbs_stages[stage]], lane, (seed >> stage & 1) != 0);
    }
  }
  return state;
}

/// The options for the clocks after loading, with constant inputs tied. Fills `inputs` with the
/// other inputs, for a period of at least two clocks.
faults::SimulatorOptions make_steady_options(const BoardModel& board,
                                             std::span<const DeviceLane> device_lanes,
                                             lanes::Words& inputs) {
  const DeviceModel& model = board.get_model(device_lanes.front().device);
  faults::SimulatorOptions options{.observed = model.partition.cut_nets,
                                   .injections = list_injections(device_lanes)};
  const std::array words{get_host_words(board, device_lanes, 0),
                         get_host_words(board, device_lanes, 1)};
  lanes::Words ones(inputs.get_lane_count(), 1);
  ones.fill(0, true);
  std::vector<std::size_t> varying;
  for (std::size_t input = 0; input < model.circuit.inputs.size(); ++input) {
    if (words[0].equals(input, ones[0], 1) && words[1].equals(input, ones[0], 1)) {
      options.tied_high.push_back(model.circuit.inputs[input]);
    } else if (!words[0].is_zero(input) || !words[1].is_zero(input)) {
      options.inputs.push_back(model.circuit.inputs[input]);
      varying.push_back(input);
    }
  }
  const std::size_t clock_count = std::lcm(board.period, 2);
  inputs = lanes::Words(inputs.get_lane_count(), clock_count * varying.size());
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    inputs.copy(index, words[index / varying.size() % 2][varying[index % varying.size()]]);
  }
  return options;
}

}  // namespace

DeviceBank::DeviceBank(const BoardModel& board, std::span<const DeviceLane> device_lanes,
                       std::size_t max_clock_count)
    : model_(board.get_model(device_lanes.front().device)),
      period_(board.period),
      loaded_state_(load_devices(board, device_lanes)),
      inputs_(loaded_state_.get_lane_count(), 0),
      options_(make_steady_options(board, device_lanes, inputs_)),
      simulator_(model_.partition.shared_logic, options_),
      initial_state_(simulator_.state),
      trace_(loaded_state_.get_lane_count(), max_clock_count * options_.observed.size()) {
  const logic::Netlist& netlist = model_.partition.shared_logic;
  for (std::size_t flop = 0; flop < netlist.flops.size(); ++flop)
    initial_state_.copy(flop, loaded_state_[netlist.flops[flop].q]);
  possible_values_ = faults::find_possible_values(netlist, options_, initial_state_, inputs_,
                                                  std::lcm(period_, 2));
}

void DeviceBank::run_clocks(std::size_t clock_count) {
  for (std::size_t clock = 0; clock < clock_count; clock += 2) {
    simulator_.run(inputs_[0], trace_[clock * options_.observed.size()], 2);
  }
}

std::optional<bool> DeviceBank::find_constant(std::size_t phase, std::size_t cut,
                                              const LaneField& field) const {
  const auto& [can_be_low, can_be_high] = *possible_values_;
  const std::size_t cut_count = options_.observed.size();
  lanes::Limb low_lanes = 0;
  lanes::Limb high_lanes = 0;
  for (std::size_t index = phase * cut_count + cut; index < can_be_low.size();
       index += period_ * cut_count) {
    low_lanes |= field.extract(can_be_low[index]);
    high_lanes |= field.extract(can_be_high[index]);
  }
  return low_lanes != 0 && high_lanes != 0 ? std::nullopt : std::optional(high_lanes != 0);
}

}  // namespace pulsesim::neuron
