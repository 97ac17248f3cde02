// A design joined to a stimulus: which slot of which buffer each of its inputs reads.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/logic/netlist/design.h"
#include "sim/logic/sweep/stimulus.h"

namespace pulsesim::sweep {

/// The rising edges for which the resets are asserted, if there are any.
inline constexpr std::size_t kResetCycleCount = 2;

/// The input port that a flip rate adds to the netlist, with a bit for each register bit.
inline constexpr std::string_view kFlipPort = "pulsesim$flips";

struct Testbench {
  struct Port {
    std::string name;
    InputKind kind = InputKind::kStream;
    std::size_t width = 0;
    std::size_t first_slot = 0;  ///< of the constants for kValue, and otherwise of the inputs
    std::size_t input = 0;       ///< the index in Stimulus::inputs; unused for kFlipPort
  };

  /// Both arguments must outlive it. Throws InputError if they do not match.
  Testbench(const logic::Design& design_under_test, const Stimulus& applied_stimulus);

  [[nodiscard]] const logic::Netlist& get_netlist() const {
    return stimulus.flip_rate > 0 ? netlist_with_flips : design.netlist;
  }

  const logic::Design& design;
  const Stimulus& stimulus;
  logic::Netlist netlist_with_flips;
  std::vector<logic::ResetPort> resets;  ///< those without a stimulus
  std::vector<Port> ports;               ///< in the order of declaration, then kFlipPort
  std::size_t input_slot_count = 0;
  std::size_t constant_slot_count = 0;
};

/// Bit `bit` of an integer in two's complement.
[[nodiscard]] bool get_level_bit(Level level, std::size_t bit);

/// The resets that the stimulus does not drive as ordinary inputs.
[[nodiscard]] std::vector<logic::ResetPort> list_applied_resets(const logic::Design& design,
                                                                const Stimulus& stimulus);

}  // namespace pulsesim::sweep
