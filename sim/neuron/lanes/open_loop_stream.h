// The logic of some devices, one device a lane, that depends only on time and on constants: a
// chip's encoded weights, or a whole input encoder. Where the devices fill only part of a word, the
// other lanes compute later slices of time, even if the board's loops cannot be sliced.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/logic/lanes/seed_jump.h"
#include "sim/logic/lanes/words.h"
#include "sim/neuron/lanes/chip_lane_code.h"

namespace pulsesim::neuron {

/// Lane `slice * width + device` of a word computes that device in that slice of time.
struct SliceLayout {
  std::size_t width = 0;  ///< a multiple of 8
  std::size_t slice_count = 1;
  std::uint64_t slice_periods = 1;  ///< a multiple of the period of every counter
};

/// `counter_periods` is BoardTopology::cycle_clocks in unrolled periods.
[[nodiscard]] SliceLayout choose_slice_layout(std::size_t device_count, std::size_t lane_count,
                                              std::uint64_t counter_periods,
                                              std::uint64_t total_periods);

/// Sets the words from `first_word` on to a stage's reset state, and returns the next word.
std::size_t reset_stage_state(const lanes::Stage& stage, lanes::Words& state,
                              std::size_t first_word = 0);

class OpenLoopStream {
 public:
  /// `seeds` has layout.width entries. `constants` is kConstants or kLevels, for every slice; it
  /// must outlive the stream.
  OpenLoopStream(const ChipLaneCode& code, lanes::InstructionSet set, const SliceLayout& layout,
                 std::vector<lanes::Limb> seeds, const lanes::Words& constants);

  /// kStreamBuffer for the next period, with device 0 in lane 0. It is valid until the next call.
  /// Throws lanes::UnsupportedDesignError if a slice does not start in the state in which the one
  /// before it ends.
  [[nodiscard]] std::uint8_t* get_next_period();

 private:
  void reset_slices();
  void run_period(std::size_t index);
  void run_slices();

  const ChipLaneCode& code_;
  SliceLayout layout_;
  std::vector<const lanes::Executable*> stages_;
  lanes::SeedJump jump_;
  std::vector<lanes::Limb> seeds_;  // at the start of the next slice
  lanes::Words state_, end_state_, scratch_, stream_;
  lanes::StageBuffers buffers_{};
  std::size_t slice_ = 0;
  std::size_t period_ = 0;  // within the slice, including its warm-up
};

}  // namespace pulsesim::neuron
