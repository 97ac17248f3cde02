#include "sim/neuron/board/job.h"

#include "sim/support/random.h"

namespace pulsesim::neuron {

Seeds derive_seeds(std::uint64_t seed, std::size_t input_count) {
  // Every state but zero occurs in a maximal-length sequence.
  constexpr std::uint32_t kEncoderStates = (1U << 31) - 1;
  SplitMix random(seed);
  Seeds seeds;
  seeds.chips = seed == 0 ? kChipPrbsPeriod : 1 + random.next_below(kChipPrbsPeriod);
  for (std::size_t i = 0; i < input_count; ++i)
    seeds.encoders.push_back(1 + random.next_below(kEncoderStates));
  return seeds;
}

Seeds derive_seeds(std::uint64_t seed, const Board& board) {
  Seeds seeds = derive_seeds(seed, board.inputs);
  if (board.encoder == EncoderKind::kShared) seeds.encoders.assign(board.inputs, seeds.chips);
  return seeds;
}

Patterns slice_patterns(const Patterns& patterns, std::size_t first, std::size_t count) {
  const auto begin = patterns.levels.begin() + first * patterns.inputs;
  return {count, patterns.inputs, {begin, begin + count * patterns.inputs}};
}

Job make_job(Board board, Patterns patterns, std::uint64_t samples, std::uint64_t seed) {
  Seeds seeds = derive_seeds(seed, board);
  const std::uint64_t warmup = analyze_topology(board).settling_samples;
  return {std::move(board), std::move(patterns), std::move(seeds), warmup, samples};
}

}  // namespace pulsesim::neuron
