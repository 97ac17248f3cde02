#include "sim/neuron/board/clocked_board.h"

#include <utility>

#include "sim/neuron/board/host.h"

namespace pulsesim::neuron {

ClockedBoard::ClockedBoard(const Job& job, DeviceFactory& factory)
    : job_(job),
      inverters_(factory.create_inverters()),
      pulses_(job.board.inputs + job.board.instances.size()),
      end_clock_(static_cast<std::int64_t>(job.clocks())) {
  for (const std::uint32_t seed : job.seeds.encoders) {
    encoders_.push_back(job.board.encoder == EncoderKind::kShared ? factory.create_shared_encoder()
                                                                  : factory.create_encoder());
    encoders_.back()->seed(seed);
  }
  for (const ChipInstance& instance : job.board.instances) {
    chips_.push_back({factory.create_chip(instance.chip),
                      {get_host_pins(instance, 0), get_host_pins(instance, 1)}});
    chips_.back().device->seed(job.seeds.chips);
  }
}

void ClockedBoard::start(std::size_t pattern) {
  pattern_ = pattern;
  clock_ = get_first_clock(job_.board);
  next_count_clock_ = job_.first_count_clock();
  counts_.assign(chips_.size() * job_.get_batch_count(), 0);
}

void ClockedBoard::force_pulse(std::size_t instance, bool pulse) {
  if (std::exchange(pulses_[encoders_.size() + instance], pulse ? 1 : 0) != (pulse ? 1 : 0))
    has_forced_change_ = true;
}

void ClockedBoard::drive() {
  if (std::exchange(has_forced_change_, false)) propagate_pulses();
  for (std::size_t i = 0; i < encoders_.size(); ++i) {
    encoders_[i]->drive(clock_ >= 0, job_.patterns.level(pattern_, i));
  }
  if (clock_ >= 0) {
    for (ChipState& chip : chips_) chip.device->drive(chip.hold_pins[clock_ % 2]);
    return;
  }
  for (std::size_t s = 0; s < chips_.size(); ++s) {
    ChipInputs pins = get_host_pins(job_.board.instances[s], clock_);
    pins.in = chips_[s].hold_pins[0].in;
    chips_[s].device->drive(pins);
  }
}

void ClockedBoard::apply_posedge() {
  const std::size_t input_count = encoders_.size();
  if (clock_ == next_count_clock_) count_pulses();

  // The inverters and wires are evaluated only when one of their inputs has changed.
  const bool loading = clock_++ < 0;
  bool changed = loading;
  for (std::size_t i = 0; i < input_count; ++i) {
    const bool now = encoders_[i]->apply_posedge();
    changed = changed || now != pulse(i);
    pulses_[i] = now ? 1 : 0;
  }
  for (std::size_t s = 0; s < chips_.size(); ++s) {
    const bool out = chips_[s].device->apply_posedge();
    if (out == chips_[s].out && !loading) continue;
    chips_[s].out = out;
    pulses_[input_count + s] = inverters_->pulse(out, job_.board.inverts_out()) ? 1 : 0;
    changed = true;
  }
  if (changed) propagate_pulses();
}

void ClockedBoard::count_pulses() {
  const int sample_clocks = get_descriptor(job_.board.chip).sample_clocks;
  const std::size_t batch_count = counts_.size() / chips_.size();
  const std::size_t batch = job_.get_batch_index(clock_ / sample_clocks);
  for (std::size_t s = 0; s < chips_.size(); ++s) {
    counts_[s * batch_count + batch] += pulses_[encoders_.size() + s];
  }
  next_count_clock_ += sample_clocks;
}

void ClockedBoard::propagate_pulses() {
  for (std::size_t s = 0; s < chips_.size(); ++s) {
    const ChipInstance& instance = job_.board.instances[s];
    const std::uint16_t sources =
        instance.gather([&](std::size_t source) { return pulse(source); });
    chips_[s].hold_pins[0].in = chips_[s].hold_pins[1].in =
        inverters_->in(sources, instance.invert_in);
  }
}

}  // namespace pulsesim::neuron
