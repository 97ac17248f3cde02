// Loads a weight of 1024, holds it by toggling UD, and measures the density of its stream.
#include "sim/systemc/chip_module.h"

int sc_main(int /*argc*/, char* /*argv*/[]) {
  pulsesim::ChipModule chip("chip");
  pulsesim::ChipSignals pins;
  pins.bind(chip);
  pins.init_in = 1024;

  constexpr int kClocks = 120'000;
  int ones = 0;
  for (int clock = 0; clock < kClocks; ++clock) {
    pins.rst_n = pins.rw = clock > 0;  // the first clock writes address 0, in reset
    pins.ud = clock % 2;
    for (const bool level : {false, true}) {
      pins.clk = level;
      sc_core::sc_start(5, sc_core::SC_NS);
    }
    ones += pins.out_wght.read() & 1;
  }
  std::cout << static_cast<double>(ones) / kClocks << '\n';  // (1024 + 2048) / 4096
  return 0;
}
