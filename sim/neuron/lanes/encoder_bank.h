// The state and code of one task's input encoders.
#pragma once

#include "sim/neuron/lanes/lane_layout.h"

namespace pulsesim::neuron {

class EncoderBank {
 public:
  /// Just after reset, with the levels of the layout's patterns.
  EncoderBank(const JobAnalysis& analysis, const Plan& plan, const LaneLayout& layout);

  /// Runs one input's encoder for at most Plan::block_periods periods. `pulses` receives words in
  /// the order [period][word of patterns][sample point].
  void run_block(std::size_t input, std::size_t period_count, lanes::Limb* pulses);

  std::array<const lanes::Words*, 2> get_state() const { return {&shared_state_, &pattern_state_}; }

 private:
  lanes::Executable specialize_levels(const JobAnalysis& analysis, std::size_t input) const;

  const lanes::StagedDesign& design_;
  std::size_t word_count_;
  lanes::Words shared_state_, pattern_state_, exports_, levels_;
  lanes::Executable shared_;   // iterates over periods
  lanes::Executable pattern_;  // iterates over words
  /// If the plan specializes levels, for each input, its pattern stage on all words.
  std::vector<lanes::Executable> specialized_;
  lanes::StageBuffers buffers_{};
};

}  // namespace pulsesim::neuron
