#include "sim/neuron/selftest/chip_host.h"

#include "sim/neuron/board/host.h"

namespace pulsesim::neuron::selftest {

Neuron make_uniform_neuron(int weight) {
  return {"", std::vector<std::size_t>(kFanIn), std::vector<int>(kFanIn, weight), weight, {}};
}

ChipInstance make_single_instance(ChipKind kind, const Neuron& neuron) {
  Network network;
  network.chip = kind;
  return make_instance(network, neuron);
}

void ChipHost::load(const Neuron& neuron) {
  const ChipInstance instance = make_single_instance(kind_, neuron);
  for (std::int64_t number = get_first_clock(instance); number < 0; ++number) {
    pins_ = get_host_pins(instance, number);
    clock();
  }
  pins_ = get_host_pins(instance, 0);
  pins_.in = kAllInputs;
  toggling_ = kAllWeights;
}

void ChipHost::set_ud(std::uint32_t ud) {
  pins_.ud = ud;
  toggling_ = 0;
}

void ChipHost::clock(int clocks) {
  for (; clocks > 0; --clocks) {
    chip_.drive(pins_);
    chip_.apply_posedge();
    pins_.ud ^= toggling_;
  }
}

void ChipHost::write(int addr, int value) {
  pins_.rw = false;
  pins_.addr = addr;
  pins_.init = value & 0xfff;
  clock();
  pins_.rw = true;
}

int ChipHost::read(int addr) {
  pins_.addr = addr;
  clock();
  return chip_.outputs().init;
}

void ChipHost::expect_read(int addr, int expected, const std::string& context) {
  int word = read(addr);
  if (addr < kWeightCount && word > kMaxWeight) word -= 4096;
  report.readings.push_back({"address " + std::to_string(addr) + " " + context, expected, word});
}

PulseCounts ChipHost::count_pulses(int period, int settling_periods, int pulse_count) {
  clock(period * settling_periods);
  PulseCounts counts;
  for (; counts.pulse_count < static_cast<std::uint64_t>(pulse_count); ++counts.pulse_count) {
    clock(period);
    const ChipOutputs now = chip_.outputs();
    counts.out += now.out ? 1 : 0;
    counts.sum += now.sum ? 1 : 0;
    for (int j = 0; j < kWeightCount; ++j) counts.wght[j] += now.wght >> j & 1;
  }
  return counts;
}

}  // namespace pulsesim::neuron::selftest
