#include "sim/neuron/faults/device_kernel.h"

#include "sim/logic/faults/unroller.h"
#include "sim/logic/lanes/logic_block.h"

namespace pulsesim::neuron {
namespace {

using lanes::Lit;
using lanes::Lits;

enum KernelBuffer : lanes::BufferId { kStateBuffer, kCutBuffer, kOutputBuffer, kFirstSourceBuffer };

/// The instance of pn_inverters around one chip.
class InverterLogic {
 public:
  InverterLogic(lanes::Graph& graph, const BoardModel& board, const ChipInstance& instance)
      : netlist_(board.inverters), logic_(graph, netlist_) {
    for (std::size_t pin = 0; const logic::Netlist::Net net : netlist_.inputs.at("invert_in_i")) {
      logic_.set_value(net, lanes::invert(lanes::kFalse, (instance.invert_in >> pin++ & 1) != 0));
    }
    logic_.set_value(netlist_.inputs.at("invert_out_i").front(),
                     lanes::invert(lanes::kFalse, board.board.inverts_out()));
  }

  Lit get_pulse(Lit out) { return evaluate("out_i", {out}, "pulse_o").front(); }
  Lits get_in_pins(const Lits& sources) { return evaluate("sources_i", sources, "in_o"); }

 private:
  Lits evaluate(const char* input, const Lits& values, const char* output) {
    logic_.set_values(netlist_.inputs.at(input), values);
    logic_.evaluate_gates();
    Lits result;
    for (const logic::Netlist::Net net : netlist_.outputs.at(output))
      result.push_back(logic_.get_value(net));
    return result;
  }

  const logic::Netlist& netlist_;
  faults::Unroller logic_;
};

/// One period of a device as a graph, with everything that it reads and writes.
struct UnrolledDevice {
  UnrolledDevice(const BoardModel& board, std::size_t device, const DeviceBank& bank,
                 const LaneField& field, std::span<const faults::Fault> stuck_faults) {
    const DeviceModel& model = board.get_model(device);
    const faults::Partition& partition = model.partition;
    faults::Unroller cone(graph, partition.fanout_cone);
    for (std::size_t lane = 0; lane < stuck_faults.size(); ++lane) {
      if (!partition.is_in_cone[stuck_faults[lane].net]) continue;
      const lanes::Limb mask = field.multiplier << lane;
      cone.inject_fault(stuck_faults[lane], field.count == 1 ? lanes::kTrue : add_parameter(mask));
    }
    std::optional<InverterLogic> inverters;
    Lits level;
    if (device >= board.board.inputs) inverters.emplace(graph, board, board.get_instance(device));
    while (!inverters && level.size() < model.data.size()) level.push_back(add_parameter(0));

    registers = cone.state = graph.make_variables(partition.fanout_cone.flops.size());
    for (std::uint32_t phase = 0; phase < board.period; ++phase) {
      for (std::size_t cut = 0; cut < partition.cut_nets.size(); ++cut) {
        const std::optional<bool> constant = bank.find_constant(phase, cut, field);
        cuts.push_back(constant ? lanes::invert(lanes::kFalse, *constant) : graph.make_variable());
        cone.set_value(partition.cut_nets[cut], cuts.back());
      }
      cone.evaluate_registers();
      if (inverters) {  // a chip's Out is a register
        pulses.push_back(inverters->get_pulse(cone.get_value(model.output)));
        cone.set_values(model.data, inverters->get_in_pins(read_sources(board, device, phase)));
        cone.evaluate_gates();
      } else {
        cone.set_values(model.data, level);
        cone.evaluate_gates();
        pulses.push_back(cone.get_value(model.output));
      }
      cone.apply_posedge();
    }
    next_state = cone.state;
  }

  Lit add_parameter(lanes::Limb limb) {
    parameter_limbs.push_back(limb);
    return parameters.emplace_back(graph.make_variable());
  }

  Lits read_sources(const BoardModel& board, std::size_t device, std::uint32_t phase) {
    Lits pins(kFanIn, lanes::kFalse);
    for (lanes::BufferId pin = 0; const std::size_t source : board.get_instance(device).sources) {
      pins[pin] = source == device ? pulses.back() : graph.make_variable();
      if (source != device) sources.push_back({{kFirstSourceBuffer + pin, phase}, pins[pin]});
      ++pin;
    }
    return pins;
  }

  lanes::Graph graph;
  Lits parameters, registers, next_state;
  Lits cuts;    // by phase, then by cut net
  Lits pulses;  // by phase
  std::vector<lanes::Limb> parameter_limbs;
  std::vector<lanes::LogicBlock::Port> sources;
};

}  // namespace

DeviceKernel::DeviceKernel(const BoardModel& board, std::size_t device, const DeviceBank& bank,
                           LaneField field, std::span<const faults::Fault> faults)
    : bank_(&bank),
      field_(field),
      period_(board.period),
      cut_count_(board.get_model(device).partition.cut_nets.size()) {
  const UnrolledDevice unrolled(board, device, bank, field, faults);
  const std::vector<bool> is_live = faults::find_live_nodes(
      unrolled.graph, unrolled.pulses, unrolled.registers, unrolled.next_state);

  lanes::LogicBlock block;
  for (std::uint32_t phase = 0; phase < period_; ++phase)
    block.add_output({kOutputBuffer, phase}, unrolled.pulses[phase]);
  for (std::size_t index = 0; index < unrolled.cuts.size(); ++index) {
    const Lit lit = unrolled.cuts[index];
    if (lanes::is_constant(lit) || !is_live[lanes::get_node(lit)]) continue;
    block.inputs.push_back({{kCutBuffer, static_cast<std::uint32_t>(cut_indices_.size())}, lit});
    cut_indices_.push_back(index);
  }
  const auto add_state_word = [&](Lit lit, lanes::Limb initial_limb) {
    block.inputs.push_back(
        {{kStateBuffer, static_cast<std::uint32_t>(initial_limbs_.size())}, lit});
    initial_limbs_.push_back(initial_limb);
    return block.inputs.back().address;
  };
  for (; parameter_count_ < unrolled.parameters.size(); ++parameter_count_) {
    add_state_word(unrolled.parameters[parameter_count_],
                   unrolled.parameter_limbs[parameter_count_]);
  }
  std::vector<lanes::LogicBlock::Port> updates;
  for (std::size_t index = 0;
       const logic::Netlist::Flop& flop : board.get_model(device).partition.fanout_cone.flops) {
    if (const Lit lit = unrolled.registers[index]; is_live[lanes::get_node(lit)]) {
      updates.push_back({add_state_word(lit, field.replicate(bank.get_loaded_word(flop.q))),
                         unrolled.next_state[index]});
    }
    ++index;
  }

  const lanes::InstructionSet set = lanes::select_instruction_set();
  std::vector<lanes::BufferLayout> layouts(kFirstSourceBuffer + kFanIn, {period_});
  layouts[kStateBuffer] = {};
  layouts[kCutBuffer] = {cut_indices_.size(), true};
  const auto compile = [&] {
    return lanes::Executable(lanes::compile_logic(unrolled.graph, block, set, lanes::Effort::kLow),
                             set, layouts);
  };
  if (board.has_loops && faults.empty() && device >= board.board.inputs) output_ = compile();
  block.inputs.append_range(unrolled.sources);
  block.outputs.append_range(updates);
  step_ = compile();
}

lanes::Words DeviceKernel::make_initial_state() const {
  lanes::Words state(faults::get_lane_count(), initial_limbs_.size());
  for (std::size_t word = 0; word < state.size(); ++word)
    std::fill_n(state[word], state.get_limb_count(), initial_limbs_[word]);
  return state;
}

void DeviceKernel::read_cut_nets(std::size_t period_count) {
  cut_limbs_.resize(period_count * cut_indices_.size());
  const LaneField field = field_;
  lanes::Limb* limb = cut_limbs_.data();
  for (std::size_t period = 0; period < period_count; ++period) {
    const std::size_t first = period * period_ * cut_count_;
    for (const std::size_t index : cut_indices_)
      *limb++ = field.replicate(bank_->get_cut_word(first + index));
  }
}

void DeviceKernel::run(lanes::Words& state, const PulseBuffers& buffers, std::size_t first_period,
                       std::size_t period_count) const {
  call(step_, state, buffers, first_period, period_count);
}

void DeviceKernel::write_output(lanes::Words& state, const PulseBuffers& buffers,
                                std::size_t period) const {
  call(output_, state, buffers, period, 1);
}

void DeviceKernel::call(const lanes::Executable& executable, lanes::Words& state,
                        const PulseBuffers& buffers, std::size_t first_period,
                        std::size_t period_count) const {
  const std::size_t offset = first_period * period_ * state.get_limb_count();
  std::array<void*, kFirstSourceBuffer + kFanIn> pointers{
      state[0], const_cast<lanes::Limb*>(cut_limbs_.data()) + first_period * cut_indices_.size(),
      buffers.output + offset};
  for (std::size_t pin = 0; pin < kFanIn && buffers.sources[pin] != nullptr; ++pin) {
    pointers[kFirstSourceBuffer + pin] = buffers.sources[pin] + offset;
  }
  executable.run(pointers, period_count);
}

}  // namespace pulsesim::neuron
