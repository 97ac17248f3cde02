// pn_host and pn_neuron: a board that loads its own chips.
#include <algorithm>

#include "Vhosted/Vhosted.h"
#include "sim/logic/dut/covered.h"
#include "sim/logic/dut/registry.h"
#include "sim/neuron/chips/model_factory.h"
#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

constexpr int kLoadingClocks = 2 * neuron::kWeightCount;
const logic::RegistryEntry kHosted = {logic::make_dut_model<logic::Covered<Vhosted>>, "pn_hosted"};

/// With a clock: if the chips' reset powers up low, a two-state simulator sees no edge on it.
void reset_board(logic::Dut& board) {
  board.set("rst_ni", 0);
  board.tick();
  board.set("rst_ni", 1);
}

TEST(Host, WritesEachWordThenMarksEverySampleAfterTheWarmUp) {
  logic::Dut board(kHosted);
  for (const int clocks : {600, 21, 600}) {
    reset_board(board);
    for (int clock = 0; clock < clocks; ++clock, board.tick()) {
      const int running = clock - kLoadingClocks;
      ASSERT_EQ(board["chips_rst_no"].get_bit(0), running >= 0) << clock;
      ASSERT_EQ(board["write_o"].get_bit(0), running < 0 && clock % 2 == 0) << clock;
      ASSERT_EQ(read_unsigned(board, "word_o"), std::min(clock / 2, neuron::kWeightCount - 1))
          << clock;
      ASSERT_EQ(read_unsigned(board, "odd_o"), clock % 2) << clock;
      ASSERT_EQ(board["sample_o"].get_bit(0), running >= 3 * 80 && running % 80 == 79) << clock;
    }
  }
}

TEST(Neuron, HoldsItsWeightsAndPulsesAsTheModelDoes) {
  logic::Dut board(kHosted);
  const auto model = neuron::make_model_factory()->create_chip(neuron::ChipKind::k1995);
  SplitMix random(1);
  for (int run = 0; run < 2; ++run) {
    reset_board(board);
    for (int clock = 0; clock < 8000; ++clock) {
      neuron::ChipInputs pins;
      pins.rst_n = clock >= kLoadingClocks;
      pins.rw = pins.rst_n || clock % 2 == 1;
      pins.addr = std::min(clock / 2, neuron::kWeightCount - 1);
      pins.init = (255 * pins.addr - 2048) & 0xfff;
      pins.ud = clock % 2 == 1 ? 0x001ff : 0x1fe00;  // towards zero, and back
      pins.in = random();
      model->drive(pins);
      board.set("sources_i", pins.in ^ 0x5555);
      board.tick();
      ASSERT_EQ(board["pulse_o"].get_bit(0), !model->apply_posedge()) << clock;
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
