// Drives a block's RTL with ideal random streams, and reads its result.
#pragma once

#include <cstdint>

#include "sim/logic/dut/dut.h"
#include "sim/neuron/curve/blocks.h"
#include "sim/support/random.h"

namespace pulsesim::neuron::curve {

/// The blocks name their pins alike, so the harness drives whichever of them it finds. Every pulse
/// is independent of every other, and a dual-line stream has the least variance.
class BlockHarness {
 public:
  explicit BlockHarness(const Block& block);

  bool has_pin(std::string_view name) const { return find_pin(name) != nullptr; }
  int get_sample_clocks() const;

  /// Resets the block and lets it settle.
  void start(const Operands& operands, std::uint64_t seed);

  /// The mean of the next samples.
  double measure_mean(std::uint64_t samples);

 private:
  const logic::Signal* find_pin(std::string_view name) const;
  bool draw_pulse(double density) { return random_.next_uniform() < density; }

  /// {up, down}; a single line is the up line, and a bipolar one's spaces are the down line.
  unsigned encode_lines(double value);
  void drive(const logic::Signal* stream, double value);

  /// Returns the output as it was before the clock's edge.
  std::uint64_t run_clock();
  std::int64_t read_sample();

  const Block& block_;
  logic::Dut dut_;
  const logic::Signal& output_ = dut_[block_.output];
  const logic::Signal* const clock_ = find_pin("clk_i");
  const logic::Signal* const a_ =
      find_pin(block_.reading == Reading::kSigmoidSample ? "sum_i" : "a_i");
  const logic::Signal* const b_ = find_pin("b_i");
  const logic::Signal* const select_ = find_pin("select_i");
  const logic::Signal* const number_ = find_pin("random_i");
  const logic::Signal* const terms_ = find_pin("terms_i");
  const logic::Signal* const fractions_ = find_pin("fraction_i");
  Operands operands_;
  SplitMix random_{0};
  std::uint64_t samples_ = 0;
};

}  // namespace pulsesim::neuron::curve
