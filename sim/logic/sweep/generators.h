// Bit-sliced generators of input bits. Each has its own random state, so its bits do not depend on
// how a run is divided into calls.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "sim/logic/sweep/lane_block.h"
#include "sim/logic/sweep/stimulus.h"

namespace pulsesim::sweep {

/// The density of a stream in each lane, as a binary fraction.
struct Threshold {
  static constexpr unsigned kPlaneCount = 32;

  std::array<Block, kPlaneCount> planes{};  ///< most significant first
  Block is_one;                             ///< the lanes whose density is 1
  unsigned used_plane_count = 0;            ///< the planes after these are 0

  /// Sets `lanes`, which must be 0. For an LFSR of `lfsr_width` bits the denominator is its period.
  void set_density(const Block& lanes, double density, unsigned lfsr_width = 0);
};

/// One stream: where its pulses go, and a threshold that outlives the generator.
struct Stream {
  std::size_t slot = 0;
  const Threshold* threshold = nullptr;
};

class Generator {
 public:
  virtual ~Generator() = default;

  /// Starts a new block of trials. The thresholds must be set.
  virtual void restart(std::uint64_t seed) = 0;

  /// Writes this generator's slots for the next `cycle_count` cycles.
  virtual void generate(const BlockView& inputs, std::size_t cycle_count) = 0;
};

/// Uniform bits in `slot_count` slots from `first_slot` on.
std::unique_ptr<Generator> make_uniform_generator(lanes::InstructionSet set, std::size_t first_slot,
                                                  std::size_t slot_count);

/// Independent bits with a small `probability` of 1. The cost is that of the ones.
std::unique_ptr<Generator> make_sparse_generator(std::size_t first_slot, std::size_t slot_count,
                                                 double probability);

/// Streams that compare their thresholds with one sequence of uniform random numbers.
std::unique_ptr<Generator> make_random_encoder(lanes::InstructionSet set,
                                               std::vector<Stream> streams);

/// The same with the states of a maximal-length LFSR, which starts at a random state in each lane.
std::unique_ptr<Generator> make_lfsr_encoder(lanes::InstructionSet set, std::vector<Stream> streams,
                                             unsigned width);

/// The same with one dimension of the Sobol sequence, under a random digital shift in each lane.
/// It repeats after 2^directions.size() points, and reaches point 0 after `lead_in_count` cycles.
std::unique_ptr<Generator> make_sobol_encoder(lanes::InstructionSet set,
                                              std::vector<Stream> streams,
                                              std::vector<std::uint32_t> directions,
                                              std::uint64_t lead_in_count);

/// By dimension, the first `direction_count` direction numbers of Joe and Kuo. Throws InputError
/// for more dimensions than their table has.
std::vector<std::vector<std::uint32_t>> compute_sobol_directions(std::size_t dimension_count,
                                                                 unsigned direction_count);

}  // namespace pulsesim::sweep
