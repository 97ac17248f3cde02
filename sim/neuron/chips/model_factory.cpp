#include "sim/neuron/chips/model_factory.h"

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/model/sequence.h"

namespace pulsesim::neuron {
namespace {

class ModelEncoder final : public EncoderDevice {
 public:
  /// `feedback` and `tap` are stage masks; `seed` is the state after reset.
  ModelEncoder(std::uint32_t feedback, std::uint32_t tap, std::uint32_t seed)
      : seed_(seed), tap_(tap), prbs_(feedback) {}

  void seed(std::uint32_t state) override { seed_ = state; }

  void drive(bool rst_n, std::uint16_t level) override {
    running_ = rst_n;
    level_ = level;
    if (running_) return;
    prbs_.restart(seed_);
    phase_ = encoded_level_ = 0;
    pulse_ = false;
  }

  bool apply_posedge() override {
    if (running_) {
      if (++phase_ == kFrameClocks) {
        pulse_ = encoded_level_ > prbs_.get_number(tap_);
        encoded_level_ = level_ % kFullLevel;
        phase_ = 0;
      }
      prbs_.step();
    }
    return pulse_ || level_ >= kFullLevel;
  }

 private:
  std::uint32_t seed_;
  std::uint32_t tap_;
  model::Sequence prbs_;
  bool running_ = false;
  int level_ = 0;
  int phase_ = 0;
  int encoded_level_ = 0;  // the level as it was at the end of the last frame
  bool pulse_ = false;
};

class ModelInverters final : public InverterDevice {
 public:
  std::uint16_t in(std::uint16_t sources, std::uint16_t invert) override {
    return sources ^ invert;
  }
  bool pulse(bool out, bool invert) override { return out != invert; }
};

class ModelFactory final : public DeviceFactory {
 public:
  std::unique_ptr<ChipDevice> create_chip(ChipKind kind) override {
    return get_descriptor(kind).create_model();
  }
  std::unique_ptr<EncoderDevice> create_encoder() override {
    return std::make_unique<ModelEncoder>(model::kEncoderFeedback, model::make_stage_mask({1}),
                                          (1U << 31) - 1);
  }
  std::unique_ptr<EncoderDevice> create_shared_encoder() override {
    return std::make_unique<ModelEncoder>(model::kChipFeedback, model::kTapOffs[1], (1U << 27) - 1);
  }
  std::unique_ptr<InverterDevice> create_inverters() override {
    return std::make_unique<ModelInverters>();
  }
};

}  // namespace

std::unique_ptr<DeviceFactory> make_model_factory() { return std::make_unique<ModelFactory>(); }

}  // namespace pulsesim::neuron
