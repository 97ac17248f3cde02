#include "sim/neuron/engines/host_module.h"

#include "sim/neuron/board/host.h"

namespace pulsesim::neuron {

HostBus::HostBus(const Board& board)
    : level("level", board.inputs), pulse("pulse", board.instances.size()) {}

HostModule::HostModule(const sc_core::sc_module_name& name, const Job& job, HostBus& bus)
    : sc_module(name), job_(job), bus_(bus), counts_(job.get_counter_count()) {
  pins_.fill(std::vector<ChipInputs>(job.board.instances.size()));
  start_pattern();
  SC_METHOD(run_cycle);
  sensitive << timer_;
}

void HostModule::run_cycle() {
  if (is_finished()) return;
  drive_pins();
  if (clock_ >= 0) ++cycle_count_;
  if (clock_++ == next_count_clock_) sample_pulses();
  bus_.posedge.notify(sc_core::SC_ZERO_TIME);
  timer_.notify(period_);
}

void HostModule::start_pattern() {
  clock_ = get_first_clock(job_.board);
  next_count_clock_ = job_.first_count_clock();
}

void HostModule::drive_pins() {
  std::vector<ChipInputs>& pins = pins_[clock_ & 1];
  bus_.chip_pins.write(pins.data());
  if (clock_ > 1) return;  // the pins now repeat every two clocks
  for (std::size_t chip = 0; chip < pins.size(); ++chip) {
    pins[chip] = get_host_pins(job_.board.instances[chip], clock_);
  }
  bus_.rst_n.write(clock_ >= 0);
  for (std::size_t input = 0; input < bus_.level.size(); ++input) {
    bus_.level[input].write(job_.patterns.level(pattern_index_, input));
  }
}

void HostModule::sample_pulses() {
  const int sample_clocks = get_descriptor(job_.board.chip).sample_clocks;
  const std::size_t batch = job_.get_batch_index(next_count_clock_ / sample_clocks);
  for (std::size_t chip = 0; chip < bus_.pulse.size(); ++chip) {
    if (bus_.pulse[chip].read()) ++counts_[job_.get_counter_index(pattern_index_, chip, batch)];
  }
  next_count_clock_ += sample_clocks;
  if (static_cast<std::uint64_t>(clock_) < job_.clocks()) return;
  ++pattern_index_;
  start_pattern();
}

}  // namespace pulsesim::neuron
