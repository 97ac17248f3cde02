#include "sim/neuron/engines/engine.h"

#include <fmt/format.h>

#include <array>

#include "sim/logic/lanes/unsupported_design_error.h"
#include "sim/neuron/chips/model_factory.h"
#include "sim/neuron/chips/verilated_factory.h"
#include "sim/neuron/engines/clocked_array.h"
#include "sim/neuron/engines/clocked_engine.h"
#include "sim/neuron/engines/lane_dispatch.h"
#include "sim/neuron/engines/observed_counts.h"
#include "sim/neuron/engines/systemc_engine.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {

struct EngineDescriptor {
  const char* name;
  Counts (*count_pulses)(const Job& job, Progress& progress);

  /// Null if the engine cannot learn.
  std::unique_ptr<ChipArray> (*create_array)(const std::vector<ChipInstance>& instances,
                                             const std::vector<std::uint32_t>& prbs_states) =
      nullptr;

  /// Null if the engine has no faster way than count_pulses for each seed.
  std::vector<Counts> (*count_replicas)(const Job& job, std::span<const Seeds> seeds,
                                        Progress& progress) = nullptr;
};

namespace {

constexpr const char* kFallbackEngine = "verilator";

template <auto make_factory>
Counts count_with_factory(const Job& job, Progress& progress) {
  return count_clocked(job, progress, make_factory);
}

template <auto make_factory>
constexpr EngineDescriptor describe_clocked_engine(const char* name) {
  return {name, count_observed<count_with_factory<make_factory>>,
          [](const std::vector<ChipInstance>& instances,
             const std::vector<std::uint32_t>& prbs_states) {
            return make_clocked_array(make_factory(), instances, prbs_states);
          }};
}

constexpr std::array kEngines{
    EngineDescriptor{kDefaultEngine, count_with_lanes, create_array_with_lanes,
                     count_replicas_with_lanes},
    describe_clocked_engine<make_verilated_factory>(kFallbackEngine),
    EngineDescriptor{"systemc", count_observed<count_with_systemc>},
    describe_clocked_engine<make_model_factory>("model"),
};

const EngineDescriptor* get_engine_descriptor(std::string_view name) {
  for (const EngineDescriptor& engine : kEngines) {
    if (name == engine.name) return &engine;
  }
  throw InputError(fmt::format("unknown engine {}; expected one of {}", quote_string(name),
                               fmt::join(engine_names(), ", ")));
}

}  // namespace

std::vector<std::string> engine_names() {
  std::vector<std::string> names;
  names.reserve(kEngines.size());
  for (const EngineDescriptor& engine : kEngines) names.emplace_back(engine.name);
  return names;
}

std::vector<std::string> get_array_engine_names() {
  std::vector<std::string> names;
  for (const EngineDescriptor& engine : kEngines) {
    if (engine.create_array != nullptr) names.emplace_back(engine.name);
  }
  return names;
}

Engine::Engine(std::string_view name) : descriptor_(get_engine_descriptor(name)) {}

template <class Call>
auto Engine::call_with_fallback(const Call& call) {
  const auto get_current = [this] {
    const std::scoped_lock lock(mutex_);
    return descriptor_;
  };
  try {
    return call(*get_current());
  } catch (const lanes::UnsupportedDesignError& reason) {
    const std::scoped_lock lock(mutex_);
    descriptor_ = get_engine_descriptor(kFallbackEngine);
    fallback_reason_ = reason.what();
  }
  return call(*get_current());
}

Counts Engine::count_pulses(const Job& job, Progress& progress) {
  return call_with_fallback(
      [&](const EngineDescriptor& engine) { return engine.count_pulses(job, progress); });
}

std::vector<Counts> Engine::count_replicas(const Job& job, std::span<const Seeds> seeds,
                                           Progress& progress) {
  return call_with_fallback([&](const EngineDescriptor& engine) {
    if (engine.count_replicas != nullptr) return engine.count_replicas(job, seeds, progress);
    return count_each_seed(job, seeds, progress, engine.count_pulses);
  });
}

std::unique_ptr<ChipArray> Engine::create_array(const std::vector<ChipInstance>& instances,
                                                const std::vector<std::uint32_t>& prbs_states) {
  return call_with_fallback([&](const EngineDescriptor& engine) {
    if (engine.create_array == nullptr) {
      throw InputError(fmt::format("engine {} cannot learn", quote_string(engine.name)));
    }
    return engine.create_array(instances, prbs_states);
  });
}

EngineStatus Engine::get_status() const {
  const std::scoped_lock lock(mutex_);
  return {descriptor_->name, fallback_reason_};
}

}  // namespace pulsesim::neuron
