// The size, speed and energy of a mapped netlist, in total and by block.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/logic/synth/energy.h"

namespace pulsesim::synth {

struct BlockSummary {
  std::string name;
  std::size_t cell_count = 0;  ///< flip-flops included
  std::size_t flip_flop_count = 0;
  double area = 0;
  double path_delay = 0;  ///< ns of the longest path through the block, or 0
  std::optional<CycleEnergy> energy{};

  [[nodiscard]] std::optional<double> get_max_frequency_mhz() const {
    return path_delay > 0 ? std::optional(1000 / path_delay) : std::nullopt;
  }
};

struct Summary {
  BlockSummary total;
  std::vector<BlockSummary> blocks;  ///< by name; empty if the netlist is one block
};

/// Has energies unless `toggle_rates` is empty. Leakage is that of a cycle at the maximum
/// frequency.
[[nodiscard]] Summary summarize_netlist(const CellNetlist& netlist, const CellLibrary& library,
                                        const Timing& timing, std::span<const double> toggle_rates);

}  // namespace pulsesim::synth
