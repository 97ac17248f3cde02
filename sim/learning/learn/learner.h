// One run of on-line learning: its chips in an array, and the host's state for them.
#pragma once

#include <array>
#include <vector>

#include "sim/learning/learn/rule.h"
#include "sim/learning/learn/task.h"
#include "sim/support/random.h"

namespace pulsesim::learning {

class Learner {
 public:
  /// Neuron n is chip `first_chip` + n. The task must outlive the learner.
  Learner(const Task& task, const Rule& rule, std::uint64_t seed, std::size_t first_chip);

  /// Adds what the host has to load into the chips, once.
  void add_chips(int window, std::vector<neuron::ChipInstance>& instances,
                 std::vector<std::uint32_t>& prbs_states);

  /// Chooses the patterns of a batch of presentations. Each is then driven and read layer by layer.
  void choose_patterns(std::size_t batch);
  void drive(std::size_t index, std::size_t layer, ArrayHost& host);
  void read(std::size_t index, std::size_t layer, const ArrayHost& host);

  /// Steers each weight by the sum of the changes that the batch asks for. Returns the sum, over
  /// the batch, of the outputs' mean square error.
  double adapt(ArrayHost& host);

  /// Whether, in the host's recent counts, every output is on its target's side on every pattern.
  bool has_positive_margins() const { return nonpositive_margin_count_ == 0; }

  /// With the weights that were loaded, plus the steps that the host has made since.
  const neuron::Network& network() const { return network_; }

 private:
  struct Presentation {
    std::size_t pattern = 0;
    std::vector<std::uint16_t> levels;  // of each source
    std::vector<Response> responses;    // of each neuron
  };
  using Changes = std::array<double, neuron::kWeightCount>;  // in units of v

  double add_changes(const Presentation& presentation);
  void update_margin(std::size_t pattern, std::size_t output, float density);
  void steer(std::size_t n, ArrayHost& host);

  const Task& task_;
  Rule rule_;
  SplitMix random_;
  std::size_t first_chip_;
  neuron::Network network_;
  std::vector<Presentation> batch_;
  std::vector<std::optional<double>> targets_;  // of each neuron
  std::vector<Changes> changes_;
  double baseline_reward_ = 0.5;
  std::vector<float> recent_margins_;     // as Task::targets
  std::size_t nonpositive_margin_count_;  // those that are not above 0
};

}  // namespace pulsesim::learning
