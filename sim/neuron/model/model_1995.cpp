// The 1995 chip: the ladder picks one product, and the sigmoid compares it with a random walk.
#include "sim/neuron/model/model_1995.h"

#include <algorithm>
#include <optional>

#include "sim/neuron/model/model_chip.h"

namespace pulsesim::neuron::model {
namespace {

constexpr int kSampleClocks = 80;
constexpr int kWalkStart = 16;
constexpr int kWalkTop = 31;

/// The walk's next value on this clock of a sample, before saturation.
int step_walk(int walk, int clock, bool random_bit) {
  constexpr std::array<std::uint8_t, 10> kESequence = {0xaa, 0x99, 0x6a, 0x5a, 0x99,
                                                       0xff, 0xcc, 0x30, 0xf0, 0x33};
  const int direction = (kESequence[clock / 8] << clock % 8 & 0x80) != 0 ? 1 : -1;
  return walk + (random_bit ? direction : 0);
}

class Chip1995 final : public Chip {
  struct State {
    int selected_output = 1;  // the ladder output that is high
    int sample_clock = 0;
    int walk = kWalkStart;
    std::optional<int> last_walk;
    int sum_number = 0;  // the sum stream on this sample's first 12 clocks
    bool out = false;
  };

  /// The highest k whose constant round(4096 / k) reaches its random number.
  int select_ladder_output() const {
    int k = kWeightCount;
    while (k > 1 && (4096 + k / 2) / k < get_random_number(k)) --k;
    return k;
  }

  void reset() override { state_ = {}; }
  bool get_out() const override { return state_.out; }
  bool get_sum_out() const override {
    return (get_products() >> (state_.selected_output - 1) & 1) != 0;
  }

  void end_clock() override {
    if (state_.sample_clock < 12)
      state_.sum_number = 2 * state_.sum_number + (get_sum_out() ? 1 : 0);
    state_.walk =
        std::clamp(step_walk(state_.walk, state_.sample_clock, get_random_bit(1)), 0, kWalkTop);
    if (++state_.sample_clock == kSampleClocks) {
      const bool out = state_.last_walk && *state_.last_walk * 128 > state_.sum_number;
      state_ = {state_.selected_output, 0, kWalkStart, state_.walk, 0, out};
    }
    if (get_phase() == kLastPhase && !in_first_frame())
      state_.selected_output = select_ladder_output();
  }

  State state_;
};

}  // namespace

std::unique_ptr<ChipDevice> make_1995_chip() { return std::make_unique<Chip1995>(); }

bool does_first_walk_saturate(std::uint32_t state, bool at_top) {
  Sequence prbs(kChipFeedback);
  prbs.restart(state);
  int walk = kWalkStart;
  for (int clock = 0; clock < kSampleClocks; ++clock, prbs.step()) {
    walk = step_walk(walk, clock, prbs.get_bit(kTapOffs[1]));
    if (walk < 0 || walk > kWalkTop) return at_top == (walk > 0);
  }
  return false;
}

}  // namespace pulsesim::neuron::model
