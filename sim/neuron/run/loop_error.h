// Standard errors on a board with loops. A loop may oscillate, settle slowly, or latch into a state
// that depends on the seed, and the batches of one run then say nothing about other seeds.
#pragma once

#include <cstdint>
#include <span>

#include "sim/neuron/board/job.h"

namespace pulsesim::neuron {

/// Revises the batch-means `errors` of the chips on and after a loop. A small run, judged by its
/// `total_pattern_count`, is repeated with other seeds and gets their spread. A larger one keeps an
/// error only if its batches look independent and short pilot runs with other seeds agree with it.
void correct_loop_errors(const Job& job, const BoardTopology& topology, const Counts& counts,
                         std::uint64_t seed, std::size_t total_pattern_count,
                         std::span<float> errors);

}  // namespace pulsesim::neuron
