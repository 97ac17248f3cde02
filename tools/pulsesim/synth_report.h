// The results of `pulsesim synth` on standard output.
#pragma once

#include <cstdint>

#include "sim/logic/synth/summary.h"

namespace pulsesim::cli {

struct SynthReport {
  std::string top, library;
  synth::Summary summary;
  std::optional<std::size_t> generic_gate_count{};
  std::optional<std::uint64_t> inference_clock_count{};  ///< of a network, warm-up included
};

void print_synth_table(const SynthReport& report);
void print_synth_json(const SynthReport& report);
void print_synth_csv(const SynthReport& report);

}  // namespace pulsesim::cli
