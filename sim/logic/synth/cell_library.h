// A standard-cell library with table-lookup (NLDM) timing and power, as a Liberty file gives it.
//
// Times are in ns, capacitances in pF, energies in pJ, powers in mW and voltages in V.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/support/text_file.h"

namespace pulsesim::synth {

/// Indexed by edge: 0 for rising, 1 for falling.
template <class T>
using ByEdge = std::array<T, 2>;

/// A function of a transition time and a second variable: the load capacitance or, for a setup
/// time, the transition time of the data.
struct LookupTable {
  std::array<std::vector<double>, 2> axes{};  ///< an axis that the table lacks is empty
  std::vector<double> values{};               ///< row-major; empty if the file has no such table

  /// Bilinear interpolation, and extrapolation beyond the axes. 0 for an absent table.
  [[nodiscard]] double look_up(double transition, double second) const;
};

struct TimingArc {
  enum class Sense { kPositive, kNegative, kNonUnate, kClockEdge };

  std::size_t from_pin = 0;
  Sense sense = Sense::kNonUnate;
  bool is_asynchronous =
      false;  ///< from a clear or preset pin: it sets transitions, but is no path
  ByEdge<LookupTable> delay{}, transition{};
};

/// The energy of one transition of a pin.
struct InternalEnergy {
  std::optional<std::size_t> related_pin;
  ByEdge<LookupTable> tables;
};

struct CellPin {
  std::string name;
  bool is_output = false;
  std::string function{};
  ByEdge<double> capacitance{};
  std::vector<TimingArc> arcs{};  ///< that end at this pin
  std::vector<ByEdge<LookupTable>> setup_times{};
  std::vector<InternalEnergy> energies{};
};

/// Its members are Boolean expressions, except the names of the state and its complement.
struct FlipFlop {
  std::string state, inverted_state, next_state, clear, preset;
};

struct Cell {
  double area = 0;  ///< in the library's unit, by convention the square micrometer
  double leakage_power = 0;
  std::vector<CellPin> pins;
  std::optional<FlipFlop> flip_flop;

  [[nodiscard]] std::optional<std::size_t> find_pin(std::string_view name) const;
};

struct CellLibrary {
  std::string name;
  double voltage = 0;
  std::map<std::string, Cell, std::less<>> cells;
};

/// Throws InputError with the location of an error.
[[nodiscard]] CellLibrary parse_cell_library(const TextFile& file);

}  // namespace pulsesim::synth
