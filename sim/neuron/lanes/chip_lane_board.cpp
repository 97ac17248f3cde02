#include "sim/neuron/lanes/chip_lane_board.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <optional>
#include <ranges>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace pulsesim::neuron {
namespace {

static_assert(std::endian::native == std::endian::little, "lanes are addressed by byte");

/// Maps bit i of the index to bit 0 of byte i.
constexpr auto kBitsToBytes = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t bits = 0; bits < table.size(); ++bits) {
    for (int i = 0; i < 8; ++i) table[bits] |= (bits >> i & 1) << 8 * i;
  }
  return table;
}();

/// The pulses of one In pin of as many chips, a byte for each.
constexpr std::size_t kGatherLanes = 16;
using PulseBytes = std::array<std::uint8_t, kGatherLanes>;

/// Bit `point` of each byte.
std::uint16_t extract_bit_plane(const PulseBytes& bytes, unsigned point) {
#ifdef __SSE2__
  return _mm_movemask_epi8(
      _mm_slli_epi64(std::bit_cast<__m128i>(bytes), static_cast<int>(7 - point)));
#else
  std::uint16_t plane = 0;
  for (std::size_t lane = 0; lane < kGatherLanes; ++lane)
    plane |= (bytes[lane] >> point & 1) << lane;
  return plane;
#endif
}

/// The value of each lane: `get(device)`, repeated for each slice. Padding repeats device 0.
template <class Devices, class Get>
auto map_to_lanes(const Devices& devices, std::size_t width, std::size_t slice_count,
                  const Get& get) {
  std::vector<decltype(get(devices[0]))> values;
  values.reserve(width * slice_count);
  for (std::size_t lane = 0; lane < width * slice_count; ++lane) {
    values.push_back(get(devices[lane % width < devices.size() ? lane % width : 0]));
  }
  return values;
}

}  // namespace

struct ChipLaneBoard::EncoderGroup {
  std::size_t first_pulse;
  std::size_t width;
  lanes::Words levels;
  std::optional<OpenLoopStream> stream{};
};

/// At most one word of chips of one kind.
struct ChipLaneBoard::ChipGroup {
  struct Stage {
    const lanes::Executable* outputs = nullptr;
    const lanes::Executable* update = nullptr;
  };

  /// Copies pulses_[from] to byte `to` of `pin_pulses`.
  struct Wire {
    std::uint32_t from;
    std::uint32_t to;
  };

  const ChipLaneCode& code;
  std::vector<Device> devices;
  std::size_t first_pulse;
  std::size_t width;
  lanes::Words constants, state, outputs;
  std::optional<OpenLoopStream> stream{};
  std::vector<Wire> wires{};
  std::vector<PulseBytes> pin_pulses{};
  std::vector<std::uint32_t> source_offsets{};  // of each of those in `sources_`, in bytes
  lanes::StageBuffers buffers{};
  Stage full{}, fast{};
  const Stage* stage = nullptr;  // of the current period
};

ChipLaneBoard::ChipLaneBoard(const Job& job, const BoardTopology& topology,
                             std::span<const BoardCopy> copies, lanes::InstructionSet set)
    : job_(job),
      copies_(copies),
      set_(set),
      design_(get_chip_design(job.board.chip, set)),
      source_count_(job.board.inputs + job.board.instances.size()),
      masks_(get_lane_count(set), design_.counted_outputs.size()),
      sources_(get_lane_count(set), kFanIn * design_.sample_points.size()),
      pulse_indices_(copies.size() * source_count_) {
  std::vector<Device> encoders;
  std::map<ChipKind, std::vector<Device>> chips;
  for (std::size_t copy = 0; copy < copies.size(); ++copy) {
    for (std::size_t source = 0; source < source_count_; ++source) {
      (source < job.board.inputs ? encoders
                                 : chips[job.board.instances[source - job.board.inputs].chip])
          .push_back({copy, source});
    }
  }
  const auto add_groups = [&](std::span<const Device> devices, auto add_group) {
    for (const std::span<const Device> word : devices | std::views::chunk(get_lane_count(set))) {
      (this->*add_group)(word, choose_slice_layout(word.size(), get_lane_count(set),
                                                   topology.cycle_clocks / design_.period_clocks,
                                                   job.clocks() / design_.period_clocks));
    }
  };
  add_groups(encoders, &ChipLaneBoard::add_encoder_group);
  for (const auto& [kind, devices] : chips) add_groups(devices, &ChipLaneBoard::add_chip_group);
  for (const auto& group : chip_groups_) connect_group(*group);
}

ChipLaneBoard::~ChipLaneBoard() = default;

std::size_t ChipLaneBoard::allocate_pulses(std::span<const Device> devices, std::size_t width) {
  const std::size_t first_pulse = pulses_.size();
  for (std::size_t lane = 0; lane < devices.size(); ++lane) {
    pulse_indices_[devices[lane].copy * source_count_ + devices[lane].source] = first_pulse + lane;
  }
  pulses_.resize(first_pulse + width);
  return first_pulse;
}

void ChipLaneBoard::add_encoder_group(std::span<const Device> devices, const SliceLayout& layout) {
  const auto get_level = [&](const Device& device) -> lanes::Limb {
    return job_.patterns.level(copies_[device.copy].pattern, device.source);
  };
  const auto get_seed = [&](const Device& device) -> lanes::Limb {
    return copies_[device.copy].seeds->encoders[device.source];
  };
  EncoderGroup& group = *encoder_groups_.emplace_back(
      std::make_unique<EncoderGroup>(allocate_pulses(devices, layout.width), layout.width,
                                     lanes::Words(get_lane_count(set_), kLevelBits)));
  group.levels.write_numbers(0, kLevelBits,
                             map_to_lanes(devices, layout.width, layout.slice_count, get_level));
  group.stream.emplace(
      get_chip_lane_code(get_encoder_design(job_.board.chip, job_.board.encoder, set_)), set_,
      layout, map_to_lanes(devices, layout.width, 1, get_seed), group.levels);
}

void ChipLaneBoard::add_chip_group(std::span<const Device> devices, const SliceLayout& layout) {
  const auto get_instance = [&](const Device& device) {
    return &job_.board.instances[device.source - job_.board.inputs];
  };
  const auto get_seed = [&](const Device& device) -> lanes::Limb {
    return copies_[device.copy].seeds->chips;
  };
  const lanes::StagedDesign& design = get_chip_design(get_instance(devices[0])->chip, set_);
  const ChipLaneCode& code = get_chip_lane_code(design);
  const ConfigLoader loader(map_to_lanes(devices, layout.width, layout.slice_count, get_instance),
                            set_);
  ChipGroup& group = *chip_groups_.emplace_back(std::make_unique<ChipGroup>(
      code, std::vector(devices.begin(), devices.end()), allocate_pulses(devices, layout.width),
      layout.width, loader.get_constants(),
      lanes::Words(get_lane_count(set_), design.pattern.get_state_size()),
      lanes::Words(get_lane_count(set_), design.sample_points.size())));
  reset_stage_state(design.pattern, group.state);
  group.stream.emplace(code, set_, layout, map_to_lanes(devices, layout.width, 1, get_seed),
                       group.constants);
  group.full = {&get_executable(code.full.outputs, set_), &get_executable(code.full.update, set_)};
  group.fast = group.full;
  if (design.fast_path)
    group.fast = {&get_executable(code.fast.outputs, set_),
                  &get_executable(code.fast.update, set_)};
  group.buffers[lanes::kConstants] = group.constants[0];
  group.buffers[lanes::kPatternState] = group.state[0];
  group.buffers[lanes::kOutputs] = group.outputs[0];
  group.buffers[lanes::kMasks] = masks_[0];
  for (std::size_t pin = 0; pin < kFanIn; ++pin)
    group.buffers[lanes::kSources + pin] = sources_[pin * design.sample_points.size()];
}

void ChipLaneBoard::connect_group(ChipGroup& group) const {
  const std::size_t pin_bytes = design_.sample_points.size() * get_lane_count(set_) / 8;
  for (std::size_t pin = 0; pin < kFanIn; ++pin) {
    for (std::size_t first = 0; first < group.devices.size(); first += kGatherLanes) {
      const std::size_t wire_count = group.wires.size();
      for (std::size_t lane = first; lane < std::min(first + kGatherLanes, group.devices.size());
           ++lane) {
        const Device& device = group.devices[lane];
        const std::vector<std::size_t>& sources =
            job_.board.instances[device.source - job_.board.inputs].sources;
        if (pin >= sources.size()) continue;
        group.wires.emplace_back(pulse_indices_[device.copy * source_count_ + sources[pin]],
                                 group.pin_pulses.size() * kGatherLanes + lane - first);
      }
      if (group.wires.size() == wire_count) continue;
      group.pin_pulses.emplace_back();
      group.source_offsets.push_back(pin * pin_bytes + first / 8);
    }
  }
}

void ChipLaneBoard::scatter_outputs(const std::uint8_t* outputs, std::size_t first_pulse,
                                    std::size_t width) {
  const std::size_t word_bytes = get_lane_count(set_) / 8;
  const std::size_t point_count = design_.sample_points.size();
  std::uint8_t* const pulses = &pulses_[first_pulse];
  for (std::size_t byte = 0; byte < width / 8; ++byte) {
    std::uint64_t eight_pulses = 0;
    for (std::size_t point = 0; point < point_count; ++point)
      eight_pulses |= kBitsToBytes[outputs[point * word_bytes + byte]] << point;
    std::memcpy(pulses + 8 * byte, &eight_pulses, 8);
  }
}

void ChipLaneBoard::gather_sources(ChipGroup& group) const {
  const std::size_t word_bytes = get_lane_count(set_) / 8;
  const std::size_t point_count = design_.sample_points.size();
  const std::uint8_t* const pulses = pulses_.data();
  auto* const sources = static_cast<std::uint8_t*>(group.buffers[lanes::kSources]);
  if (chip_groups_.size() > 1) std::memset(sources, 0, sources_.size() * word_bytes);
  auto* const pin_bytes = reinterpret_cast<std::uint8_t*>(group.pin_pulses.data());
#pragma GCC unroll 8
  for (const ChipGroup::Wire wire : group.wires) pin_bytes[wire.to] = pulses[wire.from];
  const std::uint32_t* offset = group.source_offsets.data();
  for (const PulseBytes bytes : group.pin_pulses) {
    std::uint8_t* const target = sources + *offset++;
#pragma GCC unroll 8
    for (unsigned point = 0; point < 8; ++point) {
      if (point == point_count) break;
      const std::uint16_t plane = extract_bit_plane(bytes, point);
      std::memcpy(target + point * word_bytes, &plane, sizeof plane);
    }
  }
}

void ChipLaneBoard::run_periods(std::uint64_t period_count, unsigned sample_mask) {
  const std::size_t word_bytes = get_lane_count(set_) / 8;
  for (std::size_t sample = 0; sample < masks_.size(); ++sample)
    masks_.fill(sample, (sample_mask >> sample & 1) != 0);
  for (std::uint64_t period = 0; period < period_count; ++period) {
    for (const auto& group : encoder_groups_)
      scatter_outputs(group->stream->get_next_period(), group->first_pulse, group->width);
    for (const auto& group : chip_groups_) {
      std::uint8_t* const stream = group->stream->get_next_period();
      const std::span guard(stream + group->code.guard_word * word_bytes, group->width / 8);
      group->stage = std::ranges::max(guard) == 0 ? &group->fast : &group->full;
      group->buffers[kStreamBuffer] = stream;
      group->stage->outputs->run(group->buffers);
      scatter_outputs(reinterpret_cast<const std::uint8_t*>(group->outputs[0]), group->first_pulse,
                      group->width);
    }
    for (const auto& group : chip_groups_) {
      gather_sources(*group);
      group->stage->update->run(group->buffers);
    }
  }
}

void ChipLaneBoard::collect_counts(std::size_t batch) {
  for (const auto& group : chip_groups_) {
    const std::size_t word = group->state.size() - lanes::kPulseCounterBits;
    const auto ones = group->state.read_numbers(word, lanes::kPulseCounterBits);
    group->state.fill(word, false, lanes::kPulseCounterBits);
    for (std::size_t lane = 0; lane < group->devices.size(); ++lane) {
      const BoardCopy& copy = copies_[group->devices[lane].copy];
      (*copy.counts)[job_.get_counter_index(
          copy.pattern, group->devices[lane].source - job_.board.inputs, batch)] += ones[lane];
    }
  }
}

void ChipLaneBoard::collect_sample(std::size_t sample, std::size_t batch) {
  for (const auto& group : chip_groups_) {
    for (std::size_t lane = 0; lane < group->devices.size(); ++lane) {
      const BoardCopy& copy = copies_[group->devices[lane].copy];
      (*copy.counts)[job_.get_counter_index(
          copy.pattern, group->devices[lane].source - job_.board.inputs, batch)] =
          group->outputs.get_bit(design_.counted_outputs[sample], lane) ? 1 : 0;
    }
  }
}

}  // namespace pulsesim::neuron
