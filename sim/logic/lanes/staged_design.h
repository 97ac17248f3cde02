// The output of the staging compiler: one unrolled period of a design, as operation lists. Each
// gate is in the earliest stage that knows its inputs.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/logic/lanes/program.h"
#include "sim/logic/lanes/words.h"

namespace pulsesim::lanes {

/// The buffers that the stages read and write.
enum StageBuffer : BufferId {
  kPort,         ///< the pins that load the configuration registers, in DesignConstraints' order
  kConfig,       ///< those registers on even clocks, then on odd clocks, then the settings pins
  kConstants,    ///< the exports of `prepare`
  kSharedState,  ///< begins with the LFSR
  kSharedExports,
  kInstanceState,
  kInstanceExports,
  kPatternState,  ///< ends with the pulse counter, least significant bit first, if there is one
  kOutputs,       ///< the output pin at each sample point
  kMasks,         ///< for each counted pulse of the period, the lanes that count it
  kLevels,        ///< the level pins
  kSources,       ///< kSources + n has stream pin n at each sample point
  kStageBufferCount = kSources + 16,
};

using StageBuffers = std::array<void*, kStageBufferCount>;

constexpr unsigned kPulseCounterBits = 12;

struct Stage {
  Program program;
  std::uint32_t export_count = 0;  ///< the words that it passes to later stages
  std::string reset_state;         ///< '0' or '1' for each word of its state

  std::size_t get_state_size() const { return reset_state.size(); }
};

/// `copy_count` copies of the stage's state, just after reset.
[[nodiscard]] Words make_reset_state(const Stage& stage, std::size_t lane_count,
                                     std::size_t copy_count);

/// The pattern stage's cofactor for one of its inputs, the guard, being 0.
struct FastPath {
  std::uint32_t guard = 0;  ///< a word of kInstanceExports
  Program program;
};

/// A deterministic automaton that reads the guard of each period, backwards in time from state 0.
/// A design without a guard reads 0.
struct GuardAutomaton {
  static constexpr std::uint32_t kAccept = ~std::uint32_t{0};

  std::vector<std::array<std::uint32_t, 2>> transitions;  ///< by state and guard
};

struct StagedDesign {
  Stage load;      ///< one clock of the configuration registers alone
  Stage prepare;   ///< once for each instance
  Stage shared;    ///< each period, for all instances that have the same seed
  Stage instance;  ///< each period and instance, for all patterns
  Stage pattern;   ///< each period, instance and word of patterns
  std::optional<FastPath> fast_path;

  std::uint32_t period_clocks = 0;
  std::uint32_t port_pin_count = 0;
  std::uint32_t settings_pin_count = 0;
  /// The clocks of a period on which streams are read and the output is written.
  std::vector<std::uint32_t> sample_points;
  /// For each counted pulse of a period, the word of kOutputs that equals it.
  std::vector<std::uint32_t> counted_outputs;
  /// The columns of the LFSR's GF(2) transition matrix for one clock.
  std::vector<std::uint32_t> lfsr_matrix;

  /// Accepts at a period whose initial pattern state cannot affect the state where reading began.
  GuardAutomaton state_horizon;
  /// Accepts at the last period whose streams can affect the outputs up to where reading began.
  GuardAutomaton input_horizon;
};

}  // namespace pulsesim::lanes
