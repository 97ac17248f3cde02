// The chip's PRBS and its tap-offs, from the RTL, as sources for the random-number tests.
#pragma once

#include "sim/sequence/rng/sources.h"

namespace pulsesim::neuron {

/// The names that make_random_source() takes, separated by commas.
[[nodiscard]] std::string list_random_source_names();

/// A source on the RTL, or a software generator. The RTL's sources share one PRBS, whose start
/// `seed` selects as it does in a run. Throws InputError for an unknown name.
[[nodiscard]] rng::Source make_random_source(const std::string& name, std::uint64_t seed,
                                             std::size_t source_index = 0);

}  // namespace pulsesim::neuron
