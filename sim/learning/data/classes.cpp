#include "sim/learning/data/classes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "sim/learning/data/data_set.h"
#include "sim/support/random.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

using neuron::Labels;

/// A typing error in one label creates a class.
void note_suspicious_classes(const Labels& labels, std::vector<std::string>& notes) {
  constexpr std::size_t kMinMeanClassSize = 5;  // at which a class of one row is suspicious
  const std::vector<std::size_t> row_counts = count_class_rows(labels);
  std::map<std::string, std::vector<std::string>> spellings;
  std::vector<std::string> singletons;
  for (std::size_t c = 0; c < row_counts.size(); ++c) {
    spellings[to_lower_case(labels.classes[c])].push_back(labels.classes[c]);
    if (row_counts[c] == 1) singletons.push_back(labels.classes[c]);
  }
  std::vector<std::string> similar;
  for (const auto& [lower_case, names] : spellings) {
    if (names.size() > 1) similar.append_range(names);
  }
  if (!similar.empty()) {
    notes.push_back("classes that differ only in letter case: " +
                    neuron::format_name_list(similar));
  }
  if (!singletons.empty() && labels.of_pattern.size() >= kMinMeanClassSize * row_counts.size()) {
    notes.push_back("classes with only one row: " + neuron::format_name_list(singletons));
  }
}

void sort_classes(Labels& labels) {
  const auto get_sort_key = [](const std::string& name) {
    const std::string key = neuron::normalize_label(name);
    const std::optional<double> number = parse_number(key);
    return std::tuple(!number, number.value_or(0), key);
  };
  const std::vector<std::string> unsorted = labels.classes;
  std::ranges::sort(labels.classes, {}, get_sort_key);
  std::vector<std::size_t> new_indices;
  new_indices.reserve(unsorted.size());
  for (const std::string& name : unsorted) {
    new_indices.push_back(std::ranges::find(labels.classes, name) - labels.classes.begin());
  }
  for (std::size_t& index : labels.of_pattern) {
    if (index != Labels::kUnlabeled) index = new_indices[index];
  }
}

}  // namespace

Labels read_classes(const CsvTable& table, std::size_t column, std::vector<std::string>& notes) {
  Labels labels;
  std::unordered_map<std::string, std::size_t> class_indices;
  for (std::size_t row = 0; row < table.get_row_count(); ++row) {
    const std::optional<std::string> name = neuron::read_label(table, row, column);
    if (!name) {
      labels.of_pattern.push_back(Labels::kUnlabeled);
      ++labels.unlabeled_count;
      continue;
    }
    if (name->size() > kMaxLabelBytes) {
      throw table.make_error(row, column,
                             fmt::format("a label has at most {} bytes", kMaxLabelBytes));
    }
    const auto [entry, is_new] =
        class_indices.emplace(neuron::normalize_label(*name), labels.classes.size());
    if (is_new) labels.classes.push_back(*name);
    std::string& spelling = labels.classes[entry->second];
    if (name->size() < spelling.size()) spelling = *name;
    labels.of_pattern.push_back(entry->second);
    if (labels.classes.size() > kMaxClasses) {
      throw table.make_error(
          row, column,
          fmt::format("more than {} different labels; is this the column of classes?",
                      format_grouped(kMaxClasses)));
    }
  }
  if (labels.classes.empty())
    throw table.make_error(0, column, "the label is missing in every row");
  if (labels.classes.size() == 1) {
    throw table.make_error(
        0, column,
        fmt::format("every row has the label {}{}; a classifier needs at least two classes",
                    quote_string(labels.classes.front()),
                    labels.unlabeled_count > 0 ? ", or the label is missing" : ""));
  }
  sort_classes(labels);
  note_suspicious_classes(labels, notes);
  return labels;
}

std::vector<std::size_t> count_class_rows(const Labels& labels) {
  std::vector<std::size_t> row_counts(labels.classes.size());
  for (const std::size_t c : labels.of_pattern) {
    if (c != Labels::kUnlabeled) ++row_counts[c];
  }
  return row_counts;
}

Split split_rows(const Labels& labels, double fraction, std::uint64_t seed) {
  std::vector<std::size_t> remaining_counts = count_class_rows(labels);
  std::vector<std::size_t> quotas;
  quotas.reserve(remaining_counts.size());
  for (const std::size_t row_count : remaining_counts) {
    quotas.push_back(std::min<std::size_t>(std::lround(fraction * row_count), row_count - 1));
  }
  SplitMix random(seed);
  Split split;
  for (std::size_t row = 0; row < labels.of_pattern.size(); ++row) {
    const std::size_t c = labels.of_pattern[row];
    if (c == Labels::kUnlabeled) continue;
    const bool is_held_back = random.next_below(remaining_counts[c]--) < quotas[c];
    if (is_held_back) --quotas[c];
    (is_held_back ? split.held_back : split.training).push_back(row);
  }
  return split;
}

std::vector<Split> make_folds(const Labels& labels, std::size_t fold_count, std::uint64_t seed) {
  const std::size_t row_count = labels.of_pattern.size();
  std::vector<std::size_t> order(row_count);
  std::ranges::iota(order, 0);
  SplitMix random(seed);
  for (std::size_t k = 1; k < row_count; ++k) std::swap(order[k], order[random.next_below(k + 1)]);
  std::ranges::stable_sort(order, {}, [&](std::size_t row) { return labels.of_pattern[row]; });

  std::vector<std::size_t> row_folds(row_count);
  for (std::size_t k = 0; k < row_count; ++k) row_folds[order[k]] = k % fold_count;
  std::vector<Split> folds(fold_count);
  for (std::size_t fold = 0; fold < fold_count; ++fold) {
    for (std::size_t row = 0; row < row_count; ++row) {
      (row_folds[row] == fold ? folds[fold].held_back : folds[fold].training).push_back(row);
    }
  }
  return folds;
}

}  // namespace pulsesim::learning
