#include "sim/neuron/network/patterns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>

#include "sim/neuron/network/idx_file.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

/// Converts the cells of one column to the levels of the inputs that read it.
class ColumnDecoder {
 public:
  ColumnDecoder(const CsvTable& table, const Network& network, std::size_t column)
      : table_(table), network_(network), column_(column) {}

  void add_input(std::size_t index) {
    const Input& input = network_.inputs[index];
    const Preprocessing& steps = input.preprocessing;
    if (!inputs_.empty()) {
      const Input& first = network_.inputs[inputs_.front().index];
      if (first.get_column_name() != input.get_column_name()) {
        throw table_.get_file().make_error(fmt::format("the inputs {} and {} need a column each",
                                                       quote_string(first.name),
                                                       quote_string(input.name)));
      }
    }
    inputs_.push_back({index, to_lower_case(steps.category)});
    is_numeric_ = is_numeric_ || steps.is_numeric();
    for (const std::string& category : {steps.category, steps.other_category}) {
      if (!category.empty()) categories_.insert(to_lower_case(category));
    }
  }

  void decode_row(std::size_t row, std::span<std::uint16_t> levels) {
    std::optional<double> number;
    if (is_numeric_) number = table_.try_get_number(row, column_);
    const bool is_missing = !number && table_.is_missing(row, column_);
    std::string category;
    if (is_missing) {
      ++missing_count_;
    } else if (!categories_.empty()) {
      category = to_lower_case(table_.get_text(row, column_));
      if (!categories_.contains(category)) count_outlier(row, unknown_count_);
    }

    for (const auto& [index, input_category] : inputs_) {
      const Input& input = network_.inputs[index];
      const Preprocessing& steps = input.preprocessing;
      double value = 0;
      if (steps.indicates_missing) {
        value = is_missing ? 1 : 0;
      } else if (is_missing && steps.missing_value) {
        value = *steps.missing_value;
      } else if (!is_missing && !input_category.empty()) {
        value = category == input_category ? 1 : 0;
      } else {
        value = number ? *number : table_.get_number(row, column_);  // which throws
        if (value < input.low || value > input.high) count_saturation(row, input, value);
      }
      levels[index] = density_to_level(input.to_density(value));
    }
  }

  /// Whether the cells that are far out of range, or of no known category, are too many to be
  /// unusual values.
  [[nodiscard]] bool is_mismatched() const {
    const std::size_t present_count = table_.get_row_count() - missing_count_;
    return (far_count_ >= 2 && 2 * far_count_ > present_count) ||
           (far_count_ >= 5 && 4 * far_count_ > present_count) ||
           (unknown_count_ >= 5 && unknown_count_ == present_count);
  }

  [[nodiscard]] bool has_only_far_values() const { return far_count_ == table_.get_row_count(); }

  [[nodiscard]] InputError make_mismatch_error() const {
    const Input& input = network_.inputs[inputs_.front().index];
    const std::string cell = quote_string(table_.get_text(first_outlier_row_, column_));
    return table_.make_error(
        first_outlier_row_, column_,
        far_count_ == 0
            ? fmt::format("neither {} nor any other cell is a category of the network, such as {}",
                          cell, quote_string(input.preprocessing.category))
            : fmt::format("{} is far outside input_range [{}, {}], as are {} of {} rows; is the "
                          "data on another scale?",
                          cell, input.low, input.high, format_grouped(far_count_),
                          format_grouped(table_.get_row_count())));
  }

  void add_to_report(InputReport& report) const {
    const auto add = [&](InputReport::Cells& cells, std::size_t count) {
      if (count > 0) cells.column_names.push_back(table_.get_column_names()[column_]);
      cells.count += count;
    };
    add(report.saturated, saturated_count_);
    add(report.missing, missing_count_);
    add(report.unknown_category, unknown_count_);
  }

 private:
  struct DecodedInput {
    std::size_t index;
    std::string category;  // in lower case
  };

  void count_outlier(std::size_t row, std::size_t& count) {
    if (far_count_ + unknown_count_ == 0) first_outlier_row_ = row;
    ++count;
  }

  void count_saturation(std::size_t row, const Input& input, double value) {
    if (!network_.is_classifier()) {
      throw table_.make_error(
          row, column_,
          fmt::format("{} is outside input_range [{}, {}]; is the data on another scale?", value,
                      input.low, input.high));
    }
    ++saturated_count_;
    const double margin = (input.high - input.low) / 2;
    if (value < input.low - margin || value > input.high + margin) count_outlier(row, far_count_);
  }

  const CsvTable& table_;
  const Network& network_;
  std::size_t column_;
  std::vector<DecodedInput> inputs_;
  std::unordered_set<std::string> categories_;  // in lower case
  bool is_numeric_ = false;
  std::size_t saturated_count_ = 0;
  std::size_t far_count_ = 0;  // of those, outside by more than half of the range's width
  std::size_t missing_count_ = 0;
  std::size_t unknown_count_ = 0;
  std::size_t first_outlier_row_ = 0;
};

std::vector<ColumnDecoder> make_decoders(const CsvTable& table, const Network& network) {
  std::vector<ColumnDecoder> decoders;
  std::vector<std::optional<std::size_t>> decoder_indices(table.get_column_count());
  for (std::size_t i = 0; i < network.inputs.size(); ++i) {
    const std::size_t column = table.find_column(network.inputs[i].get_column_name()).value();
    if (!decoder_indices[column]) {
      decoder_indices[column] = decoders.size();
      decoders.emplace_back(table, network, column);
    }
    decoders[*decoder_indices[column]].add_input(i);
  }
  return decoders;
}

void check_scales(std::span<const ColumnDecoder> decoders) {
  std::size_t far_column_count = 0;  // identifies the scale of a file of one row
  for (const ColumnDecoder& decoder : decoders) {
    if (decoder.is_mismatched() || (decoder.has_only_far_values() && ++far_column_count > 1)) {
      throw decoder.make_mismatch_error();
    }
  }
}

}  // namespace

std::uint16_t density_to_level(double density) {
  // Twice the level, truncated, gives the result of lround() without its call.
  return (static_cast<int>(std::clamp(density, 0.0, 1.0) * (2 * kFullLevel)) + 1) / 2;
}

Patterns make_one_hot_patterns(std::size_t input_count) {
  Patterns patterns{std::max<std::size_t>(input_count, 1), input_count, {}};
  patterns.levels.resize(input_count * input_count);
  for (std::size_t i = 0; i < input_count; ++i) patterns.levels[i * input_count + i] = kFullLevel;
  return patterns;
}

std::vector<std::string> InputReport::describe() const {
  std::vector<std::string> lines;
  const auto append = [&](const Cells& cells, std::string_view subject, std::string_view effect) {
    if (cells.count == 0) return;
    lines.push_back(fmt::format("{} {}{} in {}: {}", format_grouped(cells.count), subject,
                                cells.count == 1 ? "" : "s", format_name_list(cells.column_names),
                                effect));
  };
  append(saturated, "out-of-range value", "saturated");
  append(missing, "missing value", "replaced as the network file specifies");
  append(unknown_category, "unknown category value", "no category's input is high");
  return lines;
}

std::string format_name_list(const std::vector<std::string>& names) {
  constexpr std::size_t kMaxShown = 12;
  std::vector<std::string> parts;
  for (std::size_t k = 0; k < std::min(names.size(), kMaxShown); ++k) {
    parts.push_back(quote_string(names[k]));
  }
  if (names.size() > kMaxShown) parts.push_back(format_grouped(names.size() - kMaxShown) + " more");
  if (parts.size() == 1) return parts.front();
  return fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

CsvTable read_pattern_table(const std::string& path, const Network& network,
                            const std::vector<std::string>& other_columns) {
  std::vector<std::string> required = network.get_column_names();
  required.insert(required.end(), other_columns.begin(), other_columns.end());
  return read_data_table(path, required);
}

Patterns read_patterns(const CsvTable& table, const Network& network, InputReport* report) {
  const std::size_t row_count = table.get_row_count();
  if (row_count > kMaxPatterns) {
    throw table.get_file().make_error(fmt::format("{} patterns is more than the limit of {}",
                                                  format_grouped(row_count),
                                                  format_grouped(kMaxPatterns)));
  }
  std::vector<ColumnDecoder> decoders = make_decoders(table, network);
  Patterns patterns{row_count, network.inputs.size(), {}};
  patterns.levels.resize(row_count * patterns.inputs);
  for (std::size_t row = 0; row < row_count; ++row) {
    throw_if_interrupted();
    const auto levels = std::span(patterns.levels).subspan(row * patterns.inputs, patterns.inputs);
    for (ColumnDecoder& decoder : decoders) decoder.decode_row(row, levels);
  }
  check_scales(decoders);
  if (report != nullptr) {
    for (const ColumnDecoder& decoder : decoders) decoder.add_to_report(*report);
  }
  return patterns;
}

}  // namespace pulsesim::neuron
