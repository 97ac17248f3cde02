#include "sim/neuron/curve/block_sweep.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "sim/logic/netlist/transforms.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/faults/part_circuit.h"

namespace pulsesim::neuron::curve {

using logic::Netlist;
using sweep::InputKind;
using enum Netlist::Function;

BlockSweep::BlockSweep(const Block& block) : block_(block) {
  Netlist& netlist = design_.netlist = load_part_circuit(block.part).netlist;
  inputs_ = netlist.inputs;
  netlist.port_order.clear();
  std::erase_if(netlist.inputs,
                [](const auto& port) { return port.first != "clk_i" && port.first != "rst_ni"; });
  if (has_input("rst_ni")) design_.resets.push_back({"rst_ni", false});
  connect_inputs();
  connect_result();
  logic::sort_gates(netlist);
}

int BlockSweep::get_sample_period() const {
  if (block_.reading == Reading::kSigmoidSample)
    return get_descriptor(ChipKind::k1995).sample_clocks;
  return block_.reading == Reading::kWindow ? block_.full_scale : 1;
}

void BlockSweep::add_input(const Bus& bus, InputKind kind, LevelFunction level) {
  const std::string port = "input" + std::to_string(stimuli_.size());
  design_.netlist.inputs[port] = bus;
  design_.netlist.port_order.push_back(port);
  stimuli_.push_back({port, kind});
  levels_.push_back(std::move(level));
}

/// A 2-bit port is {up, down}. A bipolar stream's spaces are its down line. Any other port has
/// one stream in each bit, and bit 0 is measured.
void BlockSweep::encode_operand(const Bus& bus, double Operands::* operand) {
  const bool is_bipolar = block_.code == Code::kBipolar;
  add_input({bus[bus.size() == 2 ? 1 : 0]}, InputKind::kStream, [=](const Operands& operands) {
    return is_bipolar ? (operands.*operand + 1) / 2 : std::max(operands.*operand, 0.0);
  });
  if (bus.size() != 2) return;
  if (is_bipolar) return design_.netlist.gates.push_back({kNot, {bus[1], 0, 0}, bus[0]});
  add_input({bus[0]}, InputKind::kStream,
            [=](const Operands& operands) { return std::max(-(operands.*operand), 0.0); });
}

void BlockSweep::connect_inputs() {
  for (const auto& [port, bus] : inputs_) {
    if (port == "a_i" || port == "sum_i") {
      encode_operand(bus, &Operands::a);
    } else if (port == "b_i") {
      encode_operand(bus, &Operands::b);
    } else if (port == "select_i") {
      add_input(bus, InputKind::kStream, &Operands::select);
    } else if (port == "m_i") {
      add_input(bus, InputKind::kValue, &Operands::used);
    } else if (port == "random_i") {
      add_input(bus, InputKind::kRandom, &Operands::a);
    } else if (port == "value_i") {
      add_input(bus, InputKind::kValue, [scale = block_.full_scale](const Operands& operands) {
        return std::round(operands.a * scale);
      });
    } else if (port == "terms_i") {
      add_input({bus[0]}, InputKind::kStream, &Operands::a);
      add_input({bus.begin() + 1, bus.end()}, InputKind::kStream, &Operands::b);
    } else if (port == "fraction_i") {
      for (const auto [bit, net] : std::views::enumerate(bus)) {
        add_input({net}, InputKind::kStream, [k = bit + 2](const Operands&) { return 1.0 / k; });
      }
    }
  }
}

/// Returns the signed change of `count` at the next edge. The registers restart every 32 cycles, so
/// that an integrator, which starts halfway, cannot saturate.
BlockSweep::Bus BlockSweep::add_slope_logic(const Bus& count) {
  constexpr int kTimerWidth = 5;
  constexpr int kChangeWidth = 3;
  Netlist& netlist = design_.netlist;
  Bus change;
  Netlist::Net borrow = 0;
  for (const Netlist::Net q : count | std::views::take(kChangeWidth)) {
    const Netlist::Net d = std::ranges::find(netlist.flops, q, &Netlist::Flop::q)->d;
    const Netlist::Net differs = netlist.add_gate(kXor, d, q);
    change.push_back(netlist.add_gate(kXor, differs, borrow));
    borrow = netlist.add_gate(kMux, borrow, q, differs);
  }
  const std::size_t flop_count = netlist.flops.size();
  Netlist::Net carry = 1;
  for (int bit = 0; bit < kTimerWidth; ++bit) {
    const Netlist::Net q = netlist.add_net();
    netlist.flops.push_back({netlist.add_gate(kXor, q, carry), q});
    carry = netlist.add_gate(kAnd, q, carry);
  }
  for (Netlist::Flop& flop : netlist.flops | std::views::take(flop_count)) {
    flop.d = netlist.add_gate(kMux, flop.d, flop.reset_value ? 1 : 0, carry);
  }
  return change;
}

void BlockSweep::connect_result() {
  Netlist& netlist = design_.netlist;
  Bus result = netlist.outputs.at(block_.output);
  bool is_signed = false;
  switch (block_.reading) {
    case Reading::kPulse:
    case Reading::kSigmoidSample:
      if (block_.code == Code::kDual) {
        result = {netlist.add_gate(kXor, result[0], result[1]),
                  netlist.add_gate(kAndNot, result[0], result[1])};
        is_signed = true;
      } else if (block_.code == Code::kBipolar) {
        result.resize(1);
        scale_ = 2;
        offset_ = -1;
      }
      break;
    case Reading::kSlope:
      result = add_slope_logic(result);
      is_signed = true;
      break;
    case Reading::kCount:
      // A count above the full scale encodes the density 1 too.
      for (Netlist::Net& net : result | std::views::take(result.size() - 1)) {
        net = netlist.add_gate(kAndNot, net, result.back());
      }
      [[fallthrough]];
    case Reading::kWindow:
      is_signed = block_.code != Code::kUnipolar;
      scale_ = 1.0 / block_.full_scale;
      break;
  }
  netlist.outputs = {{"result", result}};
  netlist.port_order.emplace_back("result");
  if (is_signed) netlist.signed_ports.emplace("result");
}

std::vector<Measurement> BlockSweep::run(std::span<const Operands> points,
                                         std::uint64_t sample_count, std::uint64_t seed) const {
  // A sample of several cycles appears when they end, and stays for as many.
  const std::uint64_t period = get_sample_period();
  sweep::Stimulus stimulus{.inputs = stimuli_,
                           .point_count = points.size(),
                           .cycle_count = sample_count * period,
                           .warmup_cycle_count = block_.settling_clocks + (period > 1 ? period : 0),
                           .trial_count = kRunCount,
                           .seed = seed};
  for (const Operands& operands : points) {
    for (const LevelFunction& level : levels_) stimulus.levels.push_back(level(operands));
  }
  std::vector<Measurement> measurements;
  for (const sweep::Estimate& estimate : sweep::run_sweep(design_, stimulus, {}).estimates) {
    measurements.push_back({scale_ * estimate.mean + offset_, scale_ * *estimate.std_error});
  }
  return measurements;
}

}  // namespace pulsesim::neuron::curve
