#include <cmath>

#include "sim/logic/sweep/block_random.h"
#include "sim/logic/sweep/generators.h"

namespace pulsesim::sweep {
namespace {

class UniformGenerator final : public Generator {
 public:
  UniformGenerator(lanes::InstructionSet set, std::size_t first_slot, std::size_t slot_count)
      : set_(set), first_slot_(first_slot), slot_count_(slot_count) {}

  void restart(std::uint64_t seed) override { random_ = BlockRandom(seed); }

  void generate(const BlockView& view, std::size_t cycle_count) override {
    call_vectorized(set_, [&] {
      BlockRandom random = random_;
      const BlockView inputs{&view[0, first_slot_], view.cycle_stride, view.slot_stride};
      for (std::size_t cycle = 0, slot_count = slot_count_; cycle < cycle_count; ++cycle) {
        for (std::size_t slot = 0; slot < slot_count; ++slot) inputs[cycle, slot] = random();
      }
      random_ = random;
    });
  }

 private:
  lanes::InstructionSet set_;
  std::size_t first_slot_;
  std::size_t slot_count_;
  BlockRandom random_;
};

/// Draws the geometrically distributed gap before each 1.
class SparseGenerator final : public Generator {
 public:
  SparseGenerator(std::size_t first_slot, std::size_t slot_count, double probability)
      : first_slot_(first_slot), slot_count_(slot_count), scale_(1 / std::log1p(-probability)) {}

  void restart(std::uint64_t seed) override {
    random_ = SplitMix(seed);
    next_bit_ = draw_gap();
  }

  void generate(const BlockView& inputs, std::size_t cycle_count) override {
    const std::uint64_t cycle_bit_count = slot_count_ * kBlockLaneCount;
    for (std::size_t cycle = 0; cycle < cycle_count; ++cycle) {
      for (std::size_t slot = 0; slot < slot_count_; ++slot) inputs[cycle, first_slot_ + slot] = {};
      for (; next_bit_ < cycle_bit_count; next_bit_ += 1 + draw_gap()) {
        inputs[cycle, first_slot_ + next_bit_ / kBlockLaneCount].flip_lane(next_bit_ %
                                                                           kBlockLaneCount);
      }
      next_bit_ -= cycle_bit_count;
    }
  }

 private:
  std::uint64_t draw_gap() {
    return static_cast<std::uint64_t>(
        std::fmin(std::log(1 - random_.next_uniform()) * scale_, 0x1p62));
  }

  std::size_t first_slot_;
  std::size_t slot_count_;
  double scale_;
  SplitMix random_{0};
  std::uint64_t next_bit_ = 0;
};

/// Compares a 32-bit random number with each threshold, exactly, for about 9 random blocks a cycle.
///
/// The first 8 bits decide the comparison in all but 1 lane in 256. The result for the other 24
/// bits, the tail, is drawn in advance for every lane, and drawn again only when some lane needs
/// its tail a second time. No random bit is used twice.
///
/// A random bit of 1 means "differs from the first stream's threshold", which saves an operation.
class RandomEncoder final : public Generator {
 public:
  RandomEncoder(lanes::InstructionSet set, std::vector<Stream> streams)
      : set_(set),
        streams_(std::move(streams)),
        states_(streams_.size()),
        comparisons_(streams_.size()) {}

  void restart(std::uint64_t seed) override {
    random_ = BlockRandom(seed);
    plane_count_ = 0;
    for (const Stream& stream : streams_) {
      plane_count_ = std::max(plane_count_, stream.threshold->used_plane_count);
    }
    head_plane_count_ = plane_count_ <= 1 ? 1 : plane_count_ <= 4 ? 4 : kMaxHeadPlaneCount;
    if (streams_.size() > 1) head_plane_count_ = kMaxHeadPlaneCount;
    for (std::size_t index = 0; index < streams_.size(); ++index) {
      const Threshold& threshold = *streams_[index].threshold;
      State& state = states_[index];
      state.first = threshold.planes[0] | threshold.is_one;
      state.is_fraction = ~threshold.is_one;
      for (unsigned plane = 0; plane < head_plane_count_; ++plane) {
        state.offsets[plane] = threshold.planes[plane] ^ streams_[0].threshold->planes[plane];
        state.steps[plane] = threshold.planes[plane];
        if (plane + 1 < head_plane_count_) state.steps[plane] ^= threshold.planes[plane + 1];
      }
      state.tail = {};
    }
    used_tails_ = Block::fill(true);
  }

  void generate(const BlockView& inputs, std::size_t cycle_count) override {
    call_vectorized(set_, [&] {
      if (streams_.size() == 2) return encode<kMaxHeadPlaneCount, 2>(inputs, cycle_count);
      if (streams_.size() > 2) return encode<kMaxHeadPlaneCount, 0>(inputs, cycle_count);
      if (head_plane_count_ == 1) return encode<1, 1>(inputs, cycle_count);
      if (head_plane_count_ == 4) return encode<4, 1>(inputs, cycle_count);
      encode<kMaxHeadPlaneCount, 1>(inputs, cycle_count);
    });
  }

 private:
  static constexpr unsigned kMaxHeadPlaneCount = 8;

  /// The pulse is the threshold's bit at the first plane that differs from the random number. That
  /// is `first`, XOR `steps[k]` for each plane k that is passed with all bits equal so far.
  struct State {
    Block first;
    Block is_fraction;
    std::array<Block, kMaxHeadPlaneCount> steps;
    std::array<Block, kMaxHeadPlaneCount> offsets;  ///< from the first stream's threshold
    Block tail;                                     ///< the pulse if the whole head is equal
  };

  struct Comparison {
    Block is_equal;
    Block pulse;
  };

  /// Every stream compares the same random bits with its own threshold.
  [[gnu::always_inline]] void draw_tails(BlockRandom& random) {
    const BlockRandom start = random;
    for (std::size_t index = 0; index < states_.size(); ++index) {
      random = start;
      const Block* const limits = streams_[index].threshold->planes.data();
      Block tail;
      for (unsigned plane = plane_count_; plane-- > kMaxHeadPlaneCount;) {
        tail = compare_plane(random(), limits[plane], tail);
      }
      states_[index].tail = tail;
    }
  }

  /// A kStreamCount other than 0 is the number of streams, which then stay in registers.
  template <unsigned kHeadPlaneCount, std::size_t kStreamCount>
  [[gnu::always_inline]] void encode(const BlockView& view, std::size_t cycle_count) {
    BlockRandom random = random_;
    Block used_tails = used_tails_;
    const BlockView inputs = view;
    const State* const states = states_.data();
    const Stream* const streams = streams_.data();
    const std::size_t stream_count = kStreamCount != 0 ? kStreamCount : streams_.size();
    const bool has_tail = kHeadPlaneCount == kMaxHeadPlaneCount && plane_count_ > kHeadPlaneCount;
    std::array<Comparison, kStreamCount> registers;
    Comparison* const comparisons = kStreamCount != 0 ? registers.data() : comparisons_.data();
    for (std::size_t cycle = 0; cycle < cycle_count; ++cycle) {
#pragma GCC unroll 2
      for (std::size_t index = 0; index < stream_count; ++index) {
        comparisons[index] = {states[index].is_fraction, states[index].first};
      }
#pragma GCC unroll 8
      for (unsigned plane = 0; plane < kHeadPlaneCount; ++plane) {
        const Block bits = random();
#pragma GCC unroll 2
        for (std::size_t index = 0; index < stream_count; ++index) {
          auto& [is_equal, pulse] = comparisons[index];
          is_equal = is_equal & ~(index == 0 ? bits : bits ^ states[index].offsets[plane]);
          pulse ^= is_equal & states[index].steps[plane];
        }
      }
      if (has_tail) {
        Block needs_tail;
#pragma GCC unroll 2
        for (std::size_t index = 0; index < stream_count; ++index) {
          needs_tail |= comparisons[index].is_equal;
        }
        if (!(used_tails & needs_tail).is_zero()) [[unlikely]] {
          draw_tails(random);
          used_tails = {};
        }
        used_tails |= needs_tail;
      }
#pragma GCC unroll 2
      for (std::size_t index = 0; index < stream_count; ++index) {
        const auto& [is_equal, pulse] = comparisons[index];
        inputs[cycle, streams[index].slot] = pulse ^ (is_equal & states[index].tail);
      }
    }
    random_ = random;
    used_tails_ = used_tails;
  }

  lanes::InstructionSet set_;
  std::vector<Stream> streams_;
  std::vector<State> states_;
  std::vector<Comparison> comparisons_;
  unsigned plane_count_ = 0;
  unsigned head_plane_count_ = 0;
  BlockRandom random_;
  Block used_tails_;
};

}  // namespace

void Threshold::set_density(const Block& lanes, double density, unsigned lfsr_width) {
  const unsigned width = lfsr_width == 0 ? kPlaneCount : lfsr_width;
  const std::uint64_t denominator = (std::uint64_t{1} << width) - (lfsr_width == 0 ? 0 : 1);
  const auto numerator = std::llround(density * static_cast<double>(denominator));
  if (numerator >> width != 0) return is_one |= lanes;
  for (unsigned plane = 0; plane < width; ++plane) {
    if ((numerator >> (width - 1 - plane) & 1) == 0) continue;
    planes[plane] |= lanes;
    used_plane_count = std::max(used_plane_count, plane + 1);
  }
}

std::unique_ptr<Generator> make_uniform_generator(lanes::InstructionSet set, std::size_t first_slot,
                                                  std::size_t slot_count) {
  return std::make_unique<UniformGenerator>(set, first_slot, slot_count);
}

std::unique_ptr<Generator> make_sparse_generator(std::size_t first_slot, std::size_t slot_count,
                                                 double probability) {
  return std::make_unique<SparseGenerator>(first_slot, slot_count, probability);
}

std::unique_ptr<Generator> make_random_encoder(lanes::InstructionSet set,
                                               std::vector<Stream> streams) {
  return std::make_unique<RandomEncoder>(set, std::move(streams));
}

}  // namespace pulsesim::sweep
