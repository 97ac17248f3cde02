// Measures the outputs of a design at each point of a stimulus, over independent trials.
//
//   const Stimulus stimulus{.inputs = {{"x"}}, .point_count = 2, .levels = {0.4, 0.6}};
//   const SweepResult result = run_sweep(design, stimulus, {});
//   const double density = result.get_estimate(1, 0).mean;
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/logic/netlist/design.h"
#include "sim/logic/sweep/stimulus.h"

namespace pulsesim::sweep {

enum class EngineKind { kLanes, kVerilator };

/// The limit on points times outputs.
inline constexpr std::size_t kMaxResultCount = 20'000'000;

struct SweepSettings {
  EngineKind engine = EngineKind::kLanes;
  logic::RtlLibrary library{};  ///< for kVerilator
  /// By output: its ideal mean at each point. A point where that is not finite has no error.
  std::map<std::string, std::vector<double>> expected_means{};
  /// Pairs of 1-bit outputs whose stochastic cross-correlation (SCC) is measured.
  std::vector<std::pair<std::string, std::string>> scc_pairs{};
};

/// One output at one point. A signed port is read in two's complement.
struct Estimate {
  std::string sum;  ///< over all counted cycles and trials, in decimal digits
  double mean = 0;
  std::optional<double> std_error;  ///< of `mean`, from the spread of two or more trials
  double trial_deviation = 0;       ///< the RMS difference between a trial's mean and `mean`
};

/// The difference between one trial's mean and the expected mean, over all points and trials.
struct LengthError {
  std::uint64_t cycle_count = 0;
  double rms_error = 0;
};

struct OutputError {
  double bias = 0;                   ///< the mean of (mean - expected) over the points
  double worst_bias = 0;             ///< its largest magnitude at a point
  std::vector<LengthError> lengths;  ///< at powers of two, then at Stimulus::cycle_count
};

struct SweepResult {
  std::vector<std::string> outputs;  ///< in the order of declaration
  std::vector<Estimate> estimates;   ///< [point * outputs.size() + output]
  std::vector<double> sccs;          ///< [point * scc_pairs.size() + pair]
  std::map<std::string, OutputError> errors;
  double seconds = 0;

  [[nodiscard]] const Estimate& get_estimate(std::size_t point, std::size_t output) const {
    return estimates[point * outputs.size() + output];
  }
};

/// The result is the same on every engine, instruction set and thread count. Throws InputError if
/// the stimulus or the settings do not match the design.
[[nodiscard]] SweepResult run_sweep(const logic::Design& design, const Stimulus& stimulus,
                                    const SweepSettings& settings);

/// By net, the mean over all points, trials and counted cycles. Glitches are not simulated.
struct SwitchingActivity {
  std::vector<double> toggles_per_cycle;  ///< 2 for the clock
  std::vector<double> high_fractions;
};

[[nodiscard]] SwitchingActivity count_toggles(const logic::Design& design,
                                              const Stimulus& stimulus);

}  // namespace pulsesim::sweep
