// pn_input_encoder and pn_inverters, and the wrappers pn_pads, pn_socket and pn_any_chip.
#include "Vwrappers/Vwrappers.h"
#include "sim/logic/dut/covered.h"
#include "sim/logic/dut/registry.h"
#include "sim/neuron/board/job.h"
#include "sim/neuron/chips/model_factory.h"
#include "sim/neuron/selftest/random_pins.h"
#include "tb/harness/statistics.h"
#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

TEST(InputEncoder, HasTheDensityOfItsLevelAndTheModelsPulses) {
  constexpr int kFrames = 4096;
  logic::Dut encoder("pn_input_encoder");
  const auto model = neuron::make_model_factory()->create_encoder();
  // As on a board. From all ones, a PRBS with two taps has long runs for thousands of frames.
  const std::uint32_t seed = neuron::derive_seeds(1, 1).encoders[0];
  encoder.set("u_prbs.seed", seed);
  model->seed(seed);
  for (const int level : {0, 1, 0x555, 2048, 4096, 0xaaa, 4095, 0, 4096, 4095}) {
    encoder.set("level_i", level);
    encoder.reset();
    model->drive(false, level);
    model->drive(true, level);
    int ones = 0;
    for (int clock = 1; clock < 12 * (kFrames + 2); ++clock) {
      encoder.tick();
      ASSERT_EQ(encoder["pulse_o"].get_bit(0), model->apply_posedge())
          << level << " on clock " << clock;
      if (clock >= 24 && clock % 12 == 0) ones += read_unsigned(encoder, "pulse_o");
    }
    EXPECT_TRUE(fits_binomial(ones, kFrames, level / 4096.0)) << "level " << level;
  }
}

TEST(Inverters, InvertOnlySelectedPins) {
  logic::Dut inverters("pn_inverters");
  SplitMix random(1);
  const auto high = [&](const char* port, int j = 0) { return inverters[port].get_bit(j); };
  for (int trial = 0; trial < 100; ++trial) {
    for (const char* port : {"sources_i", "invert_in_i", "out_i", "invert_out_i"}) {
      inverters.set(port, random());
    }
    ASSERT_EQ(high("pulse_o") != high("out_i"), high("invert_out_i"));
    for (int j = 0; j < 16; ++j) {
      ASSERT_EQ(high("in_o", j) != high("sources_i", j), high("invert_in_i", j));
    }
  }
}

/// Random pins on the wrappers and on the model of the chip inside them.
void expect_wrappers_follow_the_model(neuron::ChipKind kind, std::uint64_t seed) {
  const int k = kind == neuron::ChipKind::kPlus ? 1 : 0;
  logic::Dut rtl({logic::make_dut_model<logic::Covered<Vwrappers>>, "pn_wrappers"});
  const auto model = neuron::make_model_factory()->create_chip(kind);
  neuron::selftest::RandomPins random(kind, seed);
  int edges = 0;
  bool last_out = false;
  for (int clock = 0; clock < 8000; ++clock) {
    neuron::ChipInputs pins = random.next();
    pins.rst_n = clock >= 50 && clock != 4000;
    model->drive(pins);
    rtl["rst_ni"].set(pins.rst_n ? 1 : 0);
    rtl["rw_i"].set(pins.rw ? 1 : 0);
    rtl["addr_i"].set(pins.addr);
    rtl["init_i"].set(pins.init);
    rtl["in_i"].set(pins.in);
    rtl["ud_i"].set(pins.ud);
    rtl["invert_i"].set(SplitMix(clock)());
    rtl.tick();
    const bool out = model->apply_posedge();
    if (clock < 60) continue;

    const neuron::ChipOutputs expected = model->outputs();
    ASSERT_EQ(rtl.get("bus_o") >> 12 * k & 0xfff, pins.rw ? expected.init : pins.init) << clock;
    ASSERT_EQ(rtl.get("wght_o") >> 17 * k & 0x1ffff, expected.wght) << clock;
    ASSERT_EQ(get_bit(rtl.get("sum_o"), k) != 0, expected.sum) << clock;
    ASSERT_EQ(get_bit(rtl.get("out_o"), k) != 0, out) << clock;
    ASSERT_EQ(get_bit(rtl.get("pulse_o"), k) != 0, kind == neuron::ChipKind::kPlus ? out : !out)
        << clock;
    edges += out != last_out ? 1 : 0;
    last_out = out;
  }
  EXPECT_GT(edges, 10);
}

TEST(Wrappers, Match1995ModelWithInvertedOutput) {
  expect_wrappers_follow_the_model(neuron::ChipKind::k1995, 1);
}

TEST(Wrappers, MatchPlusModel) { expect_wrappers_follow_the_model(neuron::ChipKind::kPlus, 1); }

}  // namespace
}  // namespace pulsesim::test
