#include "sim/neuron/lanes/chip_bank.h"

namespace pulsesim::neuron {

ChipBank::ChipBank(const JobAnalysis& analysis, const Plan& plan, const BankCode& code,
                   const LaneLayout& layout)
    : plan_(plan),
      code_(code),
      design_(code.design),
      word_count_(layout.word_count),
      period_words_(design_.instance.export_count *
                    (plan.is_time_sliced() ? code.cluster_size : 1)),
      retains_exports_(!analysis.topology.looped.empty()),
      shared_state_(make_reset_state(design_.shared, analysis.lane_count, 1)),
      instance_state_(make_reset_state(
          design_.instance, analysis.lane_count,
          plan.is_time_sliced() ? code.instances.size() : code.constants_by_lane.size())),
      pattern_state_(make_reset_state(design_.pattern, analysis.lane_count,
                                      code.instances.size() * word_count_)),
      shared_exports_(analysis.lane_count, plan.block_periods * design_.shared.export_count),
      exports_by_lane_(analysis.lane_count,
                       plan.is_time_sliced()
                           ? 0
                           : code.constants_by_lane.size() * plan.block_periods * period_words_),
      cluster_exports_(
          analysis.lane_count,
          plan.block_periods * period_words_ *
              (retains_exports_ ? 1 + (code.instances.size() - 1) / code.cluster_size : 1)),
      expansion_mask_(analysis.lane_count, 1) {
  layout.write_seeds(design_, {&analysis.job.seeds.chips, 1}, shared_state_);
}

void ChipBank::begin_block(std::size_t period_count) {
  period_count_ = period_count;
  next_cluster_ = 0;
  lanes::StageBuffers buffers{};
  buffers[lanes::kSharedState] = shared_state_[0];
  buffers[lanes::kSharedExports] = shared_exports_[0];
  code_.shared.run(buffers, period_count);
  if (plan_.is_time_sliced()) return;
  for (std::size_t word = 0; word < code_.constants_by_lane.size(); ++word) {
    buffers[lanes::kConstants] = const_cast<lanes::Limb*>(code_.constants_by_lane[word][0]);
    buffers[lanes::kInstanceState] = instance_state_[word * design_.instance.get_state_size()];
    buffers[lanes::kInstanceExports] = exports_by_lane_[word * plan_.block_periods * period_words_];
    code_.instance.front().run(buffers, period_count);
  }
}

void ChipBank::compute_exports(std::size_t cluster, lanes::Limb* exports) {
  const std::size_t first = cluster * code_.cluster_size;
  lanes::StageBuffers buffers{};
  if (plan_.is_time_sliced()) {
    buffers[lanes::kConstants] =
        const_cast<lanes::Limb*>(code_.constants[first * design_.prepare.export_count]);
    buffers[lanes::kSharedState] = shared_state_[0];
    buffers[lanes::kSharedExports] = shared_exports_[0];
    buffers[lanes::kInstanceState] = instance_state_[first * design_.instance.get_state_size()];
    buffers[lanes::kInstanceExports] = exports;
    code_.instance[plan_.is_specialized ? cluster : 0].run(buffers, period_count_);
    return;
  }
  const std::size_t word = first / exports_by_lane_.get_lane_count();
  const std::size_t lane = first % exports_by_lane_.get_lane_count();
  for (std::size_t k = 0; k < code_.cluster_size; ++k)
    expansion_mask_[0][k] = lanes::Limb{1} << (lane % 64 + k);
  buffers[lanes::kInstanceExports] =
      exports_by_lane_[word * plan_.block_periods * period_words_] + lane / 64;
  buffers[lanes::kMasks] = expansion_mask_[0];
  buffers[lanes::kOutputs] = exports;
  code_.expansion.run(buffers, period_count_);
}

void ChipBank::select_chip(std::size_t ordinal, lanes::StageBuffers& buffers) {
  const std::size_t cluster = ordinal / code_.cluster_size;
  const std::size_t member = ordinal % code_.cluster_size;
  const std::size_t first_word =
      retains_exports_ ? cluster * plan_.block_periods * period_words_ : 0;
  if (cluster >= next_cluster_) {
    compute_exports(cluster, cluster_exports_[first_word]);
    next_cluster_ = cluster + 1;
  }
  selected_exports_ = plan_.is_time_sliced()
                          ? cluster_exports_[first_word + member * design_.instance.export_count]
                          : cluster_exports_[first_word] + member;
  selected_code_ = &code_.pattern[plan_.is_specialized ? ordinal : 0];
  buffers[lanes::kConstants] =
      const_cast<lanes::Limb*>(code_.constants[ordinal * design_.prepare.export_count]);
  buffers[lanes::kPatternState] = get_pattern_state(ordinal).data();
}

std::optional<bool> ChipBank::run_period(std::size_t offset, lanes::StageBuffers& buffers) {
  const std::size_t limb_count = cluster_exports_.get_limb_count();
  lanes::Limb* const exports = selected_exports_ + offset * period_words_ * limb_count;
  buffers[lanes::kSharedExports] = shared_exports_[offset * design_.shared.export_count];
  buffers[lanes::kInstanceExports] = exports;
  std::optional<bool> guard;
  if (design_.fast_path) {
    const std::span limbs(exports + design_.fast_path->guard * limb_count,
                          plan_.is_time_sliced() ? limb_count : 1);
    guard = std::ranges::any_of(limbs, std::identity());
  }
  (*selected_code_)[guard.value_or(true) ? 1 : 0].run(buffers, word_count_);
  return guard;
}

std::span<lanes::Limb> ChipBank::get_pattern_state(std::size_t ordinal) {
  const std::size_t size = word_count_ * design_.pattern.get_state_size();
  return {pattern_state_[ordinal * size], size * pattern_state_.get_limb_count()};
}

}  // namespace pulsesim::neuron
