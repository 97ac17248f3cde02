// A network as a design for synthesis: the exported board, and a stimulus that runs it.
#pragma once

#include <vector>

#include "sim/logic/netlist/design.h"
#include "sim/neuron/board/job.h"

namespace pulsesim::neuron {

/// The board is mapped and simulated flat, at up to 10,000 cells a chip.
constexpr std::size_t kMaxSynthesizedNeurons = 200;

/// The exported board, with the names of its ports but no gates. Throws InputError if the
/// network has more than kMaxSynthesizedNeurons.
[[nodiscard]] logic::Design make_board_design(const Network& network, const Job& job);

/// Each net's transitions per clock, in a netlist of that design. It simulates up to 256 of the
/// job's patterns, evenly spaced, and counts from the end of loading for up to 16,384 clocks.
[[nodiscard]] std::vector<double> measure_board_toggle_rates(logic::Design design, const Job& job);

}  // namespace pulsesim::neuron
