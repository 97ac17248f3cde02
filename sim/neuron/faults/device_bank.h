// Simulates the logic of devices that does not depend on the pattern, such as a chip's PRBS and
// weight encoders. Each lane is one device, with or without a fault.
#pragma once

#include <optional>
#include <span>

#include "sim/logic/faults/ternary_analysis.h"
#include "sim/neuron/faults/board_model.h"

namespace pulsesim::neuron {

struct DeviceLane {
  std::size_t device = 0;
  std::optional<faults::Fault> fault{};
};

/// Adjacent lanes of a DeviceBank.
struct LaneField {
  std::size_t first = 0;
  std::size_t count = 1;                     ///< at most 32
  lanes::Limb multiplier = ~lanes::Limb{0};  ///< has a 1 at the start of each copy in replicate()

  [[nodiscard]] lanes::Limb extract(const lanes::Limb* word) const {
    const std::size_t shift = first % 64;
    lanes::Limb bits = word[first / 64] >> shift;
    if (shift + count > 64) bits |= word[first / 64 + 1] << (64 - shift);
    return bits & ((lanes::Limb{1} << count) - 1);
  }

  /// These lanes of `word`, repeated across a limb.
  [[nodiscard]] lanes::Limb replicate(const lanes::Limb* word) const {
    return extract(word) * multiplier;
  }
};

class DeviceBank {
 public:
  /// All of `device_lanes` have one model. Resets and loads them as the host does, with In low.
  DeviceBank(const BoardModel& board, std::span<const DeviceLane> device_lanes,
             std::size_t max_clock_count);

  /// Returns to clock 0.
  void restart() { simulator_.state = initial_state_; }

  /// Simulates an even number of clocks, and records the cut nets.
  void run_clocks(std::size_t clock_count);

  /// The recorded word with index clock * cut_count + cut, counting from the last run_clocks().
  [[nodiscard]] const lanes::Limb* get_cut_word(std::size_t index) const { return trace_[index]; }

  /// The value that a cut net has in all of `field` at this phase of every period, if there is one.
  [[nodiscard]] std::optional<bool> find_constant(std::size_t phase, std::size_t cut,
                                                  const LaneField& field) const;

  /// The word of a flip-flop at clock 0, by its output net.
  [[nodiscard]] const lanes::Limb* get_loaded_word(logic::Netlist::Net net) const {
    return loaded_state_[net];
  }

 private:
  const DeviceModel& model_;
  std::size_t period_;
  lanes::Words loaded_state_;
  lanes::Words inputs_;  // by clock from 0, then by index in `options_.inputs`
  faults::SimulatorOptions options_;
  faults::FaultSimulator simulator_;
  lanes::Words initial_state_;
  lanes::Words trace_;
  std::optional<faults::PossibleValues> possible_values_;
};

}  // namespace pulsesim::neuron
