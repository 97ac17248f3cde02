// pn_address_decoder, pn_bipolar_multiplier, pn_weight_bank and pn_synapses.
#include <array>

#include "sim/neuron/model/sequence.h"
#include "tb/harness/statistics.h"
#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

TEST(AddressDecoder, SelectsOneOfSeventeenOrNone) {
  logic::Dut decoder("pn_address_decoder");
  for (int addr = 0; addr < 32; ++addr) {
    decoder.set("addr_i", addr);
    EXPECT_EQ(read_unsigned(decoder, "select_o"), addr < 17 ? 1 << addr : 0);
  }
}

TEST(BipolarMultiplier, MultipliesSigns) {
  logic::Dut multiplier("pn_bipolar_multiplier");
  const auto sign = [&](const char* port, int j) { return multiplier[port].get_bit(j) ? 1 : -1; };
  SplitMix random(1);
  for (int trial = 0; trial < 200; ++trial) {
    multiplier.set("a_i", random());
    multiplier.set("b_i", random());
    for (int j = 0; j < 16; ++j) ASSERT_EQ(sign("product_o", j), sign("a_i", j) * sign("b_i", j));
  }
}

/// Writes weight_at(addr) to every address, then resets. Each weight is left one below its value,
/// so that with UD high on even clocks and low on odd ones the encoders take that value.
void load_weights(logic::Dut& dut, const char* ud, int (*weight_at)(int)) {
  for (int addr = 0; addr < 32; ++addr) {
    dut.set("addr_i", addr);
    dut.set("value_i", weight_at(addr));
    for (const int write : {1, 0}) {
      dut.set("write_i", write);
      dut.set(ud, -write);
      dut.tick();
    }
  }
  dut.reset();
}

int spread_weight(int j) { return 241 * j - 2000; }

TEST(WeightBank, KeepsSeventeenWeightsApartAndIgnoresOtherAddresses) {
  logic::Dut bank("pn_weight_bank");
  load_weights(bank, "up_i", spread_weight);
  bank.set("up_i", 0x15555);
  bank.tick(3);
  for (int addr = 0; addr < 32; ++addr) {
    bank.set("addr_i", addr);
    const int moved = spread_weight(addr) - 1 + (addr % 2 == 0 ? 3 : -3);
    EXPECT_EQ(read_signed(bank, "value_o"), addr < 17 ? moved : 0) << "address " << addr;
  }
}

TEST(WeightBank, EachWeightPulsesUpToItsOwnRandomNumber) {
  logic::Dut bank("pn_weight_bank");
  load_weights(bank, "up_i", spread_weight);
  for (int count = 0; count <= 17; ++count) {
    // Only one random number, that of weight count - 1, is one too high.
    run_frame(bank, [&](int bit) {
      bank.set("up_i", -(bit % 2));
      for (int j = 0; j < 17; ++j) {
        const int random = spread_weight(j) + 2048 + (j == count - 1 ? 1 : 0);
        bank["random_i"].set_bit(j, get_bit(random, bit) != 0);
      }
    });
    EXPECT_EQ(read_unsigned(bank, "pulses_o"), count == 0 ? 0 : 0x1ffff ^ 1 << (count - 1));
  }
}

TEST(Synapses, ProductsAreIndependentStreamsOfWeightTimesInput) {
  constexpr int kFrames = 4000;
  constexpr int kInputs = 0x5a3c;
  logic::Dut synapses("pn_synapses");
  load_weights(synapses, "ud_i", spread_weight);
  synapses.set("in_i", kInputs);
  std::array<int, 17> ones{};
  std::array<int, 17> with_next{};
  for (int clock = 0; clock < 12 * (kFrames + 2); ++clock, synapses.tick()) {
    synapses.set("ud_i", clock % 2 - 1);
    if (clock < 24 || clock % 12 != 0) continue;
    const std::uint64_t products = synapses.get("products_o");
    ASSERT_EQ(products ^ synapses.get("weights_o"), ~kInputs & 0xffffU);
    for (int j = 0; j < 17; ++j) {
      ones[j] += get_bit(products, j);
      with_next[j] += get_bit(products, j) & get_bit(products, (j + 1) % 17);
    }
  }
  const auto density = [](int j) {
    const double p = (spread_weight(j) + 2049) / 4096.0;
    return j == 16 || get_bit(kInputs, j) != 0 ? p : 1 - p;
  };
  for (int j = 0; j < 17; ++j) {
    EXPECT_TRUE(fits_binomial(ones[j], kFrames, density(j))) << "product " << j;
    EXPECT_TRUE(fits_binomial(with_next[j], kFrames, density(j) * density((j + 1) % 17))) << j;
  }
}

TEST(Synapses, PassOnTheFrameAndTheFirstSeventeenTapOffs) {
  logic::Dut synapses("pn_synapses");
  synapses.reset();
  neuron::model::Sequence prbs(neuron::model::kChipFeedback);
  prbs.restart(0x7ffffff);
  for (int clock = 0; clock < 200; ++clock, synapses.tick(), prbs.step()) {
    ASSERT_EQ(read_unsigned(synapses, "phase_o"), clock % 12);
    ASSERT_EQ(synapses["frame_end_o"].get_bit(0), clock % 12 == 11);
    for (int k = 1; k <= 17; ++k) {
      ASSERT_EQ(synapses["random_o"].get_bit(k - 1), prbs.get_bit(neuron::model::kTapOffs[k]))
          << "tap-off " << k;
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
