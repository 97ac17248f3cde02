// The state of one task's chips of one kind. They share an LFSR seed in each lane.
#pragma once

#include <optional>

#include "sim/neuron/lanes/bank_code.h"
#include "sim/neuron/lanes/lane_layout.h"

namespace pulsesim::neuron {

/// A block of periods is begin_block(), then for each chip in order select_chip() and its periods.
class ChipBank {
 public:
  /// Just after reset.
  ChipBank(const JobAnalysis& analysis, const Plan& plan, const BankCode& code,
           const LaneLayout& layout);

  void begin_block(std::size_t period_count);

  /// With time slices, every chip must be selected in every block. On a board with loops a chip may
  /// be selected again.
  void select_chip(std::size_t ordinal, lanes::StageBuffers& buffers);

  /// Runs the selected chip's pattern stage on all words, for the block's period `offset`. The
  /// caller sets kSources, kOutputs and kMasks. Returns the guard, or nothing if there is none.
  std::optional<bool> run_period(std::size_t offset, lanes::StageBuffers& buffers);

  /// That chip's pattern state for each word of patterns in turn.
  std::span<lanes::Limb> get_pattern_state(std::size_t ordinal);

  std::array<const lanes::Words*, 3> get_state() const {
    return {&shared_state_, &instance_state_, &pattern_state_};
  }

 private:
  void compute_exports(std::size_t cluster, lanes::Limb* exports);

  const Plan& plan_;
  const BankCode& code_;
  const lanes::StagedDesign& design_;
  std::size_t word_count_;
  std::size_t period_words_;  // a cluster's exports for one period
  bool retains_exports_;      // those of every cluster, and not only of the last
  lanes::Words shared_state_, instance_state_, pattern_state_;
  lanes::Words shared_exports_, exports_by_lane_, cluster_exports_, expansion_mask_;

  std::size_t period_count_ = 0;  // of this block
  std::size_t next_cluster_ = 0;  // the first whose exports are not yet computed in this block
  lanes::Limb* selected_exports_ = nullptr;
  const BankCode::PatternCode* selected_code_ = nullptr;
};

}  // namespace pulsesim::neuron
