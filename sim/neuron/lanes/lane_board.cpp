#include "sim/neuron/lanes/lane_board.h"

namespace pulsesim::neuron {

LaneBoard::LaneBoard(const JobAnalysis& analysis, const Plan& plan,
                     const std::vector<BankCode>& code, const LaneLayout& layout)
    : analysis_(analysis),
      plan_(plan),
      board_(analysis.job.board),
      word_count_(layout.word_count),
      locations_(board_.instances.size()),
      is_looped_(board_.instances.size()),
      encoders_(analysis, plan, layout),
      pulses_(analysis.lane_count, get_pulse_word(analysis.pulse_buffer_count + 1, 0)),
      masks_(analysis.lane_count, analysis.samples_per_period),
      loop_pulses_(analysis.lane_count, word_count_ * analysis.point_count) {
  banks_.reserve(code.size());
  for (const BankCode& bank : code) {
    for (std::size_t ordinal = 0; const std::size_t instance : bank.instances) {
      locations_[instance] = {banks_.size(), ordinal++};
    }
    banks_.emplace_back(analysis, plan, bank, layout);
  }
  for (const std::size_t instance : analysis.topology.looped) is_looped_[instance] = true;
  buffers_[lanes::kMasks] = masks_[0];
}

std::size_t LaneBoard::get_pulse_word(std::size_t buffer, std::size_t offset) const {
  // An odd number of rows in each buffer spreads a chip's 16 sources over the cache sets.
  const std::size_t row_count = plan_.block_periods * word_count_ | 1;
  return (buffer * row_count + offset * word_count_) * analysis_.point_count;
}

PeriodRange LaneBoard::clip_to_live_range(std::size_t source, PeriodRange block) const {
  if (!plan_.uses_live_ranges) return block;
  const PeriodRange& live = analysis_.live_ranges[source];
  return {std::max(block.begin, live.begin), std::min(block.end, live.end)};
}

bool LaneBoard::run_block(PeriodRange block) {
  for (std::size_t input = 0; input < board_.inputs; ++input) {
    if (clip_to_live_range(input, block).is_empty()) continue;
    encoders_.run_block(input, block.end - block.begin,
                        pulses_[get_pulse_word(analysis_.pulse_buffers[input], 0)]);
  }
  for (ChipBank& bank : banks_) bank.begin_block(block.end - block.begin);
  const std::vector<std::size_t>& order = analysis_.topology.order;
  for (auto next = order.begin(); next != order.end();) {
    const auto loop_end =
        std::find_if(next, order.end(), [&](std::size_t i) { return !is_looped_[i]; });
    if (loop_end != next) {
      run_loop({std::exchange(next, loop_end), loop_end});
    } else if (!run_chip(*next++, block)) {
      return false;
    }
  }
  return true;
}

/// Points kSources and kOutputs at the block's period `offset`.
ChipBank& LaneBoard::select_chip(std::size_t instance, std::size_t offset) {
  lanes::Limb* const first = pulses_[get_pulse_word(0, offset)];
  const std::size_t stride = get_pulse_word(1, 0) * pulses_.get_limb_count();
  const auto get_pulses = [=](std::size_t buffer) { return first + buffer * stride; };
  std::fill(buffers_.begin() + lanes::kSources, buffers_.end(),
            get_pulses(analysis_.pulse_buffer_count));
  for (std::size_t id = lanes::kSources;
       const std::size_t source : board_.instances[instance].sources) {
    buffers_[id++] = get_pulses(analysis_.pulse_buffers[source]);
  }
  buffers_[lanes::kOutputs] = get_pulses(analysis_.pulse_buffers[board_.inputs + instance]);
  ChipBank& bank = banks_[locations_[instance].bank];
  bank.select_chip(locations_[instance].ordinal, buffers_);
  return bank;
}

bool LaneBoard::run_chip(std::size_t instance, PeriodRange block) {
  const PeriodRange range = clip_to_live_range(board_.inputs + instance, block);
  if (range.is_empty()) return true;
  ChipBank& bank = select_chip(instance, range.begin - block.begin);
  const std::size_t stride = get_pulse_word(0, 1) * pulses_.get_limb_count();
  const auto advance = [&](void*& pointer) {
    pointer = static_cast<lanes::Limb*>(pointer) + stride;
  };
  const std::uint64_t interval =
      plan_.uses_live_ranges ? analysis_.get_guard_interval(instance) : 0;
  for (std::uint64_t period = range.begin; period < range.end; ++period) {
    const std::optional<bool> guard = bank.run_period(period - block.begin, buffers_);
    if (interval != 0 && guard && *guard != (period > 0 && period % interval == 0)) return false;
    if (period + 1 == range.end) break;
    std::for_each(buffers_.begin() + lanes::kSources, buffers_.end(), advance);
    advance(buffers_[lanes::kOutputs]);
  }
  return true;
}

// Fixed-point iteration over one period. A chip's output at a sample point depends only on earlier
// points. So each pass from the same state makes at least one more point exact, and a pass that
// changes nothing is the true one.
void LaneBoard::run_loop(std::span<const std::size_t> instances) {
  const auto get_pattern_state = [&](std::size_t instance) {
    return banks_[locations_[instance].bank].get_pattern_state(locations_[instance].ordinal);
  };
  loop_state_.clear();
  for (const std::size_t instance : instances)
    loop_state_.append_range(get_pattern_state(instance));
  for (bool is_first = true, has_changed = true; has_changed; is_first = false) {
    has_changed = false;
    const lanes::Limb* saved = loop_state_.data();
    for (const std::size_t instance : instances) {
      const std::span<lanes::Limb> state = get_pattern_state(instance);
      if (!is_first) std::copy_n(saved, state.size(), state.begin());
      saved += state.size();
      ChipBank& bank = select_chip(instance, 0);
      buffers_[lanes::kOutputs] = loop_pulses_[0];
      bank.run_period(0, buffers_);
      const std::size_t word = get_pulse_word(analysis_.pulse_buffers[board_.inputs + instance], 0);
      if (pulses_.equals(word, loop_pulses_[0], loop_pulses_.size())) continue;
      pulses_.copy(word, loop_pulses_[0], loop_pulses_.size());
      has_changed = true;
    }
  }
}

bool LaneBoard::get_pulse(std::size_t instance, std::size_t word, std::size_t sample,
                          std::size_t lane) const {
  const std::size_t first = get_pulse_word(analysis_.pulse_buffers[board_.inputs + instance], 0);
  return pulses_.get_bit(
      first + word * analysis_.point_count + analysis_.designs[instance]->counted_outputs[sample],
      lane);
}

std::span<lanes::Limb> LaneBoard::get_counter(std::size_t instance, std::size_t word) {
  const auto [bank, ordinal] = locations_[instance];
  const std::span<lanes::Limb> state = banks_[bank].get_pattern_state(ordinal);
  return state.first(state.size() / word_count_ * (word + 1))
      .last(lanes::kPulseCounterBits * pulses_.get_limb_count());
}

std::vector<const lanes::Words*> LaneBoard::get_state() const {
  std::vector<const lanes::Words*> state(std::from_range, encoders_.get_state());
  for (const ChipBank& bank : banks_) state.append_range(bank.get_state());
  return state;
}

}  // namespace pulsesim::neuron
