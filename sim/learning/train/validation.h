// Cross-validation of perceptrons within the training rows.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/learning/data/classes.h"
#include "sim/learning/train/perceptron.h"

namespace pulsesim::learning {

struct Candidate {
  Hyperparameters hyperparameters;
  std::vector<Perceptron> models{};  ///< one for each fold
  double loss = 0;      ///< the mean of the error rate and the Brier score, with and without noise
  double accuracy = 0;  ///< without noise
};

struct Timing {
  int window = 0;
  std::uint64_t sample_count = 0;
};

class CrossValidator {
 public:
  /// Uses as many of five stratified folds as hold 2,000 rows, or none if the data is tiny.
  CrossValidator(const DataSet& data, const InputStatistics& statistics, std::uint64_t seed);

  [[nodiscard]] std::size_t get_fold_count() const { return folds_.size(); }

  /// Trains and scores every trial on every fold, in parallel.
  [[nodiscard]] std::vector<Candidate> evaluate(std::span<const Hyperparameters> trials,
                                                Progress& progress) const;

  /// The fewest samples, and then the shortest window, at which noise costs little accuracy. A
  /// value that is given is kept.
  [[nodiscard]] Timing choose_timing(Candidate& candidate, std::optional<int> window,
                                     std::optional<std::uint64_t> sample_count) const;

 private:
  void score_candidate(Candidate& candidate) const;
  [[nodiscard]] double estimate_noise_regret(Candidate& candidate, Timing timing) const;

  const DataSet& data_;
  const InputStatistics& statistics_;
  std::uint64_t seed_;
  std::vector<Split> folds_;
};

}  // namespace pulsesim::learning
