// The GTKWave save file that goes with a trace.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "sim/logic/trace/probe.h"

namespace pulsesim::logic {

/// Writes NAME.gtkw beside the trace. It opens on the probes that have a view, in their order, from
/// time `from` to `to`. A save file that the user has saved from GTKWave is left alone.
void write_save_file(const std::filesystem::path& trace, const std::vector<Probe>& probes,
                     std::uint64_t from, std::uint64_t to);

}  // namespace pulsesim::logic
