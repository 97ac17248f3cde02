#include "sim/logic/synth/summary.h"

#include <algorithm>

#include "sim/logic/netlist/block_name.h"

namespace pulsesim::synth {

Summary summarize_netlist(const CellNetlist& netlist, const CellLibrary& library,
                          const Timing& timing, std::span<const double> toggle_rates) {
  const double period = timing.path_delays.empty() ? 0 : std::ranges::max(timing.path_delays);
  const BlockSummary empty{
      .name = "", .energy = toggle_rates.empty() ? std::nullopt : std::optional(CycleEnergy{})};
  Summary summary{empty, {}};
  std::map<std::string, BlockSummary> blocks;
  for (std::size_t index = 0; index < netlist.instances.size(); ++index) {
    const CellInstance& instance = netlist.instances[index];
    const CycleEnergy energy =
        toggle_rates.empty() ? CycleEnergy{}
                             : compute_energy(instance, library, timing, toggle_rates, period);
    for (BlockSummary* const row :
         {&summary.total,
          &blocks.try_emplace(logic::get_block_name(instance.name), empty).first->second}) {
      ++row->cell_count;
      if (instance.cell->flip_flop) ++row->flip_flop_count;
      row->area += instance.cell->area;
      row->path_delay = std::max(row->path_delay, timing.path_delays[index]);
      if (!row->energy) continue;
      row->energy->internal += energy.internal;
      row->energy->switching += energy.switching;
      row->energy->leakage += energy.leakage;
    }
  }
  if (blocks.size() < 2) return summary;
  for (auto& [name, block] : blocks) {
    block.name = name.empty() ? "other" : name;
    summary.blocks.push_back(std::move(block));
  }
  return summary;
}

}  // namespace pulsesim::synth
