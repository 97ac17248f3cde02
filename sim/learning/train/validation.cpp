#include "sim/learning/train/validation.h"

#include <algorithm>

#include "sim/learning/train/evaluation.h"
#include "sim/learning/wide/ideal_model.h"
#include "sim/support/parallel.h"

namespace pulsesim::learning {

CrossValidator::CrossValidator(const DataSet& data, const InputStatistics& statistics,
                               std::uint64_t seed)
    : data_(data), statistics_(statistics), seed_(seed) {
  constexpr std::size_t kMaxFoldCount = 5;
  constexpr std::size_t kSufficientRowCount = 2000;
  if (data.patterns.count < 4 * kMaxFoldCount) return;
  folds_ = make_folds(data.labels, kMaxFoldCount, seed);
  folds_.resize(std::min(kMaxFoldCount, kSufficientRowCount / folds_[0].held_back.size() + 1));
}

std::vector<Candidate> CrossValidator::evaluate(std::span<const Hyperparameters> trials,
                                                Progress& progress) const {
  std::vector<Candidate> candidates;
  double seconds = 0;
  for (const Hyperparameters& trial : trials) {
    Candidate& candidate = candidates.emplace_back(trial);
    SplitMix seeds(seed_);  // the same for every trial, which makes their scores comparable
    for (const Split& fold : folds_) {
      candidate.models.emplace_back(data_, statistics_, fold.training, trial, seeds());
      seconds += trial.step_count * get_step_cost(data_, trial.hidden_widths);
    }
  }
  const std::size_t fit_count = trials.size() * folds_.size();
  run_workers(fit_count, seconds, [&](WorkQueue& queue) {
    while (const auto item = queue.try_pop()) {
      const std::size_t fit = fit_count - 1 - *item;  // the widest first
      Candidate& candidate = candidates[fit / folds_.size()];
      candidate.models[fit % folds_.size()].train_until(candidate.hyperparameters.step_count,
                                                        progress);
    }
  });
  for (Candidate& candidate : candidates) score_candidate(candidate);
  return candidates;
}

void CrossValidator::score_candidate(Candidate& candidate) const {
  const std::size_t class_count = data_.labels.classes.size();
  std::size_t row_count = 0;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    const std::vector<std::size_t>& rows = folds_[fold].held_back;
    row_count += rows.size();
    for (const int window : {0, neuron::Activation::kMaxWindow}) {
      const Matrix logits = candidate.models[fold].compute_logits(rows, window);
      for (std::size_t k = 0; k < rows.size(); ++k) {
        std::vector<float> residuals = compute_softmax({logits[k], class_count});
        const std::size_t label = data_.labels.of_pattern[rows[k]];
        const bool is_correct = find_argmax(residuals) == label;
        if (is_correct && window == 0) ++candidate.accuracy;
        if (!is_correct) ++candidate.loss;
        residuals[label] -= 1;
        for (const float residual : residuals) candidate.loss += residual * residual;
      }
    }
  }
  candidate.accuracy /= row_count;
  candidate.loss /= 4.0 * row_count;
}

double CrossValidator::estimate_noise_regret(Candidate& candidate, Timing timing) const {
  constexpr std::size_t kTrialCount = 2048;
  constexpr std::uint64_t kMaxWindowCount = 32;
  const std::size_t class_count = data_.labels.classes.size();
  const std::uint64_t window_count =
      std::clamp<std::uint64_t>(timing.sample_count / timing.window, 1, kMaxWindowCount);
  std::vector<std::size_t> rows(kTrialCount / folds_.size());
  double regret = 0;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    const std::vector<std::size_t>& held_back = folds_[fold].held_back;
    for (std::size_t k = 0; k < rows.size(); ++k)
      rows[k] = held_back[k * held_back.size() / rows.size()];
    Matrix densities(rows.size(), class_count);
    for (std::uint64_t repeat = 0; repeat < window_count; ++repeat) {
      throw_if_interrupted();
      const Matrix logits = candidate.models[fold].compute_logits(rows, timing.window);
      for (std::size_t k = 0; k < rows.size(); ++k) {
        for (std::size_t c = 0; c < class_count; ++c) {
          densities[k][c] +=
              1 / (1 + approximate_exp(-std::clamp(logits[k][c], -kTableLimit, kTableLimit)));
        }
      }
    }
    const Matrix logits = candidate.models[fold].compute_logits(rows);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      regret += compute_regret({logits[k], class_count}, find_argmax({densities[k], class_count}));
    }
  }
  return regret / static_cast<double>(rows.size() * folds_.size());
}

Timing CrossValidator::choose_timing(Candidate& candidate, std::optional<int> window,
                                     std::optional<std::uint64_t> sample_count) const {
  constexpr std::uint64_t kMaxChosenSamples = 4 * kDefaultSampleCount;
  constexpr int kMinChosenWindow = 128;
  constexpr double kWindowRegret = 0.001;  // what a shorter window may add
  Timing timing{window.value_or(neuron::Activation::kMaxWindow),
                sample_count.value_or(kDefaultSampleCount)};
  if (window) return timing;

  double regret = estimate_noise_regret(candidate, timing);
  while (!sample_count && regret > kMaxRegret && timing.sample_count < kMaxChosenSamples) {
    timing.sample_count *= 2;
    regret = estimate_noise_regret(candidate, timing);
  }
  while (timing.window > kMinChosenWindow &&
         estimate_noise_regret(candidate, {timing.window / 2, timing.sample_count}) <=
             1.25 * regret + kWindowRegret) {
    timing.window /= 2;
  }
  return timing;
}

}  // namespace pulsesim::learning
