#include "sim/learning/wide/chip_scaling.h"

#include <algorithm>
#include <cmath>

#include "sim/learning/wide/ideal_model.h"

namespace pulsesim::learning {
namespace {

using neuron::Activation;

int quantize_weight(double fraction) {
  const long count = std::lround(std::clamp(fraction, -1.0, 1.0) * -neuron::kMinWeight) - 1;
  return static_cast<int>(std::max<long>(count, neuron::kMinWeight));
}

int clamp_gain(double gain) { return std::clamp<double>(gain, 1, Activation::kMaxGain); }

}  // namespace

double ChipScaling::get_point_spacing() const {
  return full_scale * Activation::kUnitGain / (kTableLimit * gain);
}

double ChipScaling::get_point_position(int point) const {
  return offset + (point - static_cast<double>(kTableLimit)) * get_point_spacing();
}

double find_max_weight(const WeightedSum& sum) {
  double max_weight = 0;
  for (const Term& term : sum.terms) max_weight = std::max(max_weight, std::abs(term.weight));
  return max_weight;
}

ChipScaling make_unit_scaling(double max_weight) {
  constexpr double kFullScalePerGain = kMaxFullScale / Activation::kMaxGain;
  const int gain = clamp_gain(std::ceil(max_weight / kFullScalePerGain));
  return {gain * kFullScalePerGain, 0, gain};
}

// A stream of bipolar value w adds 1 - w^2 to the variance of a frame's sum. So the largest weight
// takes the full scale, and so does the bias where the table can absorb the difference.
ChipScaling fit_scaling(const WeightedSum& sum, Interval domain, std::optional<double> knot) {
  constexpr double kMaxOffsetInRadii = 7;  // which leaves two table segments for the domain
  const double radius = domain.get_radius();
  const double centering_bias = sum.bias - domain.get_center();
  ChipScaling scaling;
  scaling.full_scale = std::max(
      {find_max_weight(sum), std::abs(centering_bias) - kMaxOffsetInRadii * radius, 1e-30});
  const double chip_bias = std::copysign(
      std::min(std::abs(centering_bias) + radius / 3, scaling.full_scale), centering_bias);
  scaling.offset = sum.bias - chip_bias;

  // Aligning a point with the knot moves the table by less than one of its 8 segments a side.
  const double reach = (radius + std::abs(chip_bias - centering_bias)) * (knot ? 8.0 / 7 : 1);
  scaling.gain =
      clamp_gain(std::floor(Activation::kUnitGain * scaling.full_scale / (reach + 1e-30)));
  if (knot) {
    const double spacing = scaling.get_point_spacing();
    const double position = (scaling.offset - *knot) / spacing;
    const double offset =
        *knot + spacing * (chip_bias > 0 ? std::ceil(position) : std::floor(position));
    if (std::abs(sum.bias - offset) <= scaling.full_scale) scaling.offset = offset;
  }
  return scaling;
}

Activation::Table sample_table(const ChipScaling& scaling,
                               const std::function<double(double)>& function) {
  Activation::Table table;
  for (int point = 0; point < Activation::kPoints; ++point) {
    const double value = std::clamp(function(scaling.get_point_position(point)), -1.0, 1.0);
    table[point] = neuron::quantize_table_point((value + 1) / 2);
  }
  return table;
}

neuron::Neuron quantize_sum(const WeightedSum& sum, const ChipScaling& scaling) {
  neuron::Neuron chip;
  for (const Term& term : sum.terms) {
    chip.sources.push_back(term.source);
    chip.weights.push_back(quantize_weight(term.weight / scaling.full_scale));
  }
  chip.bias = quantize_weight((sum.bias - scaling.offset) / scaling.full_scale);
  chip.activation.gain = scaling.gain;
  return chip;
}

}  // namespace pulsesim::learning
