#include "sim/neuron/lanes/open_loop_stream.h"

#include <algorithm>
#include <cstring>

namespace pulsesim::neuron {
namespace {

/// The periods that a slice runs from reset before its results are used.
constexpr std::size_t kSliceWarmupPeriods = 2;
constexpr std::uint64_t kMinSlicePeriods = 64;

const std::uint8_t* get_word_bytes(const lanes::Words& words, std::size_t word) {
  return reinterpret_cast<const std::uint8_t*>(words[word]);
}

}  // namespace

SliceLayout choose_slice_layout(std::size_t device_count, std::size_t lane_count,
                                std::uint64_t counter_periods, std::uint64_t total_periods) {
  const std::size_t width = (device_count + 7) / 8 * 8;
  const std::uint64_t slice_periods =
      (kMinSlicePeriods + counter_periods - 1) / counter_periods * counter_periods;
  const std::size_t slice_count =
      std::clamp<std::uint64_t>(total_periods / slice_periods, 1, lane_count / width);
  return {width, slice_count, slice_count > 1 ? slice_periods : 1};
}

std::size_t reset_stage_state(const lanes::Stage& stage, lanes::Words& state,
                              std::size_t first_word) {
  for (const char value : stage.reset_state) state.fill(first_word++, value == '1');
  return first_word;
}

OpenLoopStream::OpenLoopStream(const ChipLaneCode& code, lanes::InstructionSet set,
                               const SliceLayout& layout, std::vector<lanes::Limb> seeds,
                               const lanes::Words& constants)
    : code_(code),
      layout_(layout),
      jump_(*code.design, layout.slice_periods * code.design->period_clocks),
      seeds_(std::move(seeds)),
      state_(get_lane_count(set),
             code.design->shared.get_state_size() + code.design->instance.get_state_size() +
                 (code.is_open_loop ? code.design->pattern.get_state_size() : 0)),
      end_state_(get_lane_count(set), 0),
      scratch_(get_lane_count(set), code.design->shared.export_count +
                                        code.design->instance.export_count +
                                        code.design->sample_points.size()),
      // A load at a slice's offset extends into one more word.
      stream_(get_lane_count(set),
              1 + code.stream_word_count *
                      (layout.slice_count > 1 ? layout.slice_periods + kSliceWarmupPeriods : 1)) {
  const lanes::StagedDesign& design = *code.design;
  stages_ = {&get_executable(design.shared.program, set),
             &get_executable(design.instance.program, set)};
  if (code.is_open_loop) stages_.push_back(&get_executable(design.pattern.program, set));
  stages_.push_back(&get_executable(code.pack, set));
  buffers_[lanes::kConstants] = buffers_[lanes::kLevels] = const_cast<lanes::Limb*>(constants[0]);
  buffers_[lanes::kSharedState] = state_[0];
  buffers_[lanes::kInstanceState] = state_[design.shared.get_state_size()];
  buffers_[lanes::kPatternState] =
      state_[design.shared.get_state_size() + design.instance.get_state_size()];
  buffers_[lanes::kSharedExports] = scratch_[0];
  buffers_[lanes::kInstanceExports] = scratch_[design.shared.export_count];
  buffers_[lanes::kOutputs] = scratch_[design.shared.export_count + design.instance.export_count];
  if (layout.slice_count > 1) {
    run_slices();
  } else {
    reset_slices();
  }
}

std::uint8_t* OpenLoopStream::get_next_period() {
  if (layout_.slice_count == 1) {
    run_period(0);
    return reinterpret_cast<std::uint8_t*>(stream_[0]);
  }
  if (period_ == layout_.slice_periods + kSliceWarmupPeriods) {
    period_ = kSliceWarmupPeriods;
    slice_ = (slice_ + 1) % layout_.slice_count;
    if (slice_ == 0) run_slices();
  }
  auto* const words = reinterpret_cast<std::uint8_t*>(stream_[period_++ * code_.stream_word_count]);
  return words + slice_ * layout_.width / 8;
}

void OpenLoopStream::reset_slices() {
  const lanes::StagedDesign& design = *code_.design;
  const std::size_t word =
      reset_stage_state(design.instance, state_, reset_stage_state(design.shared, state_));
  if (code_.is_open_loop) reset_stage_state(design.pattern, state_, word);
  std::vector<lanes::Limb> lane_seeds;
  for (std::size_t slice = 0; slice < layout_.slice_count; ++slice) {
    lane_seeds.append_range(seeds_);
    for (lanes::Limb& seed : seeds_) seed = jump_(seed);
  }
  state_.write_numbers(0, design.lfsr_matrix.size(), lane_seeds);
}

void OpenLoopStream::run_period(std::size_t index) {
  buffers_[kStreamBuffer] = stream_[index * code_.stream_word_count];
  for (const lanes::Executable* stage : stages_) stage->run(buffers_);
}

void OpenLoopStream::run_slices() {
  reset_slices();
  for (std::size_t period = 0; period < kSliceWarmupPeriods; ++period) run_period(period);
  const lanes::Words start_state = state_;
  for (std::size_t period = 0; period < layout_.slice_periods; ++period)
    run_period(kSliceWarmupPeriods + period);

  const std::size_t slice_bytes = layout_.width / 8;
  const std::size_t last_offset = (layout_.slice_count - 1) * slice_bytes;
  for (std::size_t word = 0; word < state_.size(); ++word) {
    const std::uint8_t* const start = get_word_bytes(start_state, word);
    if (std::memcmp(get_word_bytes(state_, word), start + slice_bytes, last_offset) != 0 ||
        (end_state_.size() > 0 &&
         std::memcmp(get_word_bytes(end_state_, word) + last_offset, start, slice_bytes) != 0)) {
      throw lanes::UnsupportedDesignError(
          "a register that depends only on time does not converge after a reset");
    }
  }
  end_state_ = state_;
}

}  // namespace pulsesim::neuron
