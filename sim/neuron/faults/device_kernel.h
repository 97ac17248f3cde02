// The logic of one device that depends on the pattern, unrolled over a period and specialized to
// the cut nets that are constant at each phase. Lanes are patterns.
#pragma once

#include <span>
#include <vector>

#include "sim/neuron/faults/device_bank.h"

namespace pulsesim::neuron {

class DeviceKernel {
 public:
  /// Each has a word for every clock of the last DeviceBank::run_clocks().
  struct PulseBuffers {
    lanes::Limb* output = nullptr;               ///< after the board's inverter
    std::array<lanes::Limb*, kFanIn> sources{};  ///< by In pin, before the board's inverters
  };

  /// `field` locates the device in `bank`. `faults` is empty, or has the fault of each of its
  /// lanes.
  DeviceKernel(const BoardModel& board, std::size_t device, const DeviceBank& bank, LaneField field,
               std::span<const faults::Fault> faults = {});

  /// The state at clock 0. It starts with get_parameter_count() words that never change: an
  /// encoder's level, which the caller writes, or the masks of the faults.
  [[nodiscard]] lanes::Words make_initial_state() const;
  [[nodiscard]] std::size_t get_parameter_count() const { return parameter_count_; }

  /// Gathers the cut nets that are not constant. Call it after each DeviceBank::run_clocks().
  void read_cut_nets(std::size_t period_count);

  void run(lanes::Words& state, const PulseBuffers& buffers, std::size_t first_period,
           std::size_t period_count) const;

  /// On a board with loops, writes one period of a fault-free chip's output, which depends on its
  /// state alone. Does nothing for any other device.
  void write_output(lanes::Words& state, const PulseBuffers& buffers, std::size_t period) const;

 private:
  void call(const lanes::Executable& executable, lanes::Words& state, const PulseBuffers& buffers,
            std::size_t first_period, std::size_t period_count) const;

  const DeviceBank* bank_;
  LaneField field_;
  std::size_t period_, cut_count_;
  std::size_t parameter_count_ = 0;
  std::vector<lanes::Limb> initial_limbs_;  // by state word
  std::vector<std::size_t> cut_indices_;    // phase * cut_count_ + cut
  std::vector<lanes::Limb> cut_limbs_;      // by period, then by position in `cut_indices_`
  lanes::Executable step_, output_;
};

}  // namespace pulsesim::neuron
