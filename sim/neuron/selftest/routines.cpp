#include "sim/neuron/selftest/routines.h"

#include "sim/neuron/board/host.h"
#include "sim/neuron/selftest/chip_host.h"

namespace pulsesim::neuron::selftest {
namespace {

class InputRecorder final : public ChipDevice {
 public:
  void seed(std::uint32_t /*state*/) override {}
  void drive(const ChipInputs& inputs) override { driven_ = inputs; }
  ChipOutputs outputs() const override { return {}; }
  bool apply_posedge() override {
    vectors.push_back(driven_);
    return false;
  }

  std::vector<ChipInputs> vectors;

 private:
  ChipInputs driven_;
};

}  // namespace

std::vector<Routine> routines(ChipKind kind) {
  std::vector<Routine> all = {
      {"testWghts", test_weights},
      {"testCountUp", test_count_up},
      {"testCountDown", test_count_down},
      {"testZeroCross", test_zero_cross},
      {"testDirChange", test_direction_change},
      {"testMaxLimit", test_max_limit},
      {"testMinLimit", test_min_limit},
      {"testWghtEncode", test_weight_encode},
  };
  const ChipDescriptor& chip = get_descriptor(kind);
  if (chip.has_center) {
    all.insert(all.end(), {{"testEntries", test_entries},
                           {"testDistanceSum", test_distance_sum},
                           {"testWidths", test_widths}});
  } else if (chip.has_activation) {
    all.insert(all.end(), {{"testSettings", test_settings},
                           {"testCountedSum", test_counted_sum},
                           {"testActivation", test_activation}});
  } else {
    all.insert(all.end(), {{"testPulseDivider", test_pulse_divider},
                           {"testSummer", test_summer},
                           {"testSigmoid", test_sigmoid}});
  }
  return all;
}

Report run(const Routine& routine, ChipKind kind, ChipDevice& chip, int run_length) {
  ChipHost host(kind, chip, run_length);
  host.load(make_uniform_neuron(0));
  routine.body(host);
  return std::move(host.report);
}

std::vector<ChipInputs> record(const Routine& routine, ChipKind kind, int run_length) {
  InputRecorder recorder;
  run(routine, kind, recorder, run_length);
  return std::move(recorder.vectors);
}

int get_loading_clock_count(ChipKind kind) {
  return static_cast<int>(-get_first_clock(make_single_instance(kind, make_uniform_neuron(0))));
}

}  // namespace pulsesim::neuron::selftest
