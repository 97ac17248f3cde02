// Many unconnected chips with the timing of "plus", on one clock, as a host that trains them sees
// them: it drives In and UD and reads Out.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/neuron/board/board.h"

namespace pulsesim::neuron {

/// Made from a ChipInstance and a PRBS state for each chip, which the host has then loaded and
/// reset. Of ChipInstance::sources only the number matters. Time goes in groups of four frames.
class ChipArray {
 public:
  static constexpr std::size_t kMaxChips = 512;
  static constexpr std::size_t kGroupFrames = 4;

  /// One pin of every chip: chip c is bit c % 64 of word c / 64.
  using Plane = std::array<std::uint64_t, kMaxChips / 64>;
  using InPlanes = std::array<Plane, kFanIn>;  ///< before the inverters
  using UdPlanes = std::array<Plane, kWeightCount>;

  /// Two clocks of UD. A weight in `up` rises by 2, one in `down` falls by 2, and the others are
  /// held as they are after loading. No weight may pass +-2046.
  struct Move {
    UdPlanes up{};
    UdPlanes down{};
  };

  virtual ~ChipArray() = default;

  /// Runs whole groups of frames with the weights held. `in` has an entry for each frame, or one
  /// for all. `out` has one for each frame, and gets the Out pins.
  virtual void run(const std::vector<InPlanes>& in, std::vector<Plane>& out) = 0;

  /// Runs whole groups of frames with In low. The moves come first, and must leave the last group
  /// free. The frames must end a window of every chip. What Out shows until four frames after the
  /// next window depends on the engine, so a host must not read it.
  virtual void move(const std::vector<Move>& moves, std::size_t frames) = 0;
};

}  // namespace pulsesim::neuron
