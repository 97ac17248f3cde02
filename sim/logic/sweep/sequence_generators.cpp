// The encoders whose numbers are a deterministic sequence, with a random start in each lane.
#include <boost/random/sobol.hpp>

#include "sim/logic/sweep/block_random.h"
#include "sim/logic/sweep/generators.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::sweep {
namespace {

class LfsrEncoder final : public Generator {
 public:
  LfsrEncoder(lanes::InstructionSet set, std::vector<Stream> streams, unsigned width)
      : set_(set), streams_(std::move(streams)), width_(width) {}

  void restart(std::uint64_t seed) override {
    BlockRandom random(seed);
    history_.assign(width_, {});
    for (Block is_zero = Block::fill(true); !is_zero.is_zero();) {
      Block is_nonzero;
      for (Block& stage : history_) {
        stage |= is_zero & random();
        is_nonzero |= stage;
      }
      is_zero = ~is_nonzero;
    }
  }

  void generate(const BlockView& inputs, std::size_t cycle_count) override {
    history_.resize(width_ + cycle_count);
    call_vectorized(set_, [&] {
      const std::size_t width = width_;
      const std::array<std::uint8_t, 3> taps = kTaps[width - kMinLfsrWidth];
      // The oldest stage is the most significant, and each cycle appends the least significant.
      for (Block* next = &history_[width]; next != history_.data() + history_.size(); ++next) {
        Block feedback = *(next - width) ^ *(next - taps[0]);
        if (taps[1] != 0) feedback ^= *(next - taps[1]) ^ *(next - taps[2]);
        *next = feedback;
      }
      for (const auto [slot, threshold] : streams_) {
        for (std::size_t cycle = 0; cycle < cycle_count; ++cycle) {
          const Block* const stages = &history_[cycle];
          Block is_at_most = Block::fill(true);
          for (std::size_t plane = width; plane-- > 0;) {
            is_at_most = compare_plane(stages[plane], threshold->planes[plane], is_at_most);
          }
          inputs[cycle, slot] = is_at_most;
        }
      }
    });
    history_.erase(history_.begin(), history_.end() - width_);
  }

 private:
  /// By width from 3: the other exponents of a primitive polynomial x^width + ... + 1.
  static constexpr std::array<std::array<std::uint8_t, 3>, 30> kTaps{
      {{2},       {3},       {3},       {5},       {6},  {6, 5, 4},    {5},  {7},
       {9},       {6, 4, 1}, {4, 3, 1}, {5, 3, 1}, {14}, {15, 13, 4},  {14}, {11},
       {6, 2, 1}, {17},      {19},      {21},      {18}, {23, 22, 17}, {22}, {6, 2, 1},
       {5, 2, 1}, {25},      {27},      {6, 4, 1}, {28}, {22, 2, 1}}};

  lanes::InstructionSet set_;
  std::vector<Stream> streams_;
  unsigned width_;
  std::vector<Block> history_;
};

/// The first 2^m points differ only in their top m bits, so the rest is compared once.
class SobolEncoder final : public Generator {
 public:
  SobolEncoder(lanes::InstructionSet set, std::vector<Stream> streams,
               std::vector<std::uint32_t> directions, std::uint64_t lead_in_count)
      : set_(set),
        streams_(std::move(streams)),
        directions_(std::move(directions)),
        first_index_(-lead_in_count),
        tails_(streams_.size()) {}

  void restart(std::uint64_t seed) override {
    BlockRandom random(seed);
    for (auto& plane : planes_) {
      plane[0] = random();
      plane[1] = ~plane[0];
    }
    for (std::size_t index = 0; index < streams_.size(); ++index) {
      const Threshold& threshold = *streams_[index].threshold;
      tails_[index] = {};
      for (std::size_t plane = planes_.size(); plane-- > directions_.size();) {
        tails_[index] = compare_plane(planes_[plane][0], threshold.planes[plane], tails_[index]);
      }
    }
    index_ = first_index_ % (std::uint64_t{1} << directions_.size());
    point_ = 0;
    for (std::size_t bit = 0; bit < directions_.size(); ++bit) {
      if (((index_ ^ index_ >> 1) >> bit & 1) != 0) point_ ^= directions_[bit];
    }
  }

  void generate(const BlockView& inputs, std::size_t cycle_count) override {
    call_vectorized(set_, [&] {
      const unsigned plane_count = directions_.size();
      for (std::size_t cycle = 0; cycle < cycle_count; ++cycle) {
        for (std::size_t index = 0; index < streams_.size(); ++index) {
          const Threshold& threshold = *streams_[index].threshold;
          Block is_less = tails_[index];
          std::uint32_t bits = point_ >> (32 - plane_count);
          for (unsigned plane = plane_count; plane-- > 0; bits >>= 1) {
            is_less = compare_plane(planes_[plane][bits & 1], threshold.planes[plane], is_less);
          }
          inputs[cycle, streams_[index].slot] = is_less | threshold.is_one;
        }
        point_ ^= directions_[std::min<unsigned>(std::countr_zero(++index_), plane_count - 1)];
      }
    });
  }

 private:
  lanes::InstructionSet set_;
  std::vector<Stream> streams_;
  std::vector<std::uint32_t> directions_;
  std::uint64_t first_index_;
  std::vector<Block> tails_;
  /// By plane, and by that bit of the point: the bit of the shifted point in each lane.
  std::array<std::array<Block, 2>, Threshold::kPlaneCount> planes_;
  std::uint64_t index_ = 0;
  std::uint32_t point_ = 0;  ///< in Gray-code order
};

}  // namespace

std::unique_ptr<Generator> make_lfsr_encoder(lanes::InstructionSet set, std::vector<Stream> streams,
                                             unsigned width) {
  return std::make_unique<LfsrEncoder>(set, std::move(streams), width);
}

std::unique_ptr<Generator> make_sobol_encoder(lanes::InstructionSet set,
                                              std::vector<Stream> streams,
                                              std::vector<std::uint32_t> directions,
                                              std::uint64_t lead_in_count) {
  return std::make_unique<SobolEncoder>(set, std::move(streams), std::move(directions),
                                        lead_in_count);
}

std::vector<std::vector<std::uint32_t>> compute_sobol_directions(std::size_t dimension_count,
                                                                 unsigned direction_count) {
  constexpr std::size_t kMaxDimensionCount = boost::random::default_sobol_table::max_dimension;
  if (dimension_count > kMaxDimensionCount) {
    throw InputError("the Sobol source has " + format_grouped(kMaxDimensionCount) +
                     " dimensions, but there are " + format_grouped(dimension_count) + " streams");
  }
  std::vector<std::vector<std::uint32_t>> directions(dimension_count);
  if (dimension_count == 0) return directions;
  boost::random::sobol_engine<std::uint32_t, 32> engine(dimension_count);
  for (unsigned bit = 0; bit < direction_count; ++bit) {
    // The engine skips point 0. Point 2^k, in Gray-code order, is direction k XOR direction k - 1.
    engine.seed((std::uint32_t{1} << bit) - 1);
    for (std::vector<std::uint32_t>& numbers : directions) {
      numbers.push_back(engine() ^ (bit == 0 ? 0 : numbers.back()));
    }
  }
  return directions;
}

}  // namespace pulsesim::sweep
