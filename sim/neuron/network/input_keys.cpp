#include "sim/neuron/network/input_keys.h"

#include <algorithm>
#include <cmath>

#include "sim/neuron/chip/chip.h"

namespace pulsesim::neuron {
namespace {

void read_input_range(const TomlReader& reader, const toml::node& node, Input& input) {
  const toml::array* pair = node.as_array();
  if (pair == nullptr || pair->size() != 2) {
    reader.fail(node, "input_range must be [low, high], or a list of one such pair for each input");
  }
  input.low = reader.read_number((*pair)[0], "each end of input_range");
  input.high = reader.read_number((*pair)[1], "each end of input_range");
  if (input.low == input.high || !std::isfinite(input.high - input.low)) {
    reader.fail(node, "the ends of input_range must differ, and by a finite amount");
  }
  if (input.low > input.high) reader.fail(node, "input_range must have its low end first");
}

std::vector<Breakpoint> read_breakpoints(const TomlReader& reader, const toml::node& node) {
  std::vector<Breakpoint> points;
  for (const toml::node& element : reader.read_list(node, "breakpoints", kFullLevel + 1)) {
    const toml::array* pair = element.as_array();
    if (pair == nullptr || pair->size() != 2) {
      reader.fail(element, "a breakpoint must be [value, density]");
    }
    const Breakpoint point{reader.read_number((*pair)[0], "a breakpoint's value"),
                           reader.read_number((*pair)[1], "a breakpoint's density", 0, 1)};
    if (!points.empty() &&
        (point.value <= points.back().value || point.density < points.back().density ||
         !std::isfinite(point.value - points.back().value))) {
      reader.fail(element, "breakpoints must increase in value, and not decrease in density");
    }
    points.push_back(point);
  }
  if (points.size() < 2) reader.fail(node, "there must be at least two breakpoints");
  return points;
}

}  // namespace

void read_input_ranges(const TomlReader& reader, const toml::node& node, std::span<Input> inputs) {
  const toml::array* pairs = node.as_array();
  const bool is_per_input = pairs != nullptr && !pairs->empty() && (*pairs)[0].is_array();
  if (is_per_input && pairs->size() != inputs.size()) {
    reader.fail(node, fmt::format("input_range has {} pairs, but there are {} inputs",
                                  pairs->size(), inputs.size()));
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    read_input_range(reader, is_per_input ? (*pairs)[i] : node, inputs[i]);
  }
}

Preprocessing read_preprocessing(const TomlReader& reader, const toml::table& table) {
  reader.check_keys(table, {"input", "column", "category", "other_category", "indicates_missing",
                            "missing", "breakpoints"});
  Preprocessing steps;
  if (const toml::node* node = table.get("column")) steps.column = reader.read_name(*node);
  if (const toml::node* node = table.get("category")) steps.category = reader.read_name(*node);
  if (const toml::node* node = table.get("other_category")) {
    if (steps.category.empty()) reader.fail(*node, "'other_category' needs 'category'");
    steps.other_category = reader.read_name(*node);
  }
  if (const toml::node* node = table.get("indicates_missing")) {
    steps.indicates_missing = reader.read_boolean(*node, "indicates_missing");
    if (steps.indicates_missing && !steps.category.empty()) {
      reader.fail(*node, "'indicates_missing' excludes 'category'");
    }
  }
  if (const toml::node* node = table.get("missing")) {
    steps.missing_value = reader.read_number(*node, "missing");
  }
  if (const toml::node* node = table.get("breakpoints")) {
    steps.breakpoints = read_breakpoints(reader, *node);
  }
  return steps;
}

std::string format_input_ranges(std::span<const Input> inputs) {
  const auto is_default = [](const Input& input) { return input.low == 0 && input.high == 1; };
  if (std::ranges::all_of(inputs, is_default)) return "";
  return fmt::format("input_range = {}\n", format_toml_list(inputs, [](const Input& input) {
                       return fmt::format("[{}, {}]", input.low, input.high);
                     }));
}

std::string format_preprocessing(const Input& input) {
  const Preprocessing& steps = input.preprocessing;
  std::string text;
  const auto append_string = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) text += fmt::format("{} = {}\n", key, format_toml_string(value));
  };
  append_string("column", steps.column);
  append_string("category", steps.category);
  append_string("other_category", steps.other_category);
  if (steps.indicates_missing) text += "indicates_missing = true\n";
  if (steps.missing_value) text += fmt::format("missing = {}\n", *steps.missing_value);
  if (!steps.breakpoints.empty()) {
    text += fmt::format("breakpoints = {}\n",
                        format_toml_list(steps.breakpoints, [](const Breakpoint& point) {
                          return fmt::format("[{}, {}]", point.value, point.density);
                        }));
  }
  if (text.empty()) return text;
  return fmt::format("\n[[preprocess]]\ninput = {}\n{}", format_toml_string(input.name), text);
}

}  // namespace pulsesim::neuron
