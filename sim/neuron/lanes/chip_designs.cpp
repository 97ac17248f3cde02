#include "sim/neuron/lanes/chip_designs.h"

#include <map>
#include <mutex>
#include <utility>

#include "sim/logic/lanes/design_archive.h"
#include "sim/neuron/chip/chip_descriptor.h"

namespace pulsesim {
std::map<std::string, std::string_view> get_design_archives();  // see CMakeLists.txt
}

namespace pulsesim::neuron {
namespace {

struct DesignCache {
  using CodeKey =
      std::tuple<const lanes::Program*, lanes::InstructionSet, std::vector<lanes::BufferLayout>>;

  std::mutex mutex;
  std::map<std::string, lanes::DesignArchive> archives;
  std::map<CodeKey, lanes::Executable> executables;
  std::map<ChipKind, std::string> test_rejections;
};

DesignCache& get_design_cache() {
  static DesignCache cache;
  return cache;
}

const std::vector<lanes::StagedDesign>& get_designs(ChipKind chip, lanes::InstructionSet set) {
  const std::string name = std::string(get_descriptor(chip).name) +
                           (set == lanes::InstructionSet::kAvx512 ? "_ternary" : "_binary");
  DesignCache& cache = get_design_cache();
  const std::scoped_lock lock(cache.mutex);
  if (!cache.archives.contains(name)) {
    cache.archives[name] = lanes::deserialize_archive(get_design_archives().at(name));
  }
  const lanes::DesignArchive& archive = cache.archives[name];
  const std::string rejection = archive.rejection + cache.test_rejections[chip];
  if (!rejection.empty()) throw lanes::UnsupportedDesignError(rejection);
  return archive.designs;
}

}  // namespace

const lanes::StagedDesign& get_chip_design(ChipKind chip, lanes::InstructionSet set) {
  return get_designs(chip, set).front();
}

const lanes::StagedDesign& get_encoder_design(ChipKind chip, EncoderKind encoder,
                                              lanes::InstructionSet set) {
  return get_designs(chip, set).at(1 + std::to_underlying(encoder));
}

const lanes::Executable& get_executable(const lanes::Program& program, lanes::InstructionSet set,
                                        std::span<const lanes::BufferLayout> layouts) {
  DesignCache& cache = get_design_cache();
  const std::scoped_lock lock(cache.mutex);
  const DesignCache::CodeKey key{&program, set, {layouts.begin(), layouts.end()}};
  return cache.executables.try_emplace(key, program, set, layouts).first->second;
}

void set_chip_rejection(ChipKind chip, const std::string& reason) {
  DesignCache& cache = get_design_cache();
  const std::scoped_lock lock(cache.mutex);
  cache.test_rejections[chip] = reason;
}

}  // namespace pulsesim::neuron
