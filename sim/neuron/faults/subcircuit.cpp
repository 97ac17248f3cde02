#include "sim/neuron/faults/subcircuit.h"

#include <algorithm>
#include <bit>

#include "sim/logic/lanes/logic_block.h"

namespace pulsesim::neuron {
namespace {

constexpr std::size_t kCounterBitCount = std::bit_width(kMaxSamples);

}  // namespace

// A block has at most 256 patterns on every processor, so that results do not depend on its word.
LaneLayout::LaneLayout(std::size_t pattern_count)
    : pattern_capacity(std::clamp<std::size_t>(std::bit_ceil(pattern_count),
                                               faults::get_lane_count() / 32, 256)),
      fault_capacity(faults::get_lane_count() / pattern_capacity) {}

lanes::Executable Subcircuit::compile_pulse_counter(const BoardModel& board,
                                                    std::uint64_t max_count) {
  lanes::Graph graph;
  lanes::LogicBlock block;
  // A pulse is read on the last clock of its sample.
  const lanes::Lit pulse =
      block.add_input(graph, {0, static_cast<std::uint32_t>(board.sample_clocks - 1)});
  lanes::Lits bits;
  for (std::uint32_t bit = 0; max_count >> bit != 0; ++bit)
    bits.push_back(block.add_input(graph, {1, bit}));
  bits = lanes::add_to_counter(graph, bits, std::array{pulse});
  for (std::uint32_t bit = 0; bit < bits.size(); ++bit) block.add_output({1, bit}, bits[bit]);
  const lanes::InstructionSet set = lanes::select_instruction_set();
  return {lanes::compile_logic(graph, block, set), set,
          std::array{lanes::BufferLayout{board.sample_clocks}}};
}

void Subcircuit::add_device(std::size_t device, const DeviceKernel& kernel,
                            const DeviceKernel::PulseBuffers& buffers) {
  const std::size_t lane_count = layout_.pattern_capacity * layout_.fault_capacity;
  members_.push_back({device, &kernel, buffers, {lane_count, 0}});
  const std::size_t input_count = board_->board.inputs;
  if (device < input_count || !std::ranges::contains(board_->observed, device - input_count))
    return;
  counters_.emplace(device - input_count,
                    Counter{buffers.output,
                            {lane_count, kCounterBitCount},
                            std::vector<std::uint64_t>(lane_count * batch_count_)});
}

void Subcircuit::restart(const Patterns& patterns, std::size_t first_pattern,
                         std::uint64_t flip_seed) {
  SplitMix flip_seeds(flip_seed);
  for (Member& member : members_) {
    member.state = member.kernel->make_initial_state();
    if (member.device < board_->board.inputs) {
      std::vector<lanes::Limb> levels;
      for (std::size_t pattern = first_pattern;
           pattern < patterns.count && levels.size() < member.state.get_lane_count(); ++pattern) {
        levels.insert(levels.end(), layout_.fault_capacity, patterns.level(pattern, member.device));
      }
      member.state.write_numbers(0, member.kernel->get_parameter_count(), levels);
    } else if (board_->flip_rate > 0) {
      member.flipper.emplace(board_->flip_rate, member.state.size() * layout_.pattern_capacity,
                             flip_seeds());
    }
  }
}

void Subcircuit::run_member(Member& member, std::size_t first_period,
                            std::size_t period_count) const {
  const auto run = [&](std::size_t offset, std::size_t count) {
    member.kernel->run(member.state, member.buffers, first_period + offset, count);
  };
  if (!member.flipper) return run(0, period_count);
  member.flipper->run_cycles(period_count, run, [&](std::size_t bit) {
    const std::size_t lane = bit % layout_.pattern_capacity * layout_.fault_capacity;
    member.state[bit / layout_.pattern_capacity][lane / 64] ^= lanes::Limb{1} << lane % 64;
  });
}

void Subcircuit::run_samples(std::size_t sample_count, bool is_counted) {
  const std::size_t period_count = sample_count * board_->sample_clocks / board_->period;
  if (board_->has_loops) {
    for (std::size_t period = 0; period < period_count; ++period) {
      for (Member& member : members_)
        member.kernel->write_output(member.state, member.buffers, period);
      for (Member& member : members_) run_member(member, period, 1);
    }
  } else {
    for (Member& member : members_) run_member(member, 0, period_count);
  }
  if (!is_counted) return;
  for (auto& [instance, counter] : counters_) {
    pulse_counter_.run(std::array<void*, 2>{counter.pulses, counter.bits[0]}, sample_count);
  }
}

void Subcircuit::finish_batch(std::size_t batch) {
  for (auto& [instance, counter] : counters_) {
    std::size_t bit_count = kCounterBitCount;
    while (bit_count > 0 && counter.bits.is_zero(bit_count - 1)) --bit_count;
    for (std::size_t lane = 0; lane < counter.bits.get_lane_count(); ++lane) {
      std::uint64_t count = 0;
      for (std::size_t bit = 0; bit < bit_count; ++bit)
        count |= std::uint64_t{counter.bits.get_bit(bit, lane)} << bit;
      counter.counts[lane * batch_count_ + batch] = count;
    }
    counter.bits.fill(0, false, bit_count);
  }
}

std::span<const std::uint64_t> Subcircuit::get_counts(std::size_t instance, std::size_t pattern,
                                                      std::size_t slot) const {
  const auto counter = counters_.find(instance);
  if (counter == counters_.end()) return {};
  return std::span(counter->second.counts)
      .subspan((pattern * layout_.fault_capacity + slot) * batch_count_, batch_count_);
}

}  // namespace pulsesim::neuron
