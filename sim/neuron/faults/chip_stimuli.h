// Test vectors for a whole chip.
#pragma once

#include <array>
#include <utility>

#include "sim/logic/faults/stimulus.h"
#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

/// The thesis's bench routines, a section each. They count each stream for `run_length` frames.
[[nodiscard]] faults::Stimulus make_selftest_stimulus(const faults::Circuit& circuit, ChipKind kind,
                                                      int run_length);

/// Directed tests for the faults that random vectors are unlikely to detect.
[[nodiscard]] faults::Stimulus make_test_program(const faults::Circuit& circuit, ChipKind kind,
                                                 std::uint64_t seed);

/// Locates a chip's input ports in Circuit::inputs.
class ChipPortMap {
 public:
  explicit ChipPortMap(const faults::Circuit& circuit);

  /// For each port, the index of its lowest bit and its value.
  [[nodiscard]] std::array<std::pair<std::size_t, std::uint32_t>, 6> list_values(
      const ChipInputs& pins) const {
    return {{{rst_n_, pins.rst_n},
             {rw_, pins.rw},
             {addr_, pins.addr},
             {init_, pins.init},
             {in_, pins.in},
             {ud_, pins.ud}}};
  }

  void append_cycle(faults::Stimulus& stimulus, const ChipInputs& pins) const;

 private:
  std::size_t rst_n_, rw_, addr_, init_, in_, ud_;
};

}  // namespace pulsesim::neuron
