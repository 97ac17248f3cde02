#include "sim/learning/wide/network_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

constexpr std::size_t kChipFanIn = neuron::kFanIn;

/// Splits the terms into the fewest equal groups that trees of one level less can add. Terms of
/// similar magnitude share a chip, so that each weight is near full scale and adds little noise.
std::vector<WeightedSum> partition_terms(std::vector<Term> terms) {
  std::ranges::stable_sort(terms, std::greater{}, [](const Term& t) { return std::abs(t.weight); });
  std::size_t capacity = kChipFanIn;
  while (capacity * kChipFanIn < terms.size()) capacity *= kChipFanIn;
  std::vector<WeightedSum> groups((terms.size() + capacity - 1) / capacity);
  for (std::size_t k = 0; k < terms.size(); ++k) {
    groups[k * groups.size() / terms.size()].terms.push_back(terms[k]);
  }
  return groups;
}

/// `range` without the ends on which `function` is constant, where a table needs no points.
Interval trim_constant_ends(Interval range, const std::function<double(double)>& function) {
  constexpr int kStepCount = 256;
  const double step = (range.high - range.low) / kStepCount;
  std::vector<double> values;
  for (int k = 0; k <= kStepCount; ++k) values.push_back(function(range.low + k * step));
  const auto [min_value, max_value] = std::ranges::minmax(values);
  const double tolerance = (max_value - min_value) / 1024;
  int first = 0;
  int last = kStepCount;
  while (first + 1 < last && std::abs(values[first + 1] - values.front()) < tolerance) ++first;
  while (first + 1 < last && std::abs(values[last - 1] - values.back()) < tolerance) --last;
  return {range.low + first * step, range.low + last * step};
}

}  // namespace

SourceValues get_calibration_values(const neuron::Patterns& patterns) {
  constexpr std::size_t kMinCount = 1024;
  // An odd stride does not lock on to classes that alternate.
  const std::size_t stride = (std::max<std::size_t>(patterns.count / kMinCount, 1) - 1) | 1;
  return get_input_values(patterns, 0, patterns.count / stride, stride);
}

neuron::Activation::Table make_linear_table() {
  return sample_table(make_unit_scaling(1), [](double v) { return v / kTableLimit; });
}

std::vector<float> evaluate_sum(const WeightedSum& sum, const SourceValues& values,
                                std::size_t pattern_count) {
  std::vector<float> result(pattern_count, static_cast<float>(sum.bias));
  for (const Term& term : sum.terms) {
    const std::vector<float>& source = values[term.source];
    const auto weight = static_cast<float>(term.weight);
    for (std::size_t p = 0; p < pattern_count; ++p) result[p] += weight * source[p];
  }
  return result;
}

NetworkBuilder::NetworkBuilder(neuron::Network network, SourceValues calibration, int window)
    : network_(std::move(network)),
      values_(std::move(calibration)),
      calibration_count_(values_.empty() ? 0 : values_.front().size()),
      window_(window) {
  values_.resize(network_.inputs.size() + network_.neurons.size());
  is_partial_sum_.resize(values_.size());
  for (const neuron::Input& input : network_.inputs) names_.insert(input.name);
  for (const neuron::Neuron& neuron : network_.neurons) names_.insert(neuron.name);
}

std::size_t NetworkBuilder::add_neuron(const std::string& name, const WeightedSum& sum,
                                       const neuron::Activation::Table& table) {
  const WeightedSum root = reduce_fan_in(name, sum, true);
  return add_chip(name, root,
                  make_unit_scaling(std::max(find_max_weight(root), std::abs(root.bias))), table);
}

ScaledSource NetworkBuilder::add_neuron(const std::string& name, const WeightedSum& sum,
                                        const ActivationFunction& function) {
  const WeightedSum root = reduce_fan_in(name, sum, false);
  const Interval domain =
      trim_constant_ends(add_noise_margin(measure_sum(root).range, root), function.evaluate);
  const ChipScaling scaling = fit_scaling(root, domain, function.knot);

  // The output spans the values at the points in the domain, and at the nearest one beyond each
  // end unless that is more than half a segment away.
  const double margin = scaling.get_point_spacing() / 2;
  std::vector<double> outputs{function.evaluate(domain.low), function.evaluate(domain.high)};
  for (int point = 0; point < neuron::Activation::kPoints; ++point) {
    const double z = scaling.get_point_position(point);
    if (z > domain.low - margin && z < domain.high + margin)
      outputs.push_back(function.evaluate(z));
  }
  const Interval range{std::ranges::min(outputs), std::ranges::max(outputs)};
  const auto encode = [&](double z) {
    return range.get_radius() > 0 ? (function.evaluate(z) - range.get_center()) / range.get_radius()
                                  : -1;
  };
  return {add_chip(name, root, scaling, sample_table(scaling, encode)), range.get_radius(),
          range.get_center()};
}

void NetworkBuilder::add_output(std::size_t source) {
  network_.outputs.push_back(source - network_.inputs.size());
}

NetworkBuilder::Distribution NetworkBuilder::measure_sum(const WeightedSum& sum) const {
  if (calibration_count_ == 0) {
    double radius = 0;
    for (const Term& term : sum.terms) radius += std::abs(term.weight);
    return {{sum.bias - radius, sum.bias + radius}, sum.bias};
  }
  const std::vector<float> values = sample_sum(sum);
  const auto [low, high] = std::ranges::minmax(values);
  return {{low, high}, std::accumulate(values.begin(), values.end(), 0.0) / values.size()};
}

Interval NetworkBuilder::add_noise_margin(Interval range, const WeightedSum& sum) const {
  const double margin = find_max_weight(sum) * std::sqrt((sum.terms.size() + 1.0) / window_);
  return {range.low - margin, range.high + margin};
}

// All chips compare their level with the same random number, so their output noise is correlated.
// The partial sums of one adder therefore share one scale, with alternating signs and full-scale
// weights: the noise then cancels in pairs, and the adder's weight streams add none.
WeightedSum NetworkBuilder::reduce_fan_in(const std::string& name, WeightedSum sum,
                                          bool has_unit_scaling) {
  std::erase_if(sum.terms, [](const Term& term) { return term.weight == 0; });
  if (sum.terms.size() <= kChipFanIn) return sum;

  std::vector<WeightedSum> parts = partition_terms(std::move(sum.terms));
  const auto get_part_name = [&](std::size_t k) { return fmt::format("{}.{}", name, k + 1); };
  std::vector<Distribution> distributions;
  std::vector<ChipScaling> scalings;
  double scale = 0;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    parts[k] = reduce_fan_in(get_part_name(k), std::move(parts[k]), false);
    Interval& range = distributions.emplace_back(measure_sum(parts[k])).range;
    range = add_noise_margin(range, parts[k]);
    scalings.push_back(fit_scaling(parts[k], range));
    // A point that saturates bends its segment, so the scale leaves some room.
    scale = std::max(scale, range.get_radius() + scalings[k].get_point_spacing() / 4);
  }

  WeightedSum adder{{}, sum.bias};
  std::vector<double> centers;
  for (const auto& [range, mean] : distributions) {
    centers.push_back(std::min(std::max(mean, range.high - scale), range.low + scale));
    adder.bias += centers.back();
  }
  if (has_unit_scaling) scale = make_unit_scaling(std::max(scale, std::abs(adder.bias))).full_scale;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    const double weight = k % 2 == 0 ? scale : -scale;
    const auto encode = [&](double z) { return (z - centers[k]) / weight; };
    adder.terms.push_back(
        {add_chip(get_part_name(k), parts[k], scalings[k], sample_table(scalings[k], encode)),
         weight});
    is_partial_sum_.back() = true;
  }
  return adder;
}

std::size_t NetworkBuilder::add_chip(const std::string& name, const WeightedSum& sum,
                                     const ChipScaling& scaling,
                                     const neuron::Activation::Table& table) {
  throw_if_interrupted();
  if (network_.neurons.size() == neuron::kMaxNeurons) {
    throw InputError(fmt::format("the network needs more than the limit of {} chips",
                                 format_grouped(neuron::kMaxNeurons)));
  }
  neuron::Neuron& chip = network_.neurons.emplace_back(quantize_sum(sum, scaling));
  chip.name = name;
  for (int suffix = 2; !names_.insert(chip.name).second; ++suffix) {
    chip.name = fmt::format("{}_{}", name, suffix);
  }
  chip.chip = neuron::ChipKind::kPlus;
  chip.activation.window = window_;
  chip.activation.table = table;

  values_.push_back(compute_neuron_values(network_, chip, values_, calibration_count_));
  is_partial_sum_.push_back(false);
  for (const std::size_t source : chip.sources) {
    if (is_partial_sum_[source]) values_[source] = std::vector<float>();
  }
  return values_.size() - 1;
}

}  // namespace pulsesim::learning
