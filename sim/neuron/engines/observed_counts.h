// Job::observed for the engines that always count every instance.
#pragma once

#include <algorithm>

#include "sim/neuron/board/job.h"
#include "sim/support/progress.h"

namespace pulsesim::neuron {

/// The job's counts, given those of the same job with every instance observed.
[[nodiscard]] inline Counts select_observed_counts(const Job& job, Counts all_counts) {
  if (job.observed.empty()) return all_counts;
  const std::size_t batch_count = job.get_batch_count();
  Counts counts(job.get_counter_count());
  for (std::size_t p = 0; p < job.patterns.count; ++p) {
    for (std::size_t k = 0; k < job.observed.size(); ++k) {
      std::copy_n(&all_counts[(p * job.board.instances.size() + job.observed[k]) * batch_count],
                  batch_count, &counts[job.get_counter_index(p, k, 0)]);
    }
  }
  return counts;
}

template <auto count_all>
Counts count_observed(const Job& job, Progress& progress) {
  Job all = job;
  all.observed.clear();
  return select_observed_counts(job, count_all(all, progress));
}

}  // namespace pulsesim::neuron
