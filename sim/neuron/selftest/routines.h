// The self-test routines of Glover (1995), section 6.4. They touch only the pins, so they run on
// any ChipDevice: the RTL, a SystemC module, a gate netlist or the reference model.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron::selftest {

/// A value that a routine read, and its expected value.
struct Reading {
  std::string description;
  int expected = 0;
  int actual = 0;
};

/// Pulses that a routine counted. Their density should lie within `tolerance` of `p`.
struct Density {
  std::string description;
  std::uint64_t ones = 0;
  std::uint64_t pulses = 0;
  double p = 0;
  double tolerance = 0;
};

struct Report {
  std::vector<Reading> readings;
  std::vector<Density> densities;
};

class ChipHost;

struct Routine {
  std::string_view name;  ///< as in the thesis
  void (*body)(ChipHost&);
};

/// The frames over which a routine counts each stream, unless it is told otherwise.
constexpr int kRunLength = 4096;

/// The thesis's eleven. On a later chip, three of its own replace the last three.
std::vector<Routine> routines(ChipKind kind);

/// Resets and loads the chip, whatever its state, and runs the routine.
Report run(const Routine& routine, ChipKind kind, ChipDevice& chip, int run_length = kRunLength);

/// The inputs that `run` drives, one entry for each clock. They never depend on the outputs.
std::vector<ChipInputs> record(const Routine& routine, ChipKind kind, int run_length = kRunLength);

/// The clocks at the start of every routine in which the outputs may show the power-up state.
int get_loading_clock_count(ChipKind kind);

}  // namespace pulsesim::neuron::selftest
