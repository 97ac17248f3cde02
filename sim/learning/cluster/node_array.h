// Distance chips that compete for each input and learn it through their UD pins, simulated at gate
// level. The host loads the centers once, and afterwards writes only the gains.
#pragma once

#include <optional>
#include <span>

#include "sim/learning/cluster/node_programs.h"
#include "sim/learning/rbf/points.h"
#include "sim/learning/rbf/selection.h"

namespace pulsesim::learning {

class NodeArray {
 public:
  static constexpr std::size_t kWindow = 1024;
  static constexpr std::size_t kCountedFrames = kWindow / 2;

  /// Loads a node for each center, with that width. A center has at most kFanIn coordinates.
  NodeArray(std::span<const Point> centers, double width);

  /// The frames of learning that move a center the fraction `rate` of the way to the input.
  [[nodiscard]] static double compute_learning_frames(double rate);

  /// Takes effect from the next find_winner().
  void set_width(std::size_t node, double width);

  /// The node with the least squared distance over width, or nothing if that is beyond the table
  /// for all of them. It waits for the next window, and then counts for kCountedFrames.
  [[nodiscard]] std::optional<std::size_t> find_winner(const Point& input);

  /// Enables each node's learning for that many frames, towards the last input.
  void learn(std::span<const std::size_t> frame_counts);

  /// Reads the centers through the port.
  [[nodiscard]] std::vector<Point> read_centers();

  /// The pulses that the last find_winner() counted.
  [[nodiscard]] std::span<const std::uint64_t> get_counts() const { return counts_; }

  [[nodiscard]] std::uint64_t get_clock_count() const { return clock_count_; }

 private:
  /// As many nodes as a word has lanes.
  struct Slice {
    lanes::Words state, pins;
  };

  void run(const lanes::Executable& program, std::size_t iteration_count, std::size_t clock_count);
  void run_groups(const lanes::Executable& program, std::size_t group_count);
  void fill_pins(NodePin first, unsigned bit_count, std::uint64_t value);
  void write_pins(std::size_t first, unsigned bit_count, std::span<const std::uint64_t> values);
  [[nodiscard]] std::vector<std::uint64_t> read_pins(NodePin first, unsigned bit_count) const;
  void apply_clock(unsigned addr, std::span<const std::uint64_t> written_words = {});
  void finish_group();

  std::size_t node_count_, input_count_;
  lanes::InstructionSet set_ = lanes::select_instruction_set();
  std::size_t lane_count_ = lanes::get_lane_count(set_);
  lanes::Executable clock_ = compile_node_clock(set_), holding_group_, learning_group_;
  lanes::Words levels_{lane_count_, neuron::kFanIn * neuron::kLevelBits};
  std::vector<Slice> slices_;
  std::vector<std::uint64_t> gains_, counts_;
  bool has_new_gains_ = false;
  std::uint64_t clock_count_ = 0;  // since the reset
  Selection selection_;
};

}  // namespace pulsesim::learning
