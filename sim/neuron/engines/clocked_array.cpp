#include "sim/neuron/engines/clocked_array.h"

#include "sim/neuron/board/host.h"
#include "sim/neuron/board/planes.h"
#include "sim/support/error.h"

namespace pulsesim::neuron {
namespace {

/// One chip's pins, from a plane for each pin.
template <class Planes>
std::uint32_t gather_pins(const Planes& planes, std::size_t chip) {
  std::uint32_t pins = 0;
  for (std::size_t pin = 0; pin < planes.size(); ++pin) pins |= get_bit(planes[pin], chip) << pin;
  return pins;
}

class ClockedArray final : public ChipArray {
 public:
  ClockedArray(std::unique_ptr<DeviceFactory> factory, const std::vector<ChipInstance>& instances,
               const std::vector<std::uint32_t>& prbs_states)
      : factory_(std::move(factory)), inverters_(factory_->create_inverters()) {
    for (std::size_t c = 0; c < instances.size(); ++c) {
      const ChipInstance& instance = instances[c];
      ChipState& chip = chips_.emplace_back();
      chip.device = factory_->create_chip(instance.chip);
      chip.hold_pins = {get_host_pins(instance, 0), get_host_pins(instance, 1)};
      chip.invert_in = instance.invert_in;
      chip.device->seed(prbs_states[c]);
      for (std::int64_t clock = get_first_clock(instance); clock < 0; ++clock) {
        chip.device->drive(get_host_pins(instance, clock));
        chip.device->apply_posedge();
      }
    }
  }

  void run(const std::vector<InPlanes>& in, std::vector<Plane>& out) override {
    out.assign(out.size(), {});
    for (std::size_t c = 0; c < chips_.size(); ++c) {
      for (std::size_t frame = 0; frame < out.size(); ++frame) {
        drive_in(chips_[c], gather_pins(in[in.size() > 1 ? frame : 0], c));
        bool pulse = false;
        for (int clock = 0; clock < kFrameClocks; clock += 2)
          pulse = run_two_clocks(chips_[c], 0, 0);
        set_bit(out[frame], c, pulse);
      }
    }
  }

  void move(const std::vector<Move>& moves, std::size_t frames) override {
    for (std::size_t c = 0; c < chips_.size(); ++c) {
      drive_in(chips_[c], 0);
      for (const Move& move : moves) {
        run_two_clocks(chips_[c], gather_pins(move.up, c), gather_pins(move.down, c));
      }
      for (std::size_t k = moves.size(); k < frames * kFrameClocks / 2; ++k) {
        run_two_clocks(chips_[c], 0, 0);
      }
    }
  }

 private:
  struct ChipState {
    std::unique_ptr<ChipDevice> device;
    std::array<ChipInputs, 2> hold_pins;  // the pins on even and odd clocks
    std::uint16_t invert_in = 0;
  };

  void drive_in(ChipState& chip, std::uint16_t sources) {
    throw_if_interrupted();
    chip.hold_pins[0].in = chip.hold_pins[1].in = inverters_->in(sources, chip.invert_in);
  }

  /// Returns Out as it is during the second.
  static bool run_two_clocks(ChipState& chip, std::uint32_t up, std::uint32_t down) {
    const auto clock = [&](ChipInputs pins) {
      pins.ud = (pins.ud | up) & ~down;
      chip.device->drive(pins);
      return chip.device->apply_posedge();
    };
    const bool out = clock(chip.hold_pins[0]);
    clock(chip.hold_pins[1]);
    return out;
  }

  std::unique_ptr<DeviceFactory> factory_;
  std::unique_ptr<InverterDevice> inverters_;
  std::vector<ChipState> chips_;
};

}  // namespace

std::unique_ptr<ChipArray> make_clocked_array(std::unique_ptr<DeviceFactory> factory,
                                              const std::vector<ChipInstance>& instances,
                                              const std::vector<std::uint32_t>& prbs_states) {
  return std::make_unique<ClockedArray>(std::move(factory), instances, prbs_states);
}

}  // namespace pulsesim::neuron
