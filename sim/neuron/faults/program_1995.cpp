// The test program's section for the 1995 chip.
#include "sim/neuron/faults/tester.h"

namespace pulsesim::neuron {
namespace {

/// A new sum bit on every clock. SumOut then shows which product the ladder chose, and the
/// sigmoid's comparison goes on to its number's last bits.
void exercise_ladder_and_sigmoid(Tester& tester) {
  tester.saturate_weights();
  for (int clock = 0; clock < 400'000; ++clock) {
    tester.pins.in = tester.draw_below(1 << kFanIn);
    tester.run_clock();
  }
}

}  // namespace

std::vector<ProgramSection> get_program_1995() {
  return {{"ladder and sigmoid", exercise_ladder_and_sigmoid}};
}

}  // namespace pulsesim::neuron
