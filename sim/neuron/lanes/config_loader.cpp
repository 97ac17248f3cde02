#include "sim/neuron/lanes/config_loader.h"

#include "sim/neuron/board/host.h"

namespace pulsesim::neuron {
namespace {

/// The port's pins are R/W, Addr, Init and UD, in that order.
constexpr unsigned kFirstAddrPin = 1, kFirstInitPin = 6;

void drive_port(lanes::Words& port, std::span<const ChipInstance* const> instances,
                std::int64_t clock) {
  std::vector<lanes::Limb> values;
  values.reserve(instances.size());
  for (const ChipInstance* instance : instances) {
    const ChipInputs pins = get_host_pins(*instance, clock);
    values.push_back(lanes::Limb{pins.rw} | lanes::Limb{pins.addr} << kFirstAddrPin |
                     lanes::Limb{pins.init} << kFirstInitPin |
                     lanes::Limb{pins.ud} << ConfigLoader::kFirstUdPin);
  }
  port.write_numbers(0, port.size(), values);
}

}  // namespace

ConfigLoader::ConfigLoader(std::span<const ChipInstance* const> instances,
                           lanes::InstructionSet set)
    : design_(get_chip_design(instances.front()->chip, set)),
      load_(get_executable(design_.load.program, set)),
      prepare_(get_executable(design_.prepare.program, set)),
      config_(get_lane_count(set), 3 * design_.load.get_state_size() + design_.settings_pin_count),
      holding_ports_{lanes::Words(get_lane_count(set), design_.port_pin_count),
                     lanes::Words(get_lane_count(set), design_.port_pin_count)},
      port_(get_lane_count(set), design_.port_pin_count),
      constants_(get_lane_count(set), design_.prepare.export_count) {
  const std::size_t register_count = design_.load.get_state_size();
  const std::size_t copy_word = 2 * register_count + design_.settings_pin_count;
  const auto require_equal_copies = [&](const char* violation) {
    for (std::size_t word = 0; word < register_count; ++word) {
      if (config_.lanes_equal(word, config_[copy_word + word], 0, instances.size())) continue;
      throw lanes::UnsupportedDesignError(violation);
    }
  };
  config_.fill(copy_word, true, register_count);
  for (std::int64_t clock = get_first_clock(*instances.front()); clock < 0; ++clock) {
    drive_port(port_, instances, clock);
    apply_clock(0, port_);
    apply_clock(copy_word, port_);
  }
  require_equal_copies("the host's writes leave a register undefined");

  for (const std::int64_t clock : {0, 1}) {
    drive_port(holding_ports_[clock], instances, clock);
    apply_clock(copy_word, holding_ports_[clock]);
  }
  require_equal_copies("toggling UD does not hold the weights");

  std::vector<lanes::Limb> settings;
  settings.reserve(instances.size());
  for (const ChipInstance* instance : instances) settings.push_back(instance->invert_in);
  config_.write_numbers(2 * register_count, design_.settings_pin_count, settings);
  update_constants();
}

void ConfigLoader::apply_clock(std::size_t register_word, lanes::Words& port) {
  lanes::StageBuffers buffers{};
  buffers[lanes::kPort] = port[0];
  buffers[lanes::kConfig] = config_[register_word];
  load_.run(buffers);
}

void ConfigLoader::update_constants() {
  const std::size_t register_count = design_.load.get_state_size();
  config_.copy(register_count, config_[0], register_count);
  apply_clock(register_count, holding_ports_[0]);
  lanes::StageBuffers buffers{};
  buffers[lanes::kConfig] = config_[0];
  buffers[lanes::kConstants] = constants_[0];
  prepare_.run(buffers);
}

}  // namespace pulsesim::neuron
