#include "sim/learning/cluster/node_array.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/learning/rbf/radial_node.h"
#include "sim/neuron/board/board.h"
#include "sim/neuron/chip/distance_registers.h"

namespace pulsesim::learning {
namespace {

constexpr unsigned kWordBits = 12;

/// Each node's register writes. The table is (1 - u / 8)^2: unlike exp(-u), it is steep enough for
/// a short count to order the nodes over its whole range.
neuron::Board make_node_board(std::span<const Point> centers, double width) {
  std::vector<RadialNode> nodes;
  for (const Point& center : centers) nodes.push_back({center, std::vector(center.size(), width)});
  neuron::Network network = make_radial_network(std::vector<neuron::Input>(centers.front().size()),
                                                nodes, NodeArray::kWindow);
  for (neuron::Neuron& chip : network.neurons) {
    for (int k = 0; k < neuron::Activation::kPoints; ++k) {
      chip.activation.table[k] = neuron::quantize_table_point(std::pow(1 - k / 16.0, 2));
    }
  }
  return make_board(network);
}

}  // namespace

NodeArray::NodeArray(std::span<const Point> centers, double width)
    : node_count_(centers.size()),
      input_count_(centers.front().size()),
      gains_(node_count_, neuron::distance_registers::encode_gain(1 / width)) {
  while (slices_.size() * lane_count_ < node_count_) {
    slices_.push_back(
        {{lane_count_, get_node_netlist().flops.size()}, {lane_count_, kNodePinCount}});
  }
  const neuron::Board board = make_node_board(centers, width);
  const std::vector<neuron::RegisterWrite>& writes = board.instances.front().writes;
  std::vector<std::uint64_t> words(node_count_);
  for (std::size_t k = 0; k < writes.size(); ++k) {
    for (std::size_t n = 0; n < node_count_; ++n) words[n] = board.instances[n].writes[k].value;
    apply_clock(writes[k].addr, words);
    apply_clock(0);
  }
  fill_pins(kResetPin, 1, 1);
  clock_count_ = 0;
  holding_group_ = compile_node_group(set_, slices_.front().state, false);
  learning_group_ = compile_node_group(set_, slices_.front().state, true);
}

double NodeArray::compute_learning_frames(double rate) {
  return -std::log1p(-rate) * neuron::kFullLevel / neuron::kFrameClocks;
}

void NodeArray::set_width(std::size_t node, double width) {
  gains_[node] = neuron::distance_registers::encode_gain(1 / width);
  has_new_gains_ = true;
}

std::optional<std::size_t> NodeArray::find_winner(const Point& input) {
  for (std::size_t i = 0; i < input_count_; ++i) {
    const unsigned level = neuron::density_to_level(input[i]);
    for (int bit = 0; bit < neuron::kLevelBits; ++bit) {
      levels_.fill(i * neuron::kLevelBits + bit, (level >> bit & 1) != 0);
    }
  }
  if (std::exchange(has_new_gains_, false)) {
    apply_clock(neuron::distance_registers::kGain, gains_);
    finish_group();
  }

  // The input takes a group to reach the distance terms, and the result one to reach Out.
  constexpr std::size_t kWindowGroups = kWindow / kGroupFrames;
  const std::size_t lead_groups = kWindowGroups - clock_count_ / kGroupClocks % kWindowGroups;
  fill_pins(kClearPin, 1, 1);
  run_groups(holding_group_, lead_groups + kWindowGroups + 1);
  fill_pins(kClearPin, 1, 0);
  fill_pins(kCountPin, 1, 1);
  run_groups(holding_group_, kCountedFrames / kGroupFrames);
  fill_pins(kCountPin, 1, 0);
  run_groups(holding_group_, 1);
  counts_ = read_pins(kCountOutputs, kResetPin - kCountOutputs);
  return selection_.select(counts_, 1);
}

void NodeArray::learn(std::span<const std::size_t> frame_counts) {
  std::vector<std::uint64_t> frame_masks(node_count_);
  const auto get_mask = [&](std::size_t node, std::size_t first_frame) {
    const std::size_t remaining = frame_counts[node] - std::min(frame_counts[node], first_frame);
    return (1U << std::min(remaining, kGroupFrames)) - 1;
  };
  // The last group learns nothing. It takes the weights off their limits, for holding_group_.
  const std::size_t end_frame = std::ranges::max(frame_counts) + kGroupFrames;
  for (std::size_t frame = 0; frame < end_frame; frame += kGroupFrames) {
    for (std::size_t node = 0; node < node_count_; ++node)
      frame_masks[node] = get_mask(node, frame);
    write_pins(kLearnPins, kGroupFrames, frame_masks);
    run_groups(learning_group_, 1);
  }
}

std::vector<Point> NodeArray::read_centers() {
  std::vector<Point> centers(node_count_);
  apply_clock(0);
  for (unsigned i = 0; i < input_count_; ++i) {
    apply_clock(i);  // an odd clock, on which the weight is as the encoder takes it
    apply_clock(i);
    const std::vector<std::uint64_t> words = read_pins(kInitOutputs, kWordBits);
    for (std::size_t node = 0; node < node_count_; ++node) {
      const int weight = static_cast<int>(words[node] ^ 0x800) + neuron::kMinWeight;
      centers[node].push_back(neuron::weight_to_center(weight));
    }
  }
  finish_group();
  return centers;
}

void NodeArray::run(const lanes::Executable& program, std::size_t iteration_count,
                    std::size_t clock_count) {
  for (Slice& slice : slices_) {
    program.run(std::array<void*, 3>{slice.state[0], levels_[0], slice.pins[0]}, iteration_count);
  }
  clock_count_ += clock_count;
}

void NodeArray::run_groups(const lanes::Executable& program, std::size_t group_count) {
  run(program, group_count, group_count * kGroupClocks);
}

void NodeArray::fill_pins(NodePin first, unsigned bit_count, std::uint64_t value) {
  for (Slice& slice : slices_) {
    for (unsigned bit = 0; bit < bit_count; ++bit)
      slice.pins.fill(first + bit, (value >> bit & 1) != 0);
  }
}

void NodeArray::write_pins(std::size_t first, unsigned bit_count,
                           std::span<const std::uint64_t> values) {
  for (std::size_t s = 0; s < slices_.size(); ++s) {
    const auto rest = values.subspan(s * lane_count_);
    slices_[s].pins.write_numbers(
        first, bit_count,
        std::vector<lanes::Limb>(rest.begin(), rest.begin() + std::min(rest.size(), lane_count_)));
  }
}

std::vector<std::uint64_t> NodeArray::read_pins(NodePin first, unsigned bit_count) const {
  std::vector<std::uint64_t> values(node_count_);
  for (std::size_t node = 0; node < node_count_; ++node) {
    const lanes::Words& pins = slices_[node / lane_count_].pins;
    for (unsigned bit = 0; bit < bit_count; ++bit) {
      values[node] |= (pins.get_bit(first + bit, node % lane_count_) ? 1U : 0U) << bit;
    }
  }
  return values;
}

void NodeArray::apply_clock(unsigned addr, std::span<const std::uint64_t> written_words) {
  fill_pins(kTogglePin, 1, ~clock_count_);
  fill_pins(kReadPin, 1, written_words.empty() ? 1 : 0);
  fill_pins(kAddressPins, kInitPins - kAddressPins, addr);
  if (!written_words.empty()) write_pins(kInitPins, kWordBits, written_words);
  run(clock_, 1, 1);
}

void NodeArray::finish_group() {
  while (clock_count_ % kGroupClocks != 0) apply_clock(0);
}

}  // namespace pulsesim::learning
