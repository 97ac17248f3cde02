#include "sim/neuron/engines/clocked_engine.h"

#include <algorithm>

#include "sim/neuron/board/clocked_board.h"
#include "sim/support/parallel.h"

namespace pulsesim::neuron {

Counts count_clocked(const Job& job, Progress& progress,
                     std::unique_ptr<DeviceFactory> (*make_factory)()) {
  const std::int64_t stride = job.clocks_between_reports();
  Counts counts(job.get_counter_count());
  const double seconds =
      1e-7 * static_cast<double>(job.clocks()) * job.patterns.count * job.board.instances.size();
  run_workers(job.patterns.count, seconds, [&](WorkQueue& patterns) {
    const std::unique_ptr<DeviceFactory> factory = make_factory();
    ClockedBoard board(job, *factory);
    while (const std::optional<std::size_t> pattern = patterns.try_pop()) {
      board.start(*pattern);
      while (!board.finished()) {
        const std::int64_t from = std::max<std::int64_t>(board.clock(), 0);
        while (board.clock() < from + stride && !board.finished()) {
          board.drive();
          board.apply_posedge();
        }
        progress.advance(job.share_of(board.clock() - from));
      }
      std::ranges::copy(board.counts(), &counts[job.get_counter_index(*pattern, 0, 0)]);
    }
  });
  return counts;
}

}  // namespace pulsesim::neuron
