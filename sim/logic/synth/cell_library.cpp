#include "sim/logic/synth/cell_library.h"

#include <algorithm>

#include "sim/logic/synth/liberty_syntax.h"
#include "sim/support/text.h"

namespace pulsesim::synth {
namespace {

/// The fields of `text` between commas, white space and line continuations.
std::vector<std::string_view> split_fields(std::string_view text) {
  constexpr std::string_view kSeparators = ", \t\n\\";
  std::vector<std::string_view> fields;
  for (std::size_t start = 0;
       (start = text.find_first_not_of(kSeparators, start)) != std::string_view::npos;) {
    fields.push_back(text.substr(start, text.find_first_of(kSeparators, start) - start));
    start += fields.back().size();
  }
  return fields;
}

class LibraryReader {
 public:
  explicit LibraryReader(const TextFile& file) : file_(file), root_(parse_liberty_syntax(file)) {
    time_unit_ = read_unit(root_.get_attribute("time_unit"), 1e-9) * 1e9;
    voltage_unit_ = read_unit(root_.get_attribute("voltage_unit"), 1);
    power_unit_ = read_unit(root_.get_attribute("leakage_power_unit"), 1e-9) * 1e3;
    if (const LibertyStatement* const unit = root_.find_child("capacitive_load_unit");
        unit != nullptr && unit->arguments.size() == 2) {
      capacitance_unit_ =
          read_number(unit->arguments[0]) * (to_lower_case(unit->arguments[1]) == "ff" ? 1e-3 : 1);
    }
    for (const LibertyStatement& child : root_.children) {
      if (child.name.ends_with("_template") && !child.arguments.empty())
        templates_[child.arguments[0]] = &child;
    }
  }

  CellLibrary read_library() const {
    CellLibrary library{std::string(root_.arguments.empty() ? "" : root_.arguments[0]),
                        read_attribute(root_, "nom_voltage"),
                        {}};
    for (const LibertyStatement& child : root_.children) {
      if (child.arguments.empty()) continue;
      if (child.name == "cell") library.cells.emplace(child.arguments[0], read_cell(child));
      if (child.name == "operating_conditions" &&
          child.arguments[0] == root_.get_attribute("default_operating_conditions")) {
        library.voltage = read_attribute(child, "voltage", library.voltage);
      }
    }
    library.voltage *= voltage_unit_;
    if (library.cells.empty()) throw file_.make_error("the library has no cells");
    return library;
  }

 private:
  [[noreturn]] void fail(std::string_view token, const std::string& message) const {
    throw InputError(file_.format_diagnostic(token.data() - file_.get_text().data(), message));
  }

  double read_number(std::string_view token) const {
    const std::optional<double> number = parse_number(token);
    if (!number) fail(token, "expected a number, not " + quote_string(token));
    return *number;
  }

  double read_attribute(const LibertyStatement& group, std::string_view name,
                        double absent = 0) const {
    const std::string_view text = group.get_attribute(name);
    return text.empty() ? absent : read_number(text);
  }

  /// A unit such as "10ps" or "1V", in SI base units.
  double read_unit(std::string_view text, double absent) const {
    constexpr std::string_view kPrefixes = "munpf";
    if (text.empty()) return absent;
    const std::size_t digit_count =
        std::min(text.find_first_not_of("0123456789."), text.size() - 1);
    double unit = read_number(text.substr(0, digit_count));
    for (std::size_t power = kPrefixes.find(text[digit_count]) + 1; power > 0; --power)
      unit /= 1000;
    return unit;
  }

  std::vector<double> read_numbers(const LibertyStatement* attribute, double unit) const {
    std::vector<double> numbers;
    if (attribute == nullptr) return numbers;
    for (const std::string_view row : attribute->arguments) {
      for (const std::string_view field : split_fields(row))
        numbers.push_back(unit * read_number(field));
    }
    return numbers;
  }

  LookupTable read_table(const LibertyStatement* group, double unit) const {
    LookupTable table;
    if (group == nullptr) return table;
    table.values = read_numbers(group->find_child("values"), unit);
    const auto found =
        group->arguments.empty() ? templates_.end() : templates_.find(group->arguments[0]);
    bool is_transposed = false;
    for (const std::string digit : {"1", "2"}) {
      const std::string_view variable =
          found == templates_.end() ? "" : found->second->get_attribute("variable_" + digit);
      if (variable.empty()) break;
      const bool is_load = variable.contains("capacitance");
      const std::size_t axis = is_load || variable.starts_with("constrained") ? 1 : 0;
      const LibertyStatement* const index = group->find_child("index_" + digit);
      table.axes[axis] =
          read_numbers(index != nullptr ? index : found->second->find_child("index_" + digit),
                       is_load ? capacitance_unit_ : time_unit_);
      is_transposed = digit == "2" && axis == 0;
    }
    const std::size_t row_count = std::max(table.axes[0].size(), 1UZ);
    const std::size_t column_count = std::max(table.axes[1].size(), 1UZ);
    if (table.values.size() != row_count * column_count) {
      fail(group->name, "expected a table of one or two dimensions, with a value for each index");
    }
    const std::vector<double> original = table.values;
    for (std::size_t index = 0; is_transposed && index < original.size(); ++index) {
      table.values[index] = original[index % column_count * row_count + index / column_count];
    }
    return table;
  }

  ByEdge<LookupTable> read_tables(const LibertyStatement& group, const char* rise, const char* fall,
                                  double unit) const {
    return {read_table(group.find_child(rise), unit), read_table(group.find_child(fall), unit)};
  }

  void read_timing(const LibertyStatement& group, const Cell& cell, CellPin& pin) const {
    const std::string_view type = group.get_attribute("timing_type");
    if (type.starts_with("setup"))
      pin.setup_times.push_back(
          read_tables(group, "rise_constraint", "fall_constraint", time_unit_));
    if (!pin.is_output) return;
    using enum TimingArc::Sense;
    const std::string_view sense = group.get_attribute("timing_sense");
    for (const std::string_view name : split_fields(group.get_attribute("related_pin"))) {
      const std::optional<std::size_t> from = cell.find_pin(name);
      if (!from) continue;
      pin.arcs.push_back({*from,
                          type.ends_with("_edge")     ? kClockEdge
                          : sense == "positive_unate" ? kPositive
                          : sense == "negative_unate" ? kNegative
                                                      : kNonUnate,
                          type == "clear" || type == "preset",
                          read_tables(group, "cell_rise", "cell_fall", time_unit_),
                          read_tables(group, "rise_transition", "fall_transition", time_unit_)});
    }
  }

  InternalEnergy read_energy(const LibertyStatement& group, const Cell& cell) const {
    const bool is_symmetric = group.find_child("power") != nullptr;
    const std::vector<std::string_view> related = split_fields(group.get_attribute("related_pin"));
    return {related.empty() ? std::nullopt : cell.find_pin(related.front()),
            read_tables(group, is_symmetric ? "power" : "rise_power",
                        is_symmetric ? "power" : "fall_power",
                        capacitance_unit_ * voltage_unit_ * voltage_unit_)};
  }

  Cell read_cell(const LibertyStatement& group) const {
    Cell cell{read_attribute(group, "area"),
              power_unit_ * read_attribute(group, "cell_leakage_power"),
              {},
              {}};
    std::vector<const LibertyStatement*> pin_groups;
    for (const LibertyStatement& child : group.children) {
      if (child.name == "ff" && child.arguments.size() == 2) {
        const auto get = [&](const char* name) { return std::string(child.get_attribute(name)); };
        cell.flip_flop = {std::string(child.arguments[0]), std::string(child.arguments[1]),
                          get("next_state"), get("clear"), get("preset")};
      }
      if (child.name != "pin") continue;
      const double capacitance = read_attribute(child, "capacitance");
      for (const std::string_view name : child.arguments) {
        pin_groups.push_back(&child);
        cell.pins.push_back(
            {std::string(name),
             child.get_attribute("direction") == "output",
             std::string(child.get_attribute("function")),
             {capacitance_unit_ * read_attribute(child, "rise_capacitance", capacitance),
              capacitance_unit_ * read_attribute(child, "fall_capacitance", capacitance)}});
      }
    }
    for (std::size_t pin = 0; pin < cell.pins.size(); ++pin) {
      for (const LibertyStatement& child : pin_groups[pin]->children) {
        if (child.name == "timing") read_timing(child, cell, cell.pins[pin]);
        if (child.name == "internal_power")
          cell.pins[pin].energies.push_back(read_energy(child, cell));
      }
    }
    return cell;
  }

  const TextFile& file_;
  LibertyStatement root_;
  std::map<std::string_view, const LibertyStatement*> templates_;
  double time_unit_ = 1, capacitance_unit_ = 1, voltage_unit_ = 1, power_unit_ = 1;
};

/// The segment of `axis` to use for `value`, and the position along it, where 0 and 1 are its ends.
std::pair<std::size_t, double> locate_on_axis(const std::vector<double>& axis, double value) {
  if (axis.size() < 2) return {0, 0};
  const std::size_t index =
      std::upper_bound(axis.begin() + 1, axis.end() - 1, value) - axis.begin() - 1;
  return {index, (value - axis[index]) / (axis[index + 1] - axis[index])};
}

}  // namespace

double LookupTable::look_up(double transition, double second) const {
  if (values.empty()) return 0;
  const auto [row, row_share] = locate_on_axis(axes[0], transition);
  const auto [column, column_share] = locate_on_axis(axes[1], second);
  const auto look_up_row = [&](std::size_t index) {
    const double* const pair = &values[index * std::max(axes[1].size(), 1UZ) + column];
    return axes[1].size() < 2 ? pair[0] : std::lerp(pair[0], pair[1], column_share);
  };
  return axes[0].size() < 2 ? look_up_row(0)
                            : std::lerp(look_up_row(row), look_up_row(row + 1), row_share);
}

std::optional<std::size_t> Cell::find_pin(std::string_view name) const {
  const auto pin = std::ranges::find(pins, name, &CellPin::name);
  return pin == pins.end() ? std::nullopt : std::optional<std::size_t>(pin - pins.begin());
}

CellLibrary parse_cell_library(const TextFile& file) { return LibraryReader(file).read_library(); }

}  // namespace pulsesim::synth
