#include <mutex>
#include <numeric>

#include "sim/logic/sweep/sweep.h"
#include "sim/logic/sweep/trial_runner.h"
#include "sim/support/parallel.h"

namespace pulsesim::sweep {
namespace {

struct NetCounts {
  std::uint64_t toggle_count = 0;
  std::uint64_t high_count = 0;
};

/// Adds the counted cycles of the runner's current word to `counts`.
void count_word_toggles(TrialRunner& runner, std::uint64_t cycle_count,
                        std::vector<NetCounts>& counts) {
  const lanes::InstructionSet set = lanes::select_instruction_set();
  std::vector<Block> previous(runner.get_block_count() * counts.size());
  for (std::uint64_t cycle = 0, length = 0; cycle < cycle_count; cycle += length) {
    length = runner.run_chunk(cycle_count - cycle);
    for (std::size_t block = 0; block < runner.get_block_count(); ++block) {
      Block lanes;
      for (const Segment& segment : runner.get_segments(block)) lanes |= segment.lanes;
      const BlockView nets = runner.get_outputs(block);
      call_vectorized(set, [&] {
        for (std::size_t offset = 0; offset < length; ++offset) {
          for (std::size_t net = 0; net < counts.size(); ++net) {
            const Block value = nets[offset, net] & lanes;
            Block& last = previous[block * counts.size() + net];
            if (cycle + offset > 0) counts[net].toggle_count += (value ^ last).count_ones();
            counts[net].high_count += value.count_ones();
            last = value;
          }
        }
      });
    }
  }
}

}  // namespace

SwitchingActivity count_toggles(const logic::Design& design, const Stimulus& stimulus) {
  const Testbench testbench(design, stimulus);
  logic::Netlist::Bus nets(design.netlist.nets);
  std::ranges::iota(nets, 0);
  const std::unique_ptr<Engine> engine = make_lane_engine(testbench, nets);
  const std::uint64_t word_count = TrialRunner::count_words(stimulus, *engine);
  const auto cycle_count = static_cast<double>(stimulus.cycle_count);

  std::vector<NetCounts> totals(nets.size());
  std::mutex mutex;
  const double seconds = 5 * engine->word_cycle_seconds * cycle_count * word_count;
  run_workers(word_count, seconds, [&](WorkQueue& queue) {
    TrialRunner runner(testbench, *engine);
    std::vector<NetCounts> counts(nets.size());
    while (const auto word_index = queue.try_pop()) {
      runner.start_word(*word_index);
      runner.warm_up();
      count_word_toggles(runner, stimulus.cycle_count, counts);
    }
    const std::scoped_lock lock(mutex);
    for (std::size_t net = 0; net < nets.size(); ++net) {
      totals[net].toggle_count += counts[net].toggle_count;
      totals[net].high_count += counts[net].high_count;
    }
  });

  const auto trial_count = static_cast<double>(stimulus.point_count * stimulus.trial_count);
  SwitchingActivity activity;
  for (const auto& [toggle_count, high_count] : totals) {
    activity.toggles_per_cycle.push_back(toggle_count / trial_count /
                                         std::max(cycle_count - 1, 1.0));
    activity.high_fractions.push_back(high_count / trial_count / cycle_count);
  }
  if (!design.clock.empty()) {
    const logic::Netlist::Net clock = design.netlist.inputs.at(design.clock).front();
    activity.toggles_per_cycle[clock] = 2;
    activity.high_fractions[clock] = 0.5;
  }
  return activity;
}

}  // namespace pulsesim::sweep
