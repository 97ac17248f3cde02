// The classes of a label column, and stratified partitions of its rows.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/neuron/run/labels.h"

namespace pulsesim::learning {

/// The longest label or column name. A network file's names have room for it and a suffix.
constexpr std::size_t kMaxLabelBytes = 150;

/// Every distinct label is a class. Appends to `notes` for unlabeled rows and suspicious classes.
/// Throws InputError for fewer than two classes, or more than kMaxClasses.
[[nodiscard]] neuron::Labels read_classes(const CsvTable& table, std::size_t column,
                                          std::vector<std::string>& notes);

/// The number of patterns in each class.
[[nodiscard]] std::vector<std::size_t> count_class_rows(const neuron::Labels& labels);

/// Both lists are in ascending order, and have no unlabeled row.
struct Split {
  std::vector<std::size_t> training;
  std::vector<std::size_t> held_back;
};

/// Holds back about `fraction` of each class, but never a class's last row.
[[nodiscard]] Split split_rows(const neuron::Labels& labels, double fraction, std::uint64_t seed);

/// The splits of stratified k-fold cross-validation. Each row is held back in exactly one.
[[nodiscard]] std::vector<Split> make_folds(const neuron::Labels& labels, std::size_t fold_count,
                                            std::uint64_t seed);

}  // namespace pulsesim::learning
