// A CSV or IDX file as the inputs, patterns and classes of a network.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/neuron/network/patterns.h"
#include "sim/neuron/run/labels.h"

namespace pulsesim::learning {

constexpr std::size_t kMaxClasses = 1000;
constexpr std::size_t kMaxDataValues = 100'000'000;  ///< rows times inputs

enum class Encoding {
  kAutomatic,  ///< encode categories, missing cells and long tails; drop uninformative columns
  kLinear,     ///< the same, but every number is scaled linearly
  kVerbatim,   ///< each named column is one linear input, and any cell that is no number an error
};

struct DataOptions {
  std::string label{};                  ///< the column of classes; empty for unlabeled data
  std::vector<std::string> features{};  ///< empty: every informative column
  std::vector<std::string> ignored{};
  Encoding encoding = Encoding::kAutomatic;

  /// The fraction of each class to hold back. If absent it is 0.1, up to 10,000 rows.
  std::optional<double> held_back_fraction = 0;
  std::uint64_t seed = 0;
};

struct DataSet {
  std::vector<neuron::Input> inputs;
  neuron::Patterns patterns;

  /// Numeric classes come first, by value, then the others in byte order. Every pattern has a
  /// label, unless the data is unlabeled.
  neuron::Labels labels;

  /// With Encoding::kVerbatim: the cells before scaling, indexed as Patterns::levels.
  std::vector<float> raw_values{};

  [[nodiscard]] DataSet select_rows(std::span<const std::size_t> rows) const;

  /// A "plus" classifier of these inputs and classes, without neurons.
  [[nodiscard]] neuron::Network make_empty_network() const;
};

struct PreparedData {
  DataSet training;  ///< the preprocessing depends on these rows alone
  DataSet held_back;
  std::vector<std::size_t> held_back_rows;  ///< in the file, from 0
  std::vector<std::string> notes;           ///< how columns and rows were treated
};

/// Throws InputError if there is nothing to learn, or nothing to learn from.
[[nodiscard]] PreparedData read_data_set(const std::string& path, const DataOptions& options);

/// Reads rows on which to score a classifier of `training`, as `run` does, and appends to `notes`.
/// `label` may be empty. Classes from training.labels.classes.size() on are unknown to the network.
[[nodiscard]] DataSet read_test_set(const std::string& path, const std::string& label,
                                    const DataSet& training, std::vector<std::string>& notes);

}  // namespace pulsesim::learning
