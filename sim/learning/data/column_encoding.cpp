#include "sim/learning/data/column_encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_set>

#include "sim/learning/data/classes.h"
#include "sim/learning/data/numeric_scaling.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

constexpr std::size_t kMaxCategories = 64;
constexpr std::size_t kFewCategories = 10;

struct ColumnCells {
  std::vector<double> numbers;  // in row order
  std::vector<std::size_t> text_rows;
  std::vector<std::size_t> missing_rows;
};

struct Category {
  std::string spelling;  // the first in the file
  std::size_t row_count = 0;
};

std::size_t count_distinct(std::vector<double> values) {
  std::ranges::sort(values);
  return std::ranges::unique(values).begin() - values.begin();
}

/// Row numbers predict the class perfectly in a file that was once sorted by class.
bool is_identifier(const std::string& name, const std::vector<double>& values) {
  constexpr std::size_t kMinCounterLength = 10;
  if (std::ranges::any_of(values, [](double v) { return v != std::floor(v); })) return false;
  const auto [low, high] = std::ranges::minmax(values);
  const std::size_t distinct_count = count_distinct(values);
  if (distinct_count == values.size() && distinct_count >= kMinCounterLength &&
      high - low + 1 == static_cast<double>(distinct_count)) {
    return true;
  }
  const std::string lower_case = to_lower_case(name);
  const std::string last_word = lower_case.substr(lower_case.find_last_of(" _.-") + 1);
  return 2 * distinct_count > values.size() && (last_word == "id" || lower_case == "index" ||
                                                name.ends_with("Id") || name.ends_with("ID"));
}

class ColumnEncoder {
 public:
  ColumnEncoder(const CsvTable& table, std::span<const std::size_t> rows,
                const DataOptions& options)
      : table_(table), rows_(rows), options_(options) {
    names_.insert_range(table.get_column_names());
  }

  void encode_column(std::size_t column, bool is_explicit) {
    column_ = column;
    name_ = table_.get_column_names()[column];
    if (name_.empty() || (!is_explicit && table_.is_unnamed_column(column))) {
      if (name_.empty()) name_ = fmt::format("column {}", column + 1);
      return drop_column("no name, as in a data frame's index");
    }
    if (!is_utf8(name_) || name_.size() > kMaxLabelBytes) {
      throw table_.get_file().make_error(
          fmt::format("the column name {} must be UTF-8, of at most {} bytes", quote_string(name_),
                      kMaxLabelBytes));
    }
    if (options_.encoding == Encoding::kVerbatim) return encode_verbatim();

    ColumnCells cells = read_cells();
    if (is_categorical(cells)) return encode_categories(cells, is_explicit);
    if (!cells.text_rows.empty()) static_cast<void>(table_.get_number(cells.text_rows[0], column));
    if (cells.numbers.empty()) return drop_column("no values");
    if (!is_explicit && cells.missing_rows.empty() && is_identifier(name_, read_all_numbers())) {
      return drop_column("a row number or identifier");
    }
    encode_numbers(cells);
  }

  std::vector<neuron::Input> finish(std::vector<std::string>& notes) && {
    std::string reasons;
    for (const auto& [reason, names] : dropped_) {
      notes.push_back(fmt::format("left out {} ({})", neuron::format_name_list(names), reason));
      reasons += "; " + notes.back();
    }
    if (inputs_.empty()) {
      throw table_.get_file().make_error("there is no column to learn from" + reasons);
    }
    for (const auto& [treatment, names] : treated_) {
      notes.push_back(fmt::format("{}: {}", neuron::format_name_list(names), treatment));
    }
    return std::move(inputs_);
  }

 private:
  void drop_column(const std::string& reason) { dropped_[reason].push_back(name_); }
  void note_treatment(const std::string& treatment) { treated_[treatment].push_back(name_); }

  [[nodiscard]] ColumnCells read_cells() const {
    ColumnCells cells;
    for (const std::size_t row : rows_) {
      if (const std::optional<double> number = table_.try_get_number(row, column_)) {
        cells.numbers.push_back(*number);
      } else {
        (table_.is_missing(row, column_) ? cells.missing_rows : cells.text_rows).push_back(row);
      }
    }
    return cells;
  }

  /// Includes the rows that are held back, without which a counter has gaps.
  [[nodiscard]] std::vector<double> read_all_numbers() const {
    std::vector<double> values;
    for (std::size_t row = 0; row < table_.get_row_count(); ++row) {
      if (const auto number = table_.try_get_number(row, column_)) values.push_back(*number);
    }
    return values;
  }

  /// Rare text among numbers is an error in the data, unless both are codes such as 1, 2 and "3+".
  [[nodiscard]] bool is_categorical(const ColumnCells& cells) const {
    const std::size_t text_count = cells.text_rows.size();
    if (text_count > cells.numbers.size()) return true;
    if (text_count < 3 || 50 * text_count < cells.numbers.size()) return false;
    std::unordered_set<std::string_view> texts;
    for (const std::size_t row : cells.text_rows) texts.insert(table_.get_text(row, column_));
    return count_distinct(cells.numbers) <= kFewCategories ||
           (texts.size() > kFewCategories && 10 * text_count > cells.numbers.size());
  }

  void add_numeric_input(double low, double high, neuron::Preprocessing steps) {
    if (!std::isfinite(high - low)) {
      throw table_.make_error(rows_.front(), column_, "the column's range is too wide");
    }
    inputs_.push_back({name_, low, high, std::move(steps)});
  }

  void add_derived_input(const std::string& suffix, neuron::Preprocessing steps) {
    std::string name = name_ + suffix;
    for (int k = 2; name.size() > neuron::kMaxNameBytes || !names_.insert(name).second; ++k) {
      name = fmt::format("{}_{}", name_, k);
    }
    steps.column = name_;
    inputs_.push_back({std::move(name), 0, 1, std::move(steps)});
  }

  void encode_verbatim() {
    double low = table_.get_number(rows_.front(), column_);
    double high = low;
    for (const std::size_t row : rows_) {
      const double value = table_.get_number(row, column_);
      low = std::min(low, value);
      high = std::max(high, value);
    }
    add_numeric_input(low, high > low ? high : low + std::max(1.0, std::abs(low)), {});
  }

  void encode_numbers(ColumnCells& cells) {
    std::vector<double>& values = cells.numbers;
    std::ranges::sort(values);
    const bool is_constant = values.front() == values.back();
    if (!is_constant) {
      NumericScaling scaling;
      if (options_.encoding == Encoding::kAutomatic) scaling = choose_scaling(values);
      if (scaling.kind == ScalingKind::kQuantile) note_treatment("long-tailed, scaled by quantile");
      if (scaling.kind == ScalingKind::kCompressedTails) note_treatment("outliers compressed");
      if (!cells.missing_rows.empty()) note_treatment("missing values replaced by the median");
      add_numeric_input(values.front(), values.back(),
                        {.missing_value = values[values.size() / 2],
                         .breakpoints = std::move(scaling.breakpoints)});
    }
    if (!add_missing_indicator(cells) && is_constant) drop_column("constant");
  }

  /// Adds none where missing cells are rare, or where another column has the same ones.
  bool add_missing_indicator(const ColumnCells& cells) {
    const std::size_t count = cells.missing_rows.size();
    if (count < 5 || 50 * count < rows_.size()) return false;
    if (!missing_patterns_.insert(cells.missing_rows).second) return false;
    note_treatment("a further input marks the missing values");
    add_derived_input(" is missing", {.indicates_missing = true});
    return true;
  }

  /// In order of decreasing frequency. Letter case does not distinguish categories.
  [[nodiscard]] std::vector<Category> read_categories() const {
    std::map<std::string, Category> by_lower_case;
    for (const std::size_t row : rows_) {
      if (table_.is_missing(row, column_)) continue;
      const std::string_view text = table_.get_text(row, column_);
      if (!is_utf8(text)) {
        throw table_.make_error(row, column_, "the cell is not UTF-8; save as CSV UTF-8");
      }
      Category& category = by_lower_case[to_lower_case(text)];
      if (category.row_count++ == 0) category.spelling = text;
    }
    std::vector<Category> categories;
    categories.reserve(by_lower_case.size());
    for (auto& [key, category] : by_lower_case) categories.push_back(std::move(category));
    std::ranges::stable_sort(categories, std::greater{}, &Category::row_count);
    return categories;
  }

  void encode_categories(const ColumnCells& cells, bool is_explicit) {
    std::vector<Category> categories = read_categories();
    const std::size_t present_count = rows_.size() - cells.missing_rows.size();
    const bool is_mostly_unique = categories.size() > kFewCategories
                                      ? 2 * categories.size() > present_count
                                      : categories.size() > 2 && categories[0].row_count == 1;
    const auto is_too_long = [](const Category& c) { return c.spelling.size() > kMaxLabelBytes; };
    if ((is_mostly_unique && !is_explicit) || std::ranges::any_of(categories, is_too_long)) {
      return drop_column("free text or identifiers");
    }
    if (categories.size() == 1) {
      if (!add_missing_indicator(cells)) drop_column("constant");
      return;
    }
    if (categories.size() == 2) {
      note_treatment("two categories, on one input");
      if (!cells.missing_rows.empty()) note_treatment("missing values lie between the categories");
      return add_derived_input("=" + categories[1].spelling,
                               {.category = categories[1].spelling,
                                .other_category = categories[0].spelling,
                                .missing_value = 0.5});
    }
    note_treatment(
        categories.size() > kMaxCategories
            ? fmt::format("an input for each of the {} commonest categories", kMaxCategories)
            : "an input for each category");
    if (!cells.missing_rows.empty()) note_treatment("missing values match no category");
    categories.resize(std::min(categories.size(), kMaxCategories));
    for (const Category& category : categories) {
      add_derived_input("=" + category.spelling,
                        {.category = category.spelling, .missing_value = 0});
    }
  }

  const CsvTable& table_;
  std::span<const std::size_t> rows_;
  const DataOptions& options_;
  std::size_t column_ = 0;
  std::string name_;  // of that column
  std::vector<neuron::Input> inputs_;
  std::unordered_set<std::string> names_;  // of the columns and of the derived inputs
  std::set<std::vector<std::size_t>> missing_patterns_;
  std::map<std::string, std::vector<std::string>> dropped_, treated_;  // column names, by message
};

}  // namespace

std::vector<neuron::Input> encode_columns(const CsvTable& table, std::span<const std::size_t> rows,
                                          const DataOptions& options,
                                          std::vector<std::string>& notes) {
  std::vector<bool> is_selected(table.get_column_count(), options.features.empty());
  const auto select = [&](const std::string& name, bool value) {
    is_selected[table.find_column(name).value()] = value;
  };
  for (const std::string& name : options.features) select(name, true);
  for (const std::string& name : options.ignored) select(name, false);
  if (!options.label.empty()) select(options.label, false);
  const bool is_only_column = std::ranges::count(is_selected, true) == 1;

  ColumnEncoder encoder(table, rows, options);
  for (std::size_t column = 0; column < is_selected.size(); ++column) {
    throw_if_interrupted();
    if (!is_selected[column]) continue;
    encoder.encode_column(
        column, !options.features.empty() || (is_only_column && !table.is_unnamed_column(column)));
  }
  return std::move(encoder).finish(notes);
}

}  // namespace pulsesim::learning
