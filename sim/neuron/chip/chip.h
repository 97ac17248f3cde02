// What a host has to know about the chips.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace pulsesim::neuron {

enum class ChipKind { k1995, kPlus, kDistance };

/// The random number with which a board's input encoders compare their levels.
enum class EncoderKind {
  kIndependent,  ///< each encoder has a PRBS of its own
  kShared        ///< all use tap-off 1 of the chips' PRBS: pn_input_encoder with SHARED = 1
};

constexpr int kFanIn = 16;
constexpr int kWeightCount = kFanIn + 1;  ///< the bias is the last
constexpr int kMinWeight = -2048;
constexpr int kMaxWeight = 2047;
constexpr int kUnitWeight = 256;  ///< on "plus", at a gain of 1, it adds its input to v
constexpr int kFrameClocks = 12;
constexpr int kFullLevel = 4096;  ///< the level of an input encoder that means density 1
constexpr int kLevelBits = 13;

/// The settings of a "plus" chip. With v = gain * (bias + sum of w * x) / 256, averaged over the
/// window, the output density is read from the table, whose points are at v = -8, -7, ... 8.
struct Activation {
  static constexpr int kPoints = 17;
  static constexpr int kUnitGain = 64;
  static constexpr int kMaxGain = 255;
  static constexpr int kMinWindow = 4;
  static constexpr int kMaxWindow = 4096;
  using Table = std::array<std::uint16_t, kPoints>;  ///< densities in 4,096ths, at most 4,095

  static Table logistic();

  int window = 1024;  ///< frames, a power of two
  int gain = kUnitGain;
  Table table = logistic();
};

enum class Metric { kSquaredEuclidean, kManhattan };

/// The settings of a "distance" chip. With d the difference between an input's density and its
/// center, u is the sum of d^2 / width, or of |d| / width. The output density is read from
/// Activation::table, whose points are then at u = 0, 0.5, ... 8. Activation::gain is not used.
struct DistanceSettings {
  static constexpr double kMinWidth = 0.001;
  static constexpr double kMaxWidth = 1000;
  static constexpr double kTableStep = 0.5;

  /// The table of exp(-u).
  [[nodiscard]] static Activation::Table make_exponential_table();

  Metric metric = Metric::kSquaredEuclidean;
  std::vector<double> widths;  ///< one for each source; 1 where it is missing
};

/// The weight that puts a distance chip's center nearest to `density`, and the inverse.
[[nodiscard]] int center_to_weight(double density);
[[nodiscard]] constexpr double weight_to_center(int weight) {
  return static_cast<double>(weight - kMinWeight) / kFullLevel;
}

/// The table point nearest to `density`.
[[nodiscard]] std::uint16_t quantize_table_point(double density);

}  // namespace pulsesim::neuron
