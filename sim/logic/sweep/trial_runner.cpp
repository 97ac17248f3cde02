#include "sim/logic/sweep/trial_runner.h"

#include <algorithm>

#include "sim/support/error.h"
#include "sim/support/random.h"

namespace pulsesim::sweep {
namespace {

/// Below this, drawing the gaps between flips is faster than drawing a stream for each register.
constexpr double kMaxSparseFlipRate = 1.0 / 256;

/// As many cycles as keep the buffers in the level 1 cache, where that is possible.
std::size_t choose_chunk_length(std::size_t cycle_block_count) {
  constexpr std::size_t kBufferBlockCount = 512;
  return 16 * std::max<std::size_t>(1, kBufferBlockCount / 16 / (cycle_block_count + 1));
}

unsigned get_log2_length(const Stimulus& stimulus, unsigned minimum) {
  return std::clamp<unsigned>(std::bit_width(stimulus.cycle_count - 1), minimum, 32);
}

}  // namespace

TrialRunner::TrialRunner(const Testbench& testbench, const Engine& engine)
    : testbench_(testbench),
      stimulus_(testbench.stimulus),
      engine_(engine),
      max_chunk_length_(choose_chunk_length((testbench.input_slot_count + engine.output_count) *
                                            engine.block_count)),
      simulator_(engine.create_simulator()),
      blocks_(engine.block_count),
      constants_((testbench.constant_slot_count + 1) * engine.block_count),
      inputs_((max_chunk_length_ * testbench.input_slot_count + 1) * engine.block_count),
      outputs_((max_chunk_length_ * engine.output_count + 1) * engine.block_count) {
  if (stimulus_.source == Source::kLfsr) {
    lfsr_width_ = stimulus_.lfsr_width != 0 ? stimulus_.lfsr_width : get_log2_length(stimulus_, 8);
  }
  for (BlockStimulus& block : blocks_) create_generators(block);
}

std::uint64_t TrialRunner::count_words(const Stimulus& stimulus, const Engine& engine) {
  const std::uint64_t lane_count = engine.block_count * kBlockLaneCount;
  return (stimulus.point_count * stimulus.trial_count + lane_count - 1) / lane_count;
}

void TrialRunner::create_generators(BlockStimulus& block) const {
  block.thresholds.resize(testbench_.ports.size());
  std::vector<std::vector<Stream>> groups;          // the streams that share their numbers
  std::map<std::string, std::size_t> first_groups;  // by the first port of a correlated set
  std::vector<std::unique_ptr<Generator>> flip_generators;
  for (std::size_t index = 0; index < testbench_.ports.size(); ++index) {
    const Testbench::Port& port = testbench_.ports[index];
    const auto get_stream = [&](std::size_t bit) {
      return Stream{port.first_slot + bit, &block.thresholds[index]};
    };
    if (port.kind == InputKind::kRandom) {
      block.generators.push_back(make_uniform_generator(set_, port.first_slot, port.width));
    } else if (port.name == kFlipPort && stimulus_.flip_rate < kMaxSparseFlipRate) {
      flip_generators.push_back(
          make_sparse_generator(port.first_slot, port.width, stimulus_.flip_rate));
    } else if (port.name == kFlipPort) {
      for (std::size_t bit = 0; bit < port.width; ++bit) {
        flip_generators.push_back(make_random_encoder(set_, {get_stream(bit)}));
      }
    } else if (port.kind == InputKind::kStream) {
      std::string leader = port.name;
      for (const std::vector<std::string>& names : stimulus_.correlated_ports) {
        if (std::ranges::contains(names, port.name)) leader = names.front();
      }
      const std::size_t first = first_groups.try_emplace(leader, groups.size()).first->second;
      groups.resize(std::max(groups.size(), first + port.width));
      for (std::size_t bit = 0; bit < port.width; ++bit) {
        groups[first + bit].push_back(get_stream(bit));
      }
    }
  }

  const auto directions = compute_sobol_directions(
      stimulus_.source == Source::kSobol ? groups.size() : 0, get_log2_length(stimulus_, 1));
  for (std::size_t index = 0; index < groups.size(); ++index) {
    block.generators.push_back([&] {
      switch (stimulus_.source) {
        case Source::kRandom:
          return make_random_encoder(set_, groups[index]);
        case Source::kLfsr:
          return make_lfsr_encoder(set_, groups[index], lfsr_width_);
        case Source::kSobol:
          return make_sobol_encoder(set_, groups[index], directions[index],
                                    stimulus_.warmup_cycle_count);
      }
      std::unreachable();
    }());
  }
  // They come last, so that a flip rate changes no other generator's seed.
  std::ranges::move(flip_generators, std::back_inserter(block.generators));
}

void TrialRunner::start_block(std::size_t block, std::uint64_t block_index) {
  auto& [segments, thresholds, generators] = blocks_[block];
  const std::uint64_t trial_count = stimulus_.trial_count;
  const std::uint64_t first = block_index * kBlockLaneCount;
  const std::uint64_t last = std::min(first + kBlockLaneCount, stimulus_.point_count * trial_count);
  segments.clear();
  for (std::uint64_t begin = first, point = first / trial_count; begin < last; ++point) {
    const std::uint64_t end = std::min(last, (point + 1) * trial_count);
    segments.push_back({point, Block::select_lanes(begin - first, end - first)});
    begin = end;
  }

  const BlockView constants = make_view(constants_, 0, block);
  for (std::size_t index = 0; index < testbench_.ports.size(); ++index) {
    const Testbench::Port& port = testbench_.ports[index];
    if (port.kind == InputKind::kStream) thresholds[index] = {};
    if (port.name == kFlipPort) {
      thresholds[index].set_density(Block::fill(true), stimulus_.flip_rate);
      continue;
    }
    for (const auto& [point, lanes] : segments) {
      const Level level = stimulus_.get_level(point, port.input);
      if (port.kind == InputKind::kStream) {
        thresholds[index].set_density(lanes, static_cast<double>(level), lfsr_width_);
      }
      for (std::size_t bit = 0; port.kind == InputKind::kValue && bit < port.width; ++bit) {
        Block& constant = constants[0, port.first_slot + bit];
        constant = get_level_bit(level, bit) ? constant | lanes : constant & ~lanes;
      }
    }
  }

  SplitMix seeds(SplitMix(SplitMix(stimulus_.seed)() + block_index)());
  for (const auto& generator : generators) generator->restart(seeds());
}

std::size_t TrialRunner::start_word(std::uint64_t word_index) {
  const std::uint64_t word_lane_count = engine_.block_count * kBlockLaneCount;
  const std::uint64_t lane_count =
      std::min(word_lane_count,
               stimulus_.point_count * stimulus_.trial_count - word_index * word_lane_count);
  used_block_count_ = (lane_count + kBlockLaneCount - 1) / kBlockLaneCount;
  for (std::size_t block = 0; block < used_block_count_; ++block) {
    start_block(block, word_index * engine_.block_count + block);
  }
  simulator_->initialize(lane_count);
  if (testbench_.resets.empty()) return 0;
  simulator_->run({constants_.data(), inputs_.data(), outputs_.data()}, kResetCycleCount, true);
  return kResetCycleCount;
}

std::size_t TrialRunner::run_chunk(std::uint64_t cycle_count) {
  throw_if_interrupted();
  const std::size_t length = std::min<std::uint64_t>(cycle_count, max_chunk_length_);
  for (std::size_t block = 0; block < used_block_count_; ++block) {
    const BlockView inputs = make_view(inputs_, testbench_.input_slot_count, block);
    for (const auto& generator : blocks_[block].generators) generator->generate(inputs, length);
  }
  simulator_->run({constants_.data(), inputs_.data(), outputs_.data()}, length, false);
  return length;
}

void TrialRunner::warm_up() {
  for (std::uint64_t remaining = stimulus_.warmup_cycle_count; remaining > 0;) {
    remaining -= run_chunk(remaining);
  }
}

}  // namespace pulsesim::sweep
