#include "sim/neuron/run/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

constexpr std::size_t kMaxUnknownClasses = 200;
constexpr std::size_t kMaxListedClasses = 12;

/// Larger integers may differ and yet round to one double.
constexpr double kMaxExactLabel = 1e15;

/// The index of the only class that satisfies `matches`.
template <class Predicate>
std::optional<std::size_t> find_unique_class(std::span<const std::string> classes,
                                             const Predicate& matches) {
  if (std::ranges::count_if(classes, matches) != 1) return std::nullopt;
  return std::ranges::find_if(classes, matches) - classes.begin();
}

/// For a cell that is not written as any of `classes`. `spellings` has every cell of its column.
std::optional<std::size_t> find_equivalent_class(
    const CsvTable& table, std::size_t row, std::size_t column,
    std::span<const std::string> classes, const std::unordered_set<std::string_view>& spellings) {
  const std::string_view text = table.get_text(row, column);
  const std::string key = normalize_label(text);
  if (const auto index = find_unique_class(
          classes, [&](const std::string& name) { return normalize_label(name) == key; })) {
    return index;
  }
  const std::optional<double> value = parse_number(boost::replace_all_copy(key, ",", "."));
  if (!value || std::abs(*value) >= kMaxExactLabel) {
    const std::string lower_case = to_lower_case(text);
    return find_unique_class(
        classes, [&](const std::string& name) { return to_lower_case(name) == lower_case; });
  }
  const std::optional<std::size_t> index = find_unique_class(
      classes, [&](const std::string& name) { return parse_number(name) == value; });
  return index && !spellings.contains(classes[*index]) ? index : std::nullopt;
}

}  // namespace

std::string normalize_label(std::string_view label) {
  std::string key = boost::replace_first_copy(std::string(label), "\u2212", "-");
  if (std::string lower_case = to_lower_case(key); lower_case == "true" || lower_case == "false")
    return lower_case;
  // A comma before three zeros may be digit grouping.
  const std::size_t mark = key.find_last_not_of('0');
  if (mark != std::string::npos &&
      (key[mark] == '.' || (key[mark] == ',' && !key.ends_with(",000"))) &&
      key.find_first_not_of("-0123456789") == mark && mark > 0) {
    key.resize(mark);
  }
  return key;
}

std::optional<std::string> read_label(const CsvTable& table, std::size_t row, std::size_t column) {
  const std::string_view text = table.get_text(row, column);
  if (table.is_missing(row, column)) return std::nullopt;
  if (!is_utf8(text))
    throw table.make_error(row, column, "the label is not UTF-8; save as CSV UTF-8");
  return std::string(text);
}

Labels read_labels(const CsvTable& table, const std::string& column_name, const Network& network) {
  std::vector<std::string> known = network.labels;
  if (known.empty()) {
    for (const std::size_t output : network.outputs) known.push_back(network.neurons[output].name);
  }
  const std::size_t column = table.find_column(column_name).value();
  const auto make_error = [&](std::size_t row, std::string_view problem) {
    const auto listed = std::span(known).first(std::min(known.size(), kMaxListedClasses));
    return table.make_error(
        row, column,
        fmt::format("{} of the network's classes, which are {}{}", problem,
                    escape_control_characters(fmt::to_string(fmt::join(listed, ", "))),
                    listed.size() == known.size() ? "" : ", ..."));
  };
  std::unordered_set<std::string_view> spellings;
  for (std::size_t row = 0; row < table.get_row_count(); ++row)
    spellings.insert(table.get_text(row, column));

  // The network's classes come first, so one that is named NA is not a missing value.
  std::unordered_map<std::string_view, std::size_t> class_indices;
  for (std::size_t c = 0; c < known.size(); ++c) class_indices.emplace(known[c], c);
  Labels labels{known, {}};
  for (std::size_t row = 0; row < table.get_row_count(); ++row) {
    const auto [entry, is_new] =
        class_indices.emplace(table.get_text(row, column), Labels::kUnlabeled);
    if (const std::optional<std::string> label =
            is_new ? read_label(table, row, column) : std::nullopt) {
      entry->second = find_equivalent_class(table, row, column, known, spellings)
                          .value_or(labels.classes.size());
      if (entry->second == labels.classes.size()) labels.classes.push_back(*label);
      if (labels.classes.size() > known.size() + kMaxUnknownClasses) {
        throw make_error(row, fmt::format("more than {} labels are none", kMaxUnknownClasses));
      }
    }
    labels.of_pattern.push_back(entry->second);
    if (entry->second == Labels::kUnlabeled) ++labels.unlabeled_count;
  }
  if (labels.unlabeled_count == table.get_row_count())
    throw table.make_error(0, column, "the label is missing in every row");
  if (std::ranges::min(labels.of_pattern) >= known.size()) {
    throw make_error(0, fmt::format("neither {} nor any other label is one",
                                    quote_string(table.get_text(0, column))));
  }
  return labels;
}

}  // namespace pulsesim::neuron
