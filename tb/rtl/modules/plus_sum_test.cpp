// pn_ones_counter, pn_product_counter and pn_window_decoder: the plus chip's mean.
#include <bit>
#include <cmath>

#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

TEST(OnesCounter, CountsEveryWord) {
  logic::Dut counter("pn_ones_counter");
  for (unsigned word = 0; word < 1U << 17; ++word) {
    counter.set("bits_i", word);
    ASSERT_EQ(read_unsigned(counter, "count_o"), std::popcount(word));
  }
}

TEST(ProductCounter, HoldsHighMinusLowOfThoseInUseAtTheEndOfAFrame) {
  logic::Dut counter("pn_product_counter");
  counter.reset();
  SplitMix random(1);
  int sum = 0;
  for (int count = 0; count < 1000; ++count) {
    const std::uint64_t used = count % 10 < 3 ? 0xffff : random();
    const std::uint64_t products = count % 10 < 2 ? -(count % 2) : random();
    run_frame(counter, [&](int bit) {
      counter.set("used_i", bit == 0 ? used : random());
      counter.set("products_i", bit == 0 ? products : random());
      ASSERT_EQ(read_signed(counter, "sum_o"), sum);
    });
    if (HasFailure()) return;
    sum = 0;
    for (int j = 0; j < 17; ++j) {
      if (j == 16 || get_bit(used, j) != 0) sum += get_bit(products, j) != 0 ? 1 : -1;
    }
  }
}

TEST(WindowDecoder, GivesTheMeanOfEachWindowOfEveryLength) {
  logic::Dut decoder("pn_window_decoder");
  SplitMix random(1);
  for (const int setting : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15}) {
    const int frames = 4 << std::min(setting, 10);
    decoder.set("window_i", setting);
    decoder.set("sum_i", 0);
    decoder.reset();
    // The windows hold the highest sums, the lowest and random ones.
    std::vector<int> totals(4);
    std::vector<int> means;
    for (int count = 0; count <= 3 * frames; ++count) {
      run_frame(decoder, [&](int bit) {
        decoder.set("phase_i", 11 - bit);
        if (!decoder["done_o"].get_bit(0)) return;
        EXPECT_EQ(count, frames * static_cast<int>(means.size() + 1));
        means.push_back(read_signed(decoder, "mean_o"));
      });
      const int window = count / frames;
      const int sum = window < 2 ? 17 - 34 * window : static_cast<int>(random.next_below(35)) - 17;
      decoder.set("sum_i", sum);
      totals[window] += sum;
    }
    const int last = static_cast<int>(std::floor(1024.0 * totals[2] / frames));
    ASSERT_EQ(means, (std::vector{17 * 1024, -17 * 1024, last})) << "setting " << setting;
  }
}

}  // namespace
}  // namespace pulsesim::test
