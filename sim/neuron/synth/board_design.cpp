#include "sim/neuron/synth/board_design.h"

#include <algorithm>

#include "sim/logic/sweep/sweep.h"
#include "sim/neuron/board/host.h"
#include "sim/neuron/export/export.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {

logic::Design make_board_design(const Network& network, const Job& job) {
  if (network.neurons.size() > kMaxSynthesizedNeurons) {
    throw InputError("the network has " + format_grouped(network.neurons.size()) +
                     " neurons; synthesis takes at most " + format_grouped(kMaxSynthesizedNeurons) +
                     ", so synthesize one chip and multiply");
  }
  logic::Design design;
  design.spec.sources = {{"network_board.v", export_board(network, job, "network")}};
  design.spec.top = "network_board";
  design.netlist.port_order = {"clk_i", "rst_ni", "levels_i", "pulses_o", "sample_o"};
  design.clock = "clk_i";
  design.resets = {{"rst_ni", false}};
  return design;
}

std::vector<double> measure_board_toggle_rates(logic::Design design, const Job& job) {
  constexpr std::size_t kMaxPatternCount = 256;
  constexpr std::uint64_t kMaxClockCount = 16'384;
  sweep::Stimulus stimulus;
  stimulus.point_count = std::min(job.patterns.count, kMaxPatternCount);
  stimulus.trial_count = 1;
  stimulus.warmup_cycle_count = -get_first_clock(job.board);
  stimulus.cycle_count = std::min(job.clocks(), kMaxClockCount);

  // A stimulus value has at most 64 bits, so each input's level becomes a port of its own.
  logic::Netlist& netlist = design.netlist;
  const logic::Netlist::Bus levels = netlist.inputs.extract("levels_i").mapped();
  std::erase(netlist.port_order, "levels_i");
  for (std::size_t input = 0; input < job.board.inputs; ++input) {
    const std::string port = "level" + std::to_string(input);
    netlist.inputs[port].append_range(std::span(levels).subspan(input * kLevelBits, kLevelBits));
    netlist.port_order.push_back(port);
    stimulus.inputs.push_back({port, sweep::InputKind::kValue});
  }
  for (std::size_t point = 0; point < stimulus.point_count; ++point) {
    for (std::size_t input = 0; input < job.board.inputs; ++input) {
      stimulus.levels.push_back(
          job.patterns.level(point * job.patterns.count / stimulus.point_count, input));
    }
  }
  return sweep::count_toggles(design, stimulus).toggles_per_cycle;
}

}  // namespace pulsesim::neuron
