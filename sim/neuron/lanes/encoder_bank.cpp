#include "sim/neuron/lanes/encoder_bank.h"

#include "sim/logic/lanes/specialize.h"

namespace pulsesim::neuron {

EncoderBank::EncoderBank(const JobAnalysis& analysis, const Plan& plan, const LaneLayout& layout)
    : design_(analysis.encoder),
      word_count_(layout.word_count),
      shared_state_(
          make_reset_state(design_.shared, analysis.lane_count, analysis.job.board.inputs)),
      pattern_state_(make_reset_state(design_.pattern, analysis.lane_count,
                                      analysis.job.board.inputs * word_count_)),
      exports_(analysis.lane_count, plan.block_periods * design_.shared.export_count),
      levels_(analysis.lane_count, analysis.job.board.inputs * word_count_ * kLevelBits) {
  const Job& job = analysis.job;
  layout.write_seeds(design_, std::span(job.seeds.encoders).first(job.board.inputs), shared_state_);
  std::vector<lanes::Limb> levels(plan.slice_count * plan.patterns_per_word);
  for (std::size_t word = 0; word < word_count_; ++word) {
    for (std::size_t input = 0; input < job.board.inputs; ++input) {
      layout.for_each_lane(word, 0, plan.slice_count,
                           [&](std::size_t lane, std::size_t, std::size_t pattern) {
                             levels[lane] = job.patterns.level(pattern, input);
                           });
      levels_.write_numbers((input * word_count_ + word) * kLevelBits, kLevelBits, levels);
    }
  }

  std::array<lanes::BufferLayout, lanes::kStageBufferCount> layouts{};
  layouts[lanes::kSharedExports].stride = design_.shared.export_count;
  shared_ = get_executable(design_.shared.program, analysis.set, layouts);
  layouts[lanes::kSharedExports].stride = 0;
  layouts[lanes::kPatternState].stride = design_.pattern.get_state_size();
  layouts[lanes::kLevels].stride = kLevelBits;
  layouts[lanes::kOutputs].stride = analysis.point_count;
  pattern_ = get_executable(design_.pattern.program, analysis.set, layouts);
  for (std::size_t input = 0; plan.specializes_levels() && input < job.board.inputs; ++input) {
    specialized_.push_back(specialize_levels(analysis, input));
  }
}

lanes::Executable EncoderBank::specialize_levels(const JobAnalysis& analysis,
                                                 std::size_t input) const {
  const Board& board = analysis.job.board;
  const lanes::Program& generic =
      get_encoder_design(board.chip, board.encoder, lanes::InstructionSet::kAvx2).pattern.program;
  lanes::Logic logic;
  for (std::size_t word = 0; word < word_count_; ++word) {
    const auto relocate = [&](lanes::WordAddress address) {
      if (address.buffer == lanes::kPatternState)
        address.index += word * design_.pattern.get_state_size();
      if (address.buffer == lanes::kOutputs) address.index += word * analysis.point_count;
      return address;
    };
    const auto read = [&](lanes::WordAddress address) {
      if (address.buffer != lanes::kLevels) return logic.get_input(relocate(address));
      return levels_.get_bit((input * word_count_ + word) * kLevelBits + address.index, 0)
                 ? lanes::kTrue
                 : lanes::kFalse;
    };
    for (const auto& [address, lit] : logic.import_program(generic, read))
      logic.block.add_output(relocate(address), lit);
  }
  return {compile_logic(logic.graph, logic.block, analysis.set), analysis.set};
}

void EncoderBank::run_block(std::size_t input, std::size_t period_count, lanes::Limb* pulses) {
  buffers_[lanes::kSharedState] = shared_state_[input * design_.shared.get_state_size()];
  buffers_[lanes::kSharedExports] = exports_[0];
  shared_.run(buffers_, period_count);
  buffers_[lanes::kPatternState] =
      pattern_state_[input * word_count_ * design_.pattern.get_state_size()];
  buffers_[lanes::kLevels] = levels_[input * word_count_ * kLevelBits];
  const std::size_t period_limbs =
      word_count_ * design_.sample_points.size() * levels_.get_limb_count();
  for (std::size_t offset = 0; offset < period_count; ++offset) {
    buffers_[lanes::kSharedExports] = exports_[offset * design_.shared.export_count];
    buffers_[lanes::kOutputs] = pulses + offset * period_limbs;
    if (specialized_.empty()) {
      pattern_.run(buffers_, word_count_);
    } else {
      specialized_[input].run(buffers_);
    }
  }
}

}  // namespace pulsesim::neuron
