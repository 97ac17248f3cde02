// Runs a chip beside the reference model, and compares every output pin twice a clock.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron::selftest {

/// Long enough for the longest window to close and reach Out.
constexpr std::uint64_t kEpisodeClocks = 100'000;

struct Mismatch {
  std::uint64_t seed = 0;
  std::uint64_t clock = 0;  ///< rising edges since power-up
  bool after_edge = false;  ///< or while the clock was low
  std::string signal;
  std::uint32_t expected = 0;
  std::uint32_t actual = 0;

  std::string describe() const;
};

/// One episode, on a chip that has just powered up. The seed picks the PRBS's start and all pin
/// activity. The comparison starts once every weight and setting has been written and Rst has been
/// low, and lasts for `clocks`. Rst falls at random: between two edges, or for some clocks.
std::optional<Mismatch> run_lockstep(ChipKind kind, ChipDevice& chip, std::uint64_t seed,
                                     std::uint64_t clocks = kEpisodeClocks);

}  // namespace pulsesim::neuron::selftest
