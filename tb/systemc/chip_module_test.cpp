// The SystemC chip inside a user's testbench.
#include "sim/systemc/chip_module.h"

#include <gtest/gtest.h>

#include <array>
#include <optional>

#include "Vuser_counter/Vuser_counter.h"
#include "sim/logic/dut/private_kernel.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "tb/harness/statistics.h"

namespace pulsesim::test {
namespace {

using sc_core::SC_NS;
using sc_core::sc_start;

/// Holds the reset from time 0, then writes 1,024 to weight 0, and counts its pulses frame by
/// frame.
std::uint64_t count_weight_pulses(ChipKind kind, bool has_clock_in_reset, int frame_count) {
  const logic::PrivateKernel kernel;
  ChipModule chip("chip", kind);
  ChipSignals pins;
  pins.bind(chip);
  const auto run_cycle = [&] {
    for (const bool level : {false, true}) {
      pins.clk = level;
      sc_start(5, SC_NS);
    }
  };
  pins.init_in = 1024;
  sc_start(100, SC_NS);
  if (has_clock_in_reset) run_cycle();
  pins.rst_n = true;
  sc_start(5, SC_NS);
  run_cycle();
  pins.rw = true;
  std::uint64_t pulse_count = 0;
  for (int clock = 0; clock < frame_count * neuron::kFrameClocks; ++clock) {
    pins.ud = clock % 2;
    run_cycle();
    if (clock % neuron::kFrameClocks == 0) pulse_count += pins.out_wght.read() & 1;
  }
  return pulse_count;
}

TEST(EmbeddedChip, ResetFromTimeZeroNeedsNoClock) {
  constexpr int kFrameCount = 2000;
  for (const neuron::ChipDescriptor& chip : neuron::get_descriptors()) {
    const std::uint64_t unclocked = count_weight_pulses(chip.kind, false, kFrameCount);
    EXPECT_TRUE(fits_binomial(unclocked, kFrameCount, (1024.0 + 2048) / 4096)) << chip.name;
    EXPECT_EQ(unclocked, count_weight_pulses(chip.kind, true, kFrameCount)) << chip.name;
  }
}

TEST(EmbeddedChip, DrivesOutputSignalsThatStartHigh) {
  const logic::PrivateKernel kernel;
  ChipModule chip("chip");
  ChipSignals pins;
  pins.out = true;
  pins.init_oe = true;
  pins.out_wght = 0x1ffff;
  pins.bind(chip);
  sc_start(100, SC_NS);
  EXPECT_FALSE(pins.out.read());
  EXPECT_FALSE(pins.init_oe.read());
  EXPECT_EQ(pins.out_wght.read(), 0U);
}

TEST(EmbeddedChip, PreservesTheCurrentVerilatorContext) {
  const logic::PrivateKernel kernel;
  VerilatedContext* const expected = Verilated::threadContextp();
  std::optional<ChipModule> chip(std::in_place, "chip");
  EXPECT_EQ(Verilated::threadContextp(), expected);
  EXPECT_EQ(Verilated::lastContextp(), expected);
  chip.reset();
  EXPECT_EQ(Verilated::threadContextp(), expected);
  EXPECT_EQ(Verilated::lastContextp(), expected);
}

TEST(EmbeddedChip, LeavesAUsersModelItsArgumentsAndTimescale) {
  const logic::PrivateKernel kernel;
  std::array arguments = {"testbench", "+step=3"};
  Verilated::commandArgs(arguments.size(), arguments.data());
  Verilated::threadContextp()->threads(1);
  ChipModule earlier_chip("earlier_chip");
  Vuser_counter counter("counter");
  ChipModule later_chip("later_chip");
  ChipSignals earlier_pins;
  ChipSignals later_pins;
  earlier_pins.bind(earlier_chip);
  later_pins.bind(later_chip);
  sc_core::sc_signal<std::uint32_t> count;
  counter.clk_i(earlier_pins.clk);
  counter.count_o(count);
  for (int edge = 0; edge < 20; ++edge) {
    earlier_pins.clk = edge % 2 != 0;
    sc_start(5, SC_NS);
  }
  EXPECT_EQ(count.read(), 30U);
  EXPECT_EQ(Verilated::threadContextp()->timeprecision(), -9);
}

}  // namespace
}  // namespace pulsesim::test
