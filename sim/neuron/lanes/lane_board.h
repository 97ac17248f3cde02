// A board in lanes: its encoders and chips, wired together, for some words of patterns.
#pragma once

#include <vector>

#include "sim/neuron/lanes/chip_bank.h"
#include "sim/neuron/lanes/encoder_bank.h"

namespace pulsesim::neuron {

class LaneBoard {
 public:
  /// Just after reset. The first three arguments must outlive it.
  LaneBoard(const JobAnalysis& analysis, const Plan& plan, const std::vector<BankCode>& code,
            const LaneLayout& layout);

  /// For each sample of a period, the lanes that count it. None does at first.
  lanes::Words& get_masks() { return masks_; }

  /// Runs at most Plan::block_periods periods. Returns false if the plan uses live ranges and a
  /// guard contradicts the prediction that they rest on.
  [[nodiscard]] bool run_block(PeriodRange block);

  /// An instance's output for a sample of the last block's first period. Valid if the job records
  /// pulses.
  bool get_pulse(std::size_t instance, std::size_t word, std::size_t sample,
                 std::size_t lane) const;

  /// The kPulseCounterBits words of an instance's pulse counter.
  std::span<lanes::Limb> get_counter(std::size_t instance, std::size_t word);

  [[nodiscard]] std::vector<const lanes::Words*> get_state() const;

 private:
  struct Location {
    std::size_t bank = 0;
    std::size_t ordinal = 0;
  };

  std::size_t get_pulse_word(std::size_t buffer, std::size_t offset) const;
  PeriodRange clip_to_live_range(std::size_t source, PeriodRange block) const;
  ChipBank& select_chip(std::size_t instance, std::size_t offset);
  bool run_chip(std::size_t instance, PeriodRange block);
  void run_loop(std::span<const std::size_t> instances);

  const JobAnalysis& analysis_;
  const Plan& plan_;
  const Board& board_;
  std::size_t word_count_;
  std::vector<ChipBank> banks_;
  std::vector<Location> locations_;  // by instance
  std::vector<bool> is_looped_;      // by instance
  EncoderBank encoders_;

  /// [buffer][period of the block][word][sample point]. The last buffer stays 0, for unused pins.
  lanes::Words pulses_;
  lanes::Words masks_;
  lanes::Words loop_pulses_;             // see run_loop
  std::vector<lanes::Limb> loop_state_;  // see run_loop
  lanes::StageBuffers buffers_{};
};

}  // namespace pulsesim::neuron
