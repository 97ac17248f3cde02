#include "sim/learning/train/model_selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "sim/learning/data/classes.h"
#include "sim/learning/train/validation.h"
#include "sim/support/parallel.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

/// From the weakest to the strongest.
constexpr std::array<Regularization, 6> kRegularizations{{{4096, 0.02, 0.003, 0},
                                                          {2048, 0.1, 0.03, 0},
                                                          {2048, 0.1, 0.3, 0},
                                                          {1024, 0.2, 0.6, 0},
                                                          {2048, 0.2, 0.2, 0.2},
                                                          {1024, 0.5, 0.5, 0.05}}};
constexpr std::size_t kFallbackRegularization = 1;

constexpr std::array<std::size_t, 5> kCandidateWidths{8, 16, 32, 64, 128};
constexpr std::size_t kInitialWidth = 32;   // at which the regularisation is chosen
constexpr std::size_t kFallbackWidth = 16;  // where validation is uninformative
constexpr std::size_t kMaxChosenChips = 1200;
constexpr std::size_t kMaxWeights = 4'000'000;
constexpr double kSearchSeconds = 10;  // by get_step_cost(), so not dependent on the machine

void check_network_size(const std::vector<std::size_t>& widths) {
  const std::size_t weight_count =
      std::inner_product(widths.begin() + 1, widths.end(), widths.begin(), std::size_t{0});
  if (weight_count <= kMaxWeights) return;
  throw InputError(fmt::format("a {} network starts with {} links, and the limit is {}",
                               fmt::join(widths, "-"), format_grouped(weight_count),
                               format_grouped(kMaxWeights)));
}

std::size_t count_chips(const std::vector<std::size_t>& widths) {
  std::size_t chip_count = 0;
  for (std::size_t layer = 1; layer < widths.size(); ++layer) {
    const std::size_t fan_in = std::min(widths[layer - 1], kMaxTrainedFanIn);
    const std::size_t leaf_count = (fan_in + neuron::kFanIn - 1) / neuron::kFanIn;
    chip_count += widths[layer] * (leaf_count > 1 ? leaf_count + 1 : 1);
  }
  return chip_count;
}

class ModelSearch {
 public:
  ModelSearch(const DataSet& data, const TrainSettings& settings)
      : data_(data),
        settings_(settings),
        statistics_(measure_inputs(data.patterns)),
        validator_(data, statistics_, settings.seed) {
    if (!settings.hidden_widths.empty()) architectures_ = {settings.hidden_widths};
    for (const std::size_t width : kCandidateWidths) {
      const bool is_affordable = count_chips(get_layer_widths(data, {width})) <= kMaxChosenChips;
      if (!settings.hidden_widths.empty() || (width > kInitialWidth && !is_affordable)) break;
      if (width == kInitialWidth) initial_architecture_ = architectures_.size();
      if (width == kFallbackWidth) fallback_architecture_ = architectures_.size();
      architectures_.push_back({width});
    }
    check_network_size(get_layer_widths(data, architectures_.back()));

    const std::uint64_t row_count = data.patterns.count;
    step_count_ = settings.epoch_count
                      ? *settings.epoch_count * row_count / kBatchSize + 1
                      : std::clamp<std::uint64_t>(100 * row_count / kBatchSize, 3000, 25'000);
    search_step_cost_ = (kRegularizations.size() - 1) * get_cost(initial_architecture_);
    for (std::size_t k = 0; k < architectures_.size(); ++k) search_step_cost_ += get_cost(k);
    search_step_cost_ *= validator_.get_fold_count();
    search_step_count_ = std::min<std::uint64_t>(
        step_count_, std::max(kSearchSeconds / (search_step_cost_ + 1e-9), 500.0));
  }

  TrainedNetwork run() {
    Progress progress("train", search_step_cost_ * search_step_count_ +
                                   get_cost(architectures_.size() - 1) * step_count_);
    std::optional<Candidate> best = search(progress);
    Hyperparameters chosen =
        best ? best->hyperparameters
             : make_hyperparameters(fallback_architecture_, kFallbackRegularization);
    chosen.step_count = step_count_;
    Timing timing{settings_.window.value_or(neuron::Activation().window),
                  settings_.sample_count.value_or(kDefaultSampleCount)};
    if (best) timing = validator_.choose_timing(*best, settings_.window, settings_.sample_count);

    TrainedNetwork trained{fit_all_rows(chosen, progress).build_network(timing.window),
                           get_layer_widths(data_, chosen.hidden_widths)};
    trained.network.sample_count = timing.sample_count;
    trained.regularization = chosen.regularization;
    if (best) trained.validation_accuracy = best->accuracy;
    return trained;
  }

 private:
  [[nodiscard]] double get_cost(std::size_t architecture) const {
    return get_step_cost(data_, architectures_[architecture]);
  }

  [[nodiscard]] Hyperparameters make_hyperparameters(std::size_t architecture,
                                                     std::size_t level) const {
    Regularization regularization = kRegularizations[level];
    regularization.jitter = settings_.jitter.value_or(regularization.jitter);
    regularization.noise_window = std::min(
        regularization.noise_window, settings_.window.value_or(neuron::Activation::kMaxWindow));
    return {
        .hidden_widths = architectures_[architecture],
        .is_logistic = settings_.is_logistic,
        .regularization = regularization,
        // Adam moves every weight by about the rate, so v moves in proportion to the fan-in.
        .learning_rate = std::clamp(4.F / static_cast<float>(data_.inputs.size()), 0.002F, 0.02F),
        .step_count = search_step_count_};
  }

  /// Chooses the regularisation at one width, and then the width. Returns nothing if validation
  /// is uninformative, as on a truth table, whose rows do not predict each other.
  std::optional<Candidate> search(Progress& progress) {
    constexpr std::size_t kMaxTruthTableRows = 100;
    if (validator_.get_fold_count() == 0) return std::nullopt;
    std::vector<Hyperparameters> trials;
    trials.reserve(kRegularizations.size());
    for (std::size_t level = 0; level < kRegularizations.size(); ++level) {
      trials.push_back(make_hyperparameters(initial_architecture_, level));
    }
    std::vector<Candidate> by_level = validator_.evaluate(trials, progress);
    const auto best_level = std::ranges::min_element(by_level, {}, &Candidate::loss);
    const double majority_fraction =
        static_cast<double>(std::ranges::max(count_class_rows(data_.labels))) /
        data_.patterns.count;
    if (data_.patterns.count <= kMaxTruthTableRows && best_level->accuracy <= majority_fraction) {
      return std::nullopt;
    }

    trials.clear();
    for (std::size_t k = 0; k < architectures_.size(); ++k) {
      if (k == initial_architecture_) continue;
      trials.push_back(make_hyperparameters(k, best_level - by_level.begin()));
    }
    std::vector<Candidate> by_width = validator_.evaluate(trials, progress);
    by_width.insert(by_width.begin() + initial_architecture_, std::move(*best_level));

    // A wider layer costs chips, so it must be better by more than a small margin.
    const double max_loss =
        std::ranges::min_element(by_width, {}, &Candidate::loss)->loss * 1.02 + 0.001;
    return std::move(*std::ranges::find_if(
        by_width, [&](const Candidate& candidate) { return candidate.loss <= max_loss; }));
  }

  /// Narrow networks have poor local minima, so several start and the best one continues.
  Perceptron fit_all_rows(const Hyperparameters& chosen, Progress& progress) const {
    const std::size_t start_count = std::ranges::min(chosen.hidden_widths) < kInitialWidth ? 6 : 1;
    const std::uint64_t trial_step_count = chosen.step_count / 8;
    std::vector<std::size_t> rows(data_.patterns.count);
    std::ranges::iota(rows, 0);
    SplitMix seeds(~settings_.seed);
    std::vector<Perceptron> starts;
    starts.reserve(start_count);
    for (std::size_t k = 0; k < start_count; ++k) {
      starts.emplace_back(data_, statistics_, rows, chosen, seeds());
    }
    run_workers(start_count,
                start_count * trial_step_count * get_step_cost(data_, chosen.hidden_widths),
                [&](WorkQueue& queue) {
                  while (const auto k = queue.try_pop()) {
                    starts[*k].train_until(trial_step_count, progress);
                  }
                });
    Perceptron& best = *std::ranges::min_element(starts, {}, &Perceptron::get_training_loss);
    best.train_until(chosen.step_count, progress);
    return std::move(best);
  }

  const DataSet& data_;
  const TrainSettings& settings_;
  InputStatistics statistics_;
  CrossValidator validator_;
  std::vector<std::vector<std::size_t>> architectures_;  // hidden widths, from the narrowest
  std::size_t initial_architecture_ = 0;
  std::size_t fallback_architecture_ = 0;
  std::uint64_t step_count_ = 0;
  std::uint64_t search_step_count_ = 0;
  double search_step_cost_ = 0;  // of one step of every candidate on every fold
};

void note_pruning(TrainedNetwork& trained) {
  const neuron::Network& network = trained.network;
  for (std::size_t layer = 0; layer + 1 < trained.layer_widths.size(); ++layer) {
    if (trained.layer_widths[layer] <= kMaxTrainedFanIn) continue;
    trained.notes.push_back(
        fmt::format("each neuron of layer {} keeps the strongest {} of its {} sources", layer + 1,
                    kMaxTrainedFanIn, format_grouped(trained.layer_widths[layer])));
  }
  std::vector<bool> is_read(network.inputs.size() + network.neurons.size());
  for (const neuron::Neuron& neuron : network.neurons) {
    for (const std::size_t source : neuron.sources) is_read[source] = true;
  }
  std::vector<std::string> unread_names;
  for (std::size_t i = 0; i < network.inputs.size(); ++i) {
    if (!is_read[i]) unread_names.push_back(network.inputs[i].name);
  }
  if (!unread_names.empty()) {
    trained.notes.push_back("no chip reads " + neuron::format_name_list(unread_names));
  }
}

}  // namespace

TrainedNetwork train_perceptron(const DataSet& data, const TrainSettings& settings) {
  TrainedNetwork trained = ModelSearch(data, settings).run();
  note_pruning(trained);
  return trained;
}

}  // namespace pulsesim::learning
