// Independent runs of on-line learning, side by side in arrays of chips.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/learning/learn/rule.h"
#include "sim/learning/learn/task.h"

namespace pulsesim::learning {

constexpr std::size_t kMaxRuns = 4096;

/// As neuron::Engine::create_array().
using ArrayFactory = std::function<std::unique_ptr<neuron::ChipArray>(
    const std::vector<neuron::ChipInstance>& instances,
    const std::vector<std::uint32_t>& prbs_states)>;

struct LearnSettings {
  Rule rule;
  std::size_t runs = 32;
  std::uint64_t limit = 0;  ///< presentations, for each run
  std::size_t batch = 8;    ///< presentations between two moves of the weights
  int window = 64;          ///< while learning
  double margin = 0.05;     ///< at which a run has converged
  std::uint64_t seed = 0;
  neuron::RunSettings evaluation;  ///< of a network on a board; its engine learns too
};

/// A presentation limit that few runs on a network of this size reach.
[[nodiscard]] std::uint64_t compute_default_limit(const Task& task);

struct CurvePoint {
  std::uint64_t presentations = 0;
  double rms_error = 0;  ///< in the host's counts, since the point before
};

struct LearningRun {
  neuron::Network network;
  bool converged = false;
  std::uint64_t presentations = 0;
  Evaluation evaluation;
  std::vector<CurvePoint> curve;
};

struct LearnResult {
  std::vector<LearningRun> runs;
  std::size_t best = 0;  ///< the widest margin or, if no run converged, the least error
  double seconds = 0;
  neuron::EngineStatus engine;
};

/// A run's result depends on the seed and on its index, and not on the number of runs.
/// `create_array`, if given, replaces the engine's.
[[nodiscard]] LearnResult learn(const Task& task, const LearnSettings& settings,
                                const ArrayFactory& create_array = {});

}  // namespace pulsesim::learning
