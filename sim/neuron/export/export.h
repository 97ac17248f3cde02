// A network as Verilog-2005 that needs no other file.
#pragma once

#include <cstdint>
#include <string>

#include "sim/neuron/board/job.h"
#include "sim/neuron/network/network.h"

namespace pulsesim::neuron {

/// A testbench holds every level of every pattern as text.
constexpr std::size_t kMaxTestbenchLevels = 1'000'000;

/// The synthesizable module `<name>_board`, and then every module that it uses. `name` must be an
/// identifier: see make_verilog_identifier(). The job gives the seeds and the warm-up.
[[nodiscard]] std::string export_board(const Network& network, const Job& job,
                                       const std::string& name);

/// The module `<name>_tb`. It runs that board on the job's patterns and prints the counts as CSV.
[[nodiscard]] std::string export_testbench(const Network& network, const Job& job,
                                           const std::string& name);

/// Throws InputError if `pattern_count` patterns would exceed kMaxTestbenchLevels.
void check_testbench_size(const Network& network, std::size_t pattern_count);

}  // namespace pulsesim::neuron
