#include "sim/neuron/selftest/lockstep.h"

#include <fmt/core.h>

#include "sim/neuron/board/job.h"
#include "sim/neuron/model/model_1995.h"
#include "sim/neuron/selftest/random_pins.h"

namespace pulsesim::neuron::selftest {
namespace {

/// The sigmoid's walk saturates too seldom for random stimulus to test it. So every other odd seed
/// starts the PRBS where the walk saturates, and each reset then replays that.
std::uint32_t choose_prbs_state(ChipKind kind, std::uint64_t seed) {
  const bool has_sigmoid = !get_descriptor(kind).has_activation;
  if (!has_sigmoid || seed % 4 != 3) return derive_seeds(seed, 0).chips;
  for (SplitMix random(seed);;) {
    const auto state = static_cast<std::uint32_t>(1 + random.next_below((1U << 27) - 1));
    if (model::does_first_walk_saturate(state, seed % 8 == 7)) return state;
  }
}

class LockstepPair {
 public:
  LockstepPair(ChipKind kind, ChipDevice& chip, std::uint64_t seed)
      : model_(get_descriptor(kind).create_model()), chip_(chip), seed_(seed) {
    // Even seeds keep the chip's own start, so that its reset value is compared too.
    if (seed % 2 == 0) return;
    const std::uint32_t state = choose_prbs_state(kind, seed);
    model_->seed(state);
    chip_.seed(state);
  }

  void drive(const ChipInputs& pins) {
    model_->drive(pins);
    chip_.drive(pins);
    compare(false);
  }

  void apply_posedge() {
    model_->apply_posedge();
    chip_.apply_posedge();
    compare(true);
    ++clock_;
  }

  bool comparing = false;
  std::optional<Mismatch> mismatch;

 private:
  void compare(bool after_edge) {
    if (!comparing) return;
    const auto check = [&](const char* signal, std::uint32_t expected, std::uint32_t actual) {
      if (expected == actual || mismatch) return;
      mismatch = {seed_, clock_, after_edge, signal, expected, actual};
    };
    const ChipOutputs expected = model_->outputs();
    const ChipOutputs actual = chip_.outputs();
    check("init_oe_o", expected.init_oe ? 1 : 0, actual.init_oe ? 1 : 0);
    check("init_o", expected.init, actual.init);
    check("wght_o", expected.wght, actual.wght);
    check("sum_o", expected.sum ? 1 : 0, actual.sum ? 1 : 0);
    check("out_o", expected.out ? 1 : 0, actual.out ? 1 : 0);
  }

  std::unique_ptr<ChipDevice> model_;
  ChipDevice& chip_;
  std::uint64_t seed_;
  std::uint64_t clock_ = 0;
};

}  // namespace

std::string Mismatch::describe() const {
  return fmt::format("seed {}, clock {}, {} its rising edge: {} is {:#x}, but the model has {:#x}",
                     seed, clock, after_edge ? "after" : "before", signal, actual, expected);
}

std::optional<Mismatch> run_lockstep(ChipKind kind, ChipDevice& chip, std::uint64_t seed,
                                     std::uint64_t clocks) {
  LockstepPair pair(kind, chip, seed);
  RandomPins random(kind, seed);

  // Without a reset, whatever the power-up left keeps running until the pulse that follows.
  const bool load_in_reset = random.one_in(2);
  ChipInputs pins;
  for (bool loading = true; loading;) {
    loading = random.loading();  // one more clock brings a known word to Init
    pins = random.next();
    pins.rst_n = !load_in_reset;
    pair.drive(pins);
    pair.apply_posedge();
  }
  pins.rst_n = false;
  pair.comparing = true;
  pair.drive(pins);

  bool held = false;
  for (std::uint64_t clock = 0; clock < clocks && !pair.mismatch; ++clock) {
    pins = random.next();
    if (held || random.one_in(random.get_reset_interval())) {
      pins.rst_n = false;
      pair.drive(pins);
      held = !random.one_in(2);
    }
    pins.rst_n = !held;
    pair.drive(pins);
    pair.apply_posedge();
  }
  return pair.mismatch;
}

}  // namespace pulsesim::neuron::selftest
