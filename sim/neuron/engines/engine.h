// The registry of simulation engines. All engines give the same pulse counts.
//
//   Engine engine("lanes");
//   const Counts counts = engine.count_pulses(job, progress);
//   const EngineStatus status = engine.get_status();  // "verilator", if it had to fall back
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/neuron/board/chip_array.h"
#include "sim/neuron/board/job.h"
#include "sim/support/progress.h"

namespace pulsesim::neuron {

constexpr const char* kDefaultEngine = "lanes";

/// The names of all engines, the default first.
[[nodiscard]] std::vector<std::string> engine_names();

/// The names of the engines that implement Engine::create_array().
[[nodiscard]] std::vector<std::string> get_array_engine_names();

struct EngineStatus {
  std::string name;               ///< the engine that really ran
  std::string fallback_reason{};  ///< why the requested engine did not; empty if it did
};

struct EngineDescriptor;

/// One use of an engine. If `lanes` cannot run the RTL, that call and all later ones go to
/// `verilator`. Any thread may call any method.
class Engine {
 public:
  /// Throws InputError for an unknown name.
  explicit Engine(std::string_view name);

  /// Advances `progress` by one for each pattern of each chip.
  [[nodiscard]] Counts count_pulses(const Job& job, Progress& progress);

  /// The job's counts with each of `seeds` in place of its own.
  [[nodiscard]] std::vector<Counts> count_replicas(const Job& job, std::span<const Seeds> seeds,
                                                   Progress& progress);

  /// Loads and resets a chip for each instance, with the PRBS state of the same index.
  [[nodiscard]] std::unique_ptr<ChipArray> create_array(
      const std::vector<ChipInstance>& instances, const std::vector<std::uint32_t>& prbs_states);

  [[nodiscard]] EngineStatus get_status() const;

 private:
  template <class Call>
  auto call_with_fallback(const Call& call);

  mutable std::mutex mutex_;
  const EngineDescriptor* descriptor_;
  std::string fallback_reason_;
};

}  // namespace pulsesim::neuron
