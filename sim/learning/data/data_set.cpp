#include "sim/learning/data/data_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "sim/learning/data/classes.h"
#include "sim/learning/data/column_encoding.h"
#include "sim/neuron/network/idx_file.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

void check_data_size(const std::string& path, std::size_t input_count, std::size_t row_count) {
  if (input_count <= neuron::kMaxInputs && input_count * row_count <= kMaxDataValues) return;
  throw InputError(fmt::format(
      "{}: {} rows of {} inputs exceed the limit of {} inputs or {} values",
      escape_control_characters(path), format_grouped(row_count), format_grouped(input_count),
      format_grouped(neuron::kMaxInputs), format_grouped(kMaxDataValues)));
}

Split choose_rows(const neuron::Labels& labels, std::size_t row_count, const DataOptions& options) {
  constexpr double kMaxHeldBackRows = 10'000;
  if (options.label.empty()) {
    Split split{std::vector<std::size_t>(row_count), {}};
    std::ranges::iota(split.training, 0);
    return split;
  }
  return split_rows(
      labels, options.held_back_fraction.value_or(std::min(0.1, kMaxHeldBackRows / row_count)),
      options.seed);
}

void note_unlabeled_rows(const neuron::Labels& labels, std::string_view kind,
                         std::vector<std::string>& notes) {
  if (labels.unlabeled_count == 0) return;
  notes.push_back(fmt::format("left out {} unlabeled {}{}", format_grouped(labels.unlabeled_count),
                              kind, labels.unlabeled_count == 1 ? "" : "s"));
}

std::vector<float> read_raw_values(const CsvTable& table,
                                   const std::vector<neuron::Input>& inputs) {
  std::vector<std::size_t> columns;
  columns.reserve(inputs.size());
  for (const neuron::Input& input : inputs)
    columns.push_back(table.find_column(input.name).value());
  std::vector<float> values;
  values.reserve(table.get_row_count() * columns.size());
  for (std::size_t row = 0; row < table.get_row_count(); ++row) {
    for (const std::size_t column : columns) values.push_back(table.get_number(row, column));
  }
  return values;
}

/// Reads patterns as a classifier does, whether or not the data has labels.
neuron::Patterns read_saturating(const CsvTable& table, const DataSet& data,
                                 neuron::InputReport& report) {
  neuron::Network network = data.make_empty_network();
  network.labels.resize(1);
  return neuron::read_patterns(table, network, &report);
}

DataSet read_csv_data(const std::string& path, const DataOptions& options, Split& split,
                      std::vector<std::string>& notes) {
  std::vector<std::string> required_names = options.features;
  if (!options.label.empty()) required_names.insert(required_names.begin(), options.label);
  required_names.append_range(options.ignored);
  const CsvTable table = CsvTable::read(path, required_names);

  DataSet data;
  if (!options.label.empty()) {
    data.labels = read_classes(table, table.find_column(options.label).value(), notes);
  }
  split = choose_rows(data.labels, table.get_row_count(), options);
  data.inputs = encode_columns(table, split.training, options, notes);
  check_data_size(path, data.inputs.size(), table.get_row_count());
  neuron::InputReport report;
  data.patterns = read_saturating(table, data, report);
  report.missing = {};  // which encode_columns() has noted
  notes.append_range(report.describe());
  if (options.encoding == Encoding::kVerbatim)
    data.raw_values = read_raw_values(table, data.inputs);
  return data;
}

std::vector<std::size_t> select_pixels(const std::string& path, std::size_t pixel_count,
                                       const DataOptions& options) {
  std::vector<std::string> names;
  names.reserve(pixel_count);
  for (std::size_t k = 0; k < pixel_count; ++k) names.push_back(neuron::get_pixel_name(k));
  std::vector<bool> is_selected(pixel_count, options.features.empty());
  for (const auto* list : {&options.features, &options.ignored}) {
    for (const std::string& name : *list) {
      const auto found = std::ranges::find(names, to_lower_case(name));
      if (found == names.end()) {
        throw InputError(fmt::format("{}: there is no column {}; the columns are {} to {}",
                                     escape_control_characters(path), quote_string(name),
                                     names.front(), names.back()));
      }
      is_selected[found - names.begin()] = list == &options.features;
    }
  }
  std::vector<std::size_t> pixels;
  for (std::size_t k = 0; k < pixel_count; ++k) {
    if (is_selected[k]) pixels.push_back(k);
  }
  if (pixels.empty()) throw InputError("there is no column to learn from");
  return pixels;
}

/// Every pixel is scaled linearly from 0 to 255, so the images need no table of text cells.
DataSet read_idx_data(const std::string& path, const DataOptions& options, Split& split,
                      std::vector<std::string>& notes) {
  constexpr int kMaxPixel = 255;
  const neuron::IdxArray images = neuron::read_idx_file(path);
  check_data_size(path, images.column_count, images.row_count);
  DataSet data;
  if (!options.label.empty()) {
    const neuron::IdxArray labels = neuron::read_idx_labels(path, options.label, images.row_count);
    const TextFile text(path, fmt::format("label\n{}\n", fmt::join(labels.values, "\n")));
    data.labels = read_classes(CsvTable(text, {"label"}), 0, notes);
  }
  split = choose_rows(data.labels, images.row_count, options);

  const std::vector<std::size_t> pixels = select_pixels(path, images.column_count, options);
  for (const std::size_t k : pixels)
    data.inputs.push_back({neuron::get_pixel_name(k), 0, kMaxPixel});
  std::array<std::uint16_t, kMaxPixel + 1> levels{};
  for (int value = 0; value <= kMaxPixel; ++value) {
    levels[value] = neuron::density_to_level(data.inputs.front().to_density(value));
  }
  data.patterns = {images.row_count, pixels.size(), {}};
  data.patterns.levels.reserve(images.row_count * pixels.size());
  for (std::size_t row = 0; row < images.row_count; ++row) {
    for (const std::size_t k : pixels) {
      const std::uint8_t value = images.values[row * images.column_count + k];
      data.patterns.levels.push_back(levels[value]);
      if (options.encoding == Encoding::kVerbatim) data.raw_values.push_back(value);
    }
  }
  return data;
}

}  // namespace

DataSet DataSet::select_rows(std::span<const std::size_t> rows) const {
  const std::size_t width = inputs.size();
  DataSet subset{inputs, {rows.size(), width, {}}, {labels.classes, {}}};
  subset.patterns.levels.reserve(rows.size() * width);
  for (const std::size_t row : rows) {
    subset.patterns.levels.append_range(std::span(patterns.levels).subspan(row * width, width));
    if (!labels.of_pattern.empty()) subset.labels.of_pattern.push_back(labels.of_pattern[row]);
    if (!raw_values.empty()) {
      subset.raw_values.append_range(std::span(raw_values).subspan(row * width, width));
    }
  }
  return subset;
}

neuron::Network DataSet::make_empty_network() const {
  neuron::Network network;
  network.chip = neuron::ChipKind::kPlus;
  network.inputs = inputs;
  network.labels = labels.classes;
  return network;
}

PreparedData read_data_set(const std::string& path, const DataOptions& options) {
  PreparedData prepared;
  Split split;
  const auto read_data = neuron::is_idx_file(path) ? read_idx_data : read_csv_data;
  DataSet data = read_data(path, options, split, prepared.notes);
  note_unlabeled_rows(data.labels, "row", prepared.notes);
  prepared.held_back = data.select_rows(split.held_back);
  prepared.held_back_rows = std::move(split.held_back);
  prepared.training = split.training.size() == data.patterns.count
                          ? std::move(data)
                          : data.select_rows(split.training);
  return prepared;
}

DataSet read_test_set(const std::string& path, const std::string& label, const DataSet& training,
                      std::vector<std::string>& notes) {
  const neuron::Network network = training.make_empty_network();
  const CsvTable table = neuron::read_pattern_table(
      path, network, label.empty() ? std::vector<std::string>() : std::vector{label});
  check_data_size(path, network.inputs.size(), table.get_row_count());
  neuron::InputReport report;
  DataSet data{network.inputs, read_saturating(table, training, report), {}};
  for (const std::string& line : report.describe()) notes.push_back("test file: " + line);
  if (!training.raw_values.empty()) data.raw_values = read_raw_values(table, data.inputs);
  if (label.empty()) return data;

  data.labels = neuron::read_labels(table, label, network);
  for (const std::string& name : std::span(data.labels.classes).subspan(network.labels.size())) {
    notes.push_back(fmt::format("the network has no class {}, so those rows count as wrong",
                                quote_string(name)));
  }
  note_unlabeled_rows(data.labels, "test row", notes);
  if (data.labels.unlabeled_count == 0) return data;
  return data.select_rows(split_rows(data.labels, 0, 0).training);
}

}  // namespace pulsesim::learning
