// A block's gate netlist, between the logic that encodes its operands and decodes its result.
#pragma once

#include <functional>
#include <span>

#include "sim/logic/sweep/sweep.h"
#include "sim/neuron/curve/blocks.h"
#include "sim/neuron/curve/curve.h"

namespace pulsesim::neuron::curve {

/// The blocks name their ports alike, so it drives whichever of them it finds. Every pulse is
/// independent of every other, and a dual-line stream has the least variance.
class BlockSweep {
 public:
  explicit BlockSweep(const Block& block);

  [[nodiscard]] bool has_input(const std::string& port) const { return inputs_.contains(port); }

  /// The cycles in one sample.
  [[nodiscard]] int get_sample_period() const;

  [[nodiscard]] std::vector<Measurement> run(std::span<const Operands> points,
                                             std::uint64_t sample_count, std::uint64_t seed) const;

 private:
  using Bus = logic::Netlist::Bus;
  using LevelFunction = std::function<double(const Operands&)>;

  void add_input(const Bus& bus, sweep::InputKind kind, LevelFunction level);
  void encode_operand(const Bus& bus, double Operands::* operand);
  void connect_inputs();
  Bus add_slope_logic(const Bus& count);
  void connect_result();

  const Block& block_;
  logic::Design design_;
  std::map<std::string, Bus> inputs_;  ///< the block's own ports
  std::vector<sweep::InputStimulus> stimuli_;
  std::vector<LevelFunction> levels_;  ///< by stimulus
  double scale_ = 1;                   ///< a sample is scale_ * the result port + offset_
  double offset_ = 0;
};

}  // namespace pulsesim::neuron::curve
