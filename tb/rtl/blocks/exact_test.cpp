// What the blocks must do clock for clock: limits, timing and every input of the small ones.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <numeric>

#include "sim/logic/dut/dut.h"
#include "sim/support/random.h"
#include "tb/harness/sandbox.h"

namespace pulsesim {
namespace {

int net(std::uint64_t lines) { return static_cast<int>(lines >> 1) - static_cast<int>(lines & 1); }

TEST(Blocks, EncodersAreExactOverAllRandomNumbers) {
  logic::Dut unipolar("pn_unipolar_encoder");
  logic::Dut bipolar("pn_bipolar_encoder");
  logic::Dut dual("pn_dual_encoder");
  for (int value = -256; value <= 256; ++value) {
    const auto pulses = [](logic::Dut& part, int v, int numbers, int line) {
      part.set("value_i", v);
      int count = 0;
      for (int n = 0; n < numbers; ++n) {
        part.set("random_i", n);
        count += part["pulse_o"].get_bit(line) ? 1 : 0;
      }
      return count;
    };
    ASSERT_EQ(pulses(unipolar, std::abs(value), 256, 0), std::abs(value));
    ASSERT_EQ(pulses(bipolar, value, 512, 0), value + 256);
    ASSERT_EQ(pulses(dual, value, 256, 1), std::max(value, 0));
    ASSERT_EQ(pulses(dual, value, 256, 0), std::max(-value, 0));
  }
}

TEST(Blocks, DualLineBlocksTakeBothLinesHighAsZero) {
  logic::Dut multiplier("pn_dual_multiplier");
  logic::Dut adder("pn_dual_adder");
  for (int in = 0; in < 16; ++in) {
    for (logic::Dut* part : {&multiplier, &adder}) {
      part->set("a_i", in / 4);
      part->set("b_i", in % 4);
    }
    EXPECT_EQ(net(multiplier.get("product_o")), net(in / 4) * net(in % 4)) << in;
    int sum = 0;
    for (const int select : {0, 1}) {
      adder.set("select_i", select);
      sum += net(adder.get("sum_o"));
    }
    EXPECT_EQ(sum, net(in / 4) + net(in % 4)) << in;
  }
}

TEST(Blocks, MOfNAdderPassesTheHighestRungInUse) {
  logic::Dut adder("pn_m_of_n_adder");
  for (int m = 0; m < 8; ++m) {
    adder.set("m_i", m);
    for (int in = 0; in < 16 * 32; ++in) {
      adder.set("fraction_i", in / 32);
      adder.set("terms_i", in % 32);
      int k = std::clamp(m, 1, 5);
      while (k > 1 && (in / 32 >> (k - 2) & 1) == 0) --k;
      ASSERT_EQ(adder.get("sum_o"), (in >> (k - 1)) & 1U) << m << ' ' << in;
    }
  }
}

TEST(Blocks, IntegratorsStopAtBothEnds) {
  logic::Dut accumulator("pn_accumulator");
  logic::Dut integrator("pn_dual_sum_integrator");
  accumulator.reset();
  integrator.reset();
  SplitMix random(1);
  int accumulated = 0;
  int integrated = 128;
  int at_top = 0;
  for (int n = 0; n < 20'000; ++n) {
    const bool rising = n / 1000 % 2 == 0;
    const int step = static_cast<int>(random.next_below(6)) - (rising ? 2 : 4);
    const std::uint64_t a = random.next_below(4);
    const std::uint64_t b = random.next_below(2) == 0 ? random.next_below(4) : 1 + int{rising};
    accumulator.set("step_i", step);
    integrator.set("a_i", a);
    integrator.set("b_i", b);
    accumulator.tick();
    integrator.tick();
    accumulated = std::clamp(accumulated + step, 0, 255);
    integrated = std::clamp(integrated + net(a) + net(b), 0, 255);
    ASSERT_EQ(accumulator.get("count_o"), static_cast<unsigned>(accumulated)) << n;
    ASSERT_EQ(integrator.get("count_o"), static_cast<unsigned>(integrated)) << n;
    at_top += accumulated == 255 && integrated == 255 ? 1 : 0;
  }
  EXPECT_GT(at_top, 100);
}

TEST(Blocks, DecoderAndMovingAverageCountJustTheirWindows) {
  logic::Dut decoder("pn_unipolar_decoder");
  logic::Dut average("pn_moving_average");
  decoder.reset();
  average.reset();
  SplitMix random(2);
  std::deque<unsigned> past(256);
  unsigned shown = 0;
  for (int n = 1; n <= 1280; ++n) {
    past.push_front(random.next_below(4) < static_cast<unsigned>(n - 1) / 256 ? 1 : 0);
    for (logic::Dut* part : {&decoder, &average}) {
      part->set("a_i", past.front());
      part->tick();
    }
    if (n % 256 == 0) shown = std::accumulate(past.begin(), past.begin() + 256, 0U);
    ASSERT_EQ(decoder.get("valid_o") == 1, n % 256 == 0) << n;
    ASSERT_EQ(decoder.get("value_o"), shown) << n;
    ASSERT_EQ(average.get("count_o"), std::accumulate(past.begin(), past.begin() + 32, 0U)) << n;
  }
  EXPECT_EQ(shown, 256U);
}

TEST(Blocks, InsertionAndRemovalRemember255Pulses) {
  for (const bool adds : {true, false}) {
    logic::Dut part(adds ? "pn_insertion_adder" : "pn_subtractor");
    part.reset();
    part.set("a_i", adds ? 1 : 0);
    part.set("b_i", 1);
    part.tick(300);
    part.set("a_i", adds ? 0 : 1);
    part.set("b_i", 0);
    for (int n = 0; n < 300; ++n, part.tick()) {
      ASSERT_EQ(part.get(adds ? "sum_o" : "difference_o") == 1, (n < 255) == adds) << n;
    }
  }
}

TEST(Blocks, AreCleanAtTheirSmallestAndAtLargeParameters) {
  const test::Sandbox box;
  std::string top = "module top;\n";
  int count = 0;
  const auto add = [&](const std::string& parameter, std::initializer_list<int> values,
                       std::initializer_list<std::string> modules) {
    for (const std::string& module : modules) {
      for (const int value : values) {
        top += fmt::format("pn_{} #(.{}({})) u{} ();\n", module, parameter, value, ++count);
      }
    }
  };
  add("WIDTH", {2, 20},
      {"addie", "rate_addie", "square_root", "bipolar_decoder", "unipolar_decoder", "dual_encoder",
       "bipolar_encoder", "bipolar_sum_integrator", "dual_sum_integrator", "insertion_adder",
       "subtractor"});
  add("WIDTH", {4, 20}, {"bipolar_insertion_adder"});
  add("DELAY", {1, 12}, {"unipolar_squarer", "bipolar_squarer", "dual_squarer"});
  add("N", {2, 16, 100}, {"m_of_n_adder"});
  add("LENGTH", {2, 255, 1000}, {"moving_average"});
  box.write("top.v", top + "endmodule\n");
  const test::CommandResult lint = box.shell(
      "verilator --lint-only -Wall -Wno-PINMISSING --top-module top top.v "
      "\"$SOURCE\"/rtl/blocks/*.v "
      "-y \"$SOURCE\"/rtl/common -y \"$SOURCE\"/rtl/chip1995");
  EXPECT_EQ(lint.status, 0) << lint.err;
}

}  // namespace
}  // namespace pulsesim
