#include "sim/learning/import/model_mapping.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "sim/learning/train/evaluation.h"
#include "sim/learning/train/model_selection.h"
#include "sim/support/random.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

constexpr std::size_t kCalibrationRowCount = 2048;

/// Rewrites a sum of real values as a sum of the bipolar values that encode them.
WeightedSum substitute_sources(const WeightedSum& sum, std::span<const ScaledSource> sources) {
  WeightedSum result{{}, sum.bias};
  for (const Term& term : sum.terms) {
    const ScaledSource& source = sources[term.source];
    result.terms.push_back({source.source, term.weight * source.scale});
    result.bias += term.weight * source.offset;
  }
  return result;
}

/// Removes the part that all logits have in common, which changes no winner but widens their range.
/// Logits that read different sources are left as they are, since each would then read them all.
void center_logits(std::vector<WeightedSum>& logits) {
  for (const WeightedSum& logit : logits) {
    if (!std::ranges::equal(logit.terms, logits.front().terms, {}, &Term::source, &Term::source)) {
      return;
    }
  }
  for (std::size_t k = 0; k < logits.front().terms.size(); ++k) {
    double mean = 0;
    for (const WeightedSum& logit : logits) mean += logit.terms[k].weight / logits.size();
    for (WeightedSum& logit : logits) logit.terms[k].weight -= mean;
  }
}

/// Scales all logits alike, so that the tables span the lowest winner to the highest runner-up.
void scale_logits(const NetworkBuilder& builder, std::vector<WeightedSum>& logits) {
  SourceValues values;
  for (const WeightedSum& logit : logits) values.push_back(builder.sample_sum(logit));
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  Interval decisive{kInfinity, -kInfinity};
  Interval all = decisive;
  std::vector<float> row(logits.size());
  for (std::size_t p = 0; p < values.front().size(); ++p) {
    for (std::size_t c = 0; c < row.size(); ++c) row[c] = values[c][p];
    std::ranges::sort(row, std::greater{});
    decisive = {std::min<double>(decisive.low, row[0]), std::max<double>(decisive.high, row[1])};
    all = {std::min<double>(all.low, row.back()), std::max<double>(all.high, row[0])};
  }
  const double center = decisive.get_center();
  const double max_distance = std::max({all.high - center, center - all.low, 1e-30});
  const double scale = kTableLimit / std::max(1.5 * std::abs(decisive.get_radius()),
                                              max_distance * kTableLimit / (0.75 * kMaxFullScale));
  double max_weight = 0;
  for (WeightedSum& logit : logits) {
    logit.bias -= center;
    max_weight = std::max({max_weight, find_max_weight(logit), std::abs(logit.bias)});
  }
  const double factor = std::min(scale, kMaxFullScale / max_weight);
  for (WeightedSum& logit : logits) {
    logit.bias *= factor;
    for (Term& term : logit.terms) term.weight *= factor;
  }
}

}  // namespace

void match_data_to_model(const FloatModel& model, const std::string& data_path, DataSet& data) {
  const std::string location = escape_control_characters(data_path);
  if (data.inputs.size() != model.input_count) {
    throw InputError(
        fmt::format("{}: the model has {} inputs, but there are {} columns for them: {}", location,
                    format_grouped(model.input_count), format_grouped(data.inputs.size()),
                    neuron::format_name_list(data.make_empty_network().input_names())));
  }
  neuron::Labels& labels = data.labels;
  if (labels.classes.size() == model.logits.size()) return;
  std::vector<std::string> numbers;
  numbers.reserve(model.logits.size());
  for (std::size_t c = 0; c < model.logits.size(); ++c) numbers.push_back(std::to_string(c));
  for (std::size_t& label : labels.of_pattern) {
    label = std::ranges::find(numbers, neuron::normalize_label(labels.classes[label])) -
            numbers.begin();
    if (label < numbers.size()) continue;
    throw InputError(fmt::format("{}: the model has {} classes, but the data has {}: {}", location,
                                 numbers.size(), labels.classes.size(),
                                 neuron::format_name_list(labels.classes)));
  }
  labels.classes = std::move(numbers);
}

neuron::Labels predict_labels(const FloatModel& model, const DataSet& data) {
  const std::vector<float> logits = model.compute_logits(data.raw_values);
  if (!std::ranges::all_of(logits, [](float logit) { return std::isfinite(logit); })) {
    throw InputError("the model's output is not finite on this data");
  }
  const std::size_t class_count = model.logits.size();
  neuron::Labels labels{data.labels.classes, {}};
  for (std::size_t row = 0; row < data.patterns.count; ++row) {
    labels.of_pattern.push_back(
        find_argmax(std::span(logits).subspan(row * class_count, class_count)));
  }
  return labels;
}

neuron::Network map_model(const FloatModel& model, const DataSet& data, int window) {
  const neuron::Patterns calibration = sample_rows(data, kCalibrationRowCount).patterns;
  NetworkBuilder builder(data.make_empty_network(),
                         get_input_values(calibration, 0, calibration.count), window);
  std::vector<ScaledSource> sources;
  for (const neuron::Input& input : data.inputs) {
    const Interval range{input.low, input.high};
    sources.push_back({sources.size(), range.get_radius(), range.get_center()});
  }
  std::vector<std::size_t> layers(sources.size());  // for each source; the inputs are layer 0
  std::map<std::size_t, std::size_t> layer_sizes;
  for (const FloatModel::Neuron& neuron : model.neurons) {
    std::size_t layer = 1;
    for (const Term& term : neuron.sum.terms) layer = std::max(layer, layers[term.source] + 1);
    layers.push_back(layer);
    sources.push_back(builder.add_neuron(fmt::format("h{}_{}", layer, ++layer_sizes[layer]),
                                         substitute_sources(neuron.sum, sources), neuron.function));
  }

  std::vector<WeightedSum> logits;
  logits.reserve(model.logits.size());
  for (const WeightedSum& logit : model.logits)
    logits.push_back(substitute_sources(logit, sources));
  center_logits(logits);
  scale_logits(builder, logits);
  for (std::size_t c = 0; c < logits.size(); ++c) {
    builder.add_output(builder.add_neuron(data.labels.classes[c], logits[c], make_linear_table()));
  }
  return std::move(builder).finish();
}

std::uint64_t choose_sample_count(const FloatModel& model, const neuron::Network& network,
                                  const DataSet& data) {
  constexpr std::uint64_t kMaxSampleCount = 16 * kDefaultSampleCount;
  const DataSet subset = sample_rows(data, 512);
  const std::vector<float> logits = model.compute_logits(subset.raw_values);
  const neuron::RunResult result = neuron::simulate(
      network, subset.patterns, {.samples = kDefaultSampleCount, .outputs_only = true});
  const std::size_t class_count = model.logits.size();
  double regret = 0;
  for (std::size_t row = 0; row < subset.patterns.count; ++row) {
    regret += compute_regret(std::span(logits).subspan(row * class_count, class_count),
                             result.winner(network, row)) /
              subset.patterns.count;
  }

  // The regret is about proportional to the variance of the logits, and so to 1 / samples.
  std::uint64_t sample_count = kDefaultSampleCount;
  while (regret > kMaxRegret && sample_count < kMaxSampleCount) {
    sample_count *= 2;
    regret /= 2;
  }
  return sample_count;
}

DataSet sample_rows(const DataSet& data, std::size_t max_count) {
  SplitMix random(0);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < data.patterns.count; ++row) {
    if (random.next_below(data.patterns.count - row) < max_count - rows.size()) rows.push_back(row);
  }
  return data.select_rows(rows);
}

}  // namespace pulsesim::learning
