#include "sim/neuron/model/model_chip.h"

#include <algorithm>

namespace pulsesim::neuron::model {

void Chip::drive(const ChipInputs& inputs) {
  pins_ = inputs;
  if (pins_.rst_n) return;
  prbs_.restart(seed_);
  phase_ = 0;
  first_frame_ = true;
  streams_ = 0;
  reset();
}

bool Chip::apply_posedge() {
  if (pins_.rst_n) {
    sample_settings();
    end_clock();
    if (phase_ == kLastPhase) end_frame();
    phase_ = (phase_ + 1) % kFrameClocks;
    prbs_.step();
  }

  const int addr = pins_.addr;
  read_register_ = (addr < kWeightCount ? weights_[addr] : read_setting(addr)) & 0xfff;
  move_weights();
  if (!pins_.rw) {
    if (addr < kWeightCount) {
      weights_[addr] = pins_.init > kMaxWeight ? pins_.init - 4096 : pins_.init;
    } else {
      write_setting(addr, pins_.init);
    }
  }
  return get_out();
}

ChipOutputs Chip::outputs() const {
  return {read_register_, pins_.rw, get_out(), get_sum_out(), streams_};
}

bool Chip::encode_weight(int index, int weight) const {
  constexpr int kFirstTapOff = 18;
  return weight + 2048 >= get_random_number(kFirstTapOff + index);
}

void Chip::end_frame() {
  streams_ = 0;
  for (int j = 0; j < kWeightCount && !first_frame_; ++j) {
    streams_ |= (encode_weight(j, encoded_weights_[j]) ? 1U : 0U) << j;
  }
  encoded_weights_ = weights_;
  first_frame_ = false;
}

void Chip::move_weights() {
  for (int j = 0; j < kWeightCount; ++j) {
    const int step = 2 * static_cast<int>(pins_.ud >> j & 1) - 1;
    weights_[j] = std::clamp(weights_[j] + step, kMinWeight, kMaxWeight);
  }
}

}  // namespace pulsesim::neuron::model
