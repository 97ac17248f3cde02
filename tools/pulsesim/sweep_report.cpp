#include "tools/pulsesim/sweep_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>

#include "sim/support/csv_writer.h"
#include "sim/support/text.h"
#include "tools/pulsesim/design_options.h"
#include "tools/pulsesim/stimulus_options.h"

namespace pulsesim::cli {
namespace {

/// One number in the row of a point. The table, JSON and CSV are all made of these.
struct SweepField {
  std::string_view group;  ///< "inputs", "outputs" or "scc"
  std::string name;        ///< of the port or the pair
  std::string_view key;    ///< for an output: which of its statistics
  std::string digits;      ///< empty if the number is undefined
};

std::string format_finite(std::optional<double> value) {
  return value && std::isfinite(*value) ? fmt::to_string(*value) : "";
}

std::vector<SweepField> list_sweep_fields(const SweepReport& report, std::size_t point) {
  const auto& [design, stimulus, settings, result] = report;
  std::vector<SweepField> fields;
  for (const auto& [index, input] : std::views::enumerate(stimulus.inputs)) {
    if (input.kind == sweep::InputKind::kRandom) continue;
    fields.push_back({"inputs", input.port, "", format_level(stimulus.get_level(point, index))});
  }
  for (const auto& [index, name] : std::views::enumerate(result.outputs)) {
    const sweep::Estimate& estimate = result.get_estimate(point, index);
    const auto add = [&](std::string_view key, std::optional<double> value) {
      fields.push_back({"outputs", name, key, format_finite(value)});
    };
    fields.push_back({"outputs", name, "sum", estimate.sum});
    add("mean", estimate.mean);
    add("std_error", estimate.std_error);
    if (!settings.expected_means.contains(name)) continue;
    const double expected = settings.expected_means.at(name)[point];
    add("expected", expected);
    add("bias", estimate.mean - expected);
    add("rms_error", std::hypot(estimate.mean - expected, estimate.trial_deviation));
  }
  for (const auto& [index, pair] : std::views::enumerate(settings.scc_pairs)) {
    fields.push_back({"scc", pair.first + "," + pair.second, "",
                      format_finite(result.sccs[point * settings.scc_pairs.size() + index])});
  }
  return fields;
}

std::string format_json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Written by hand, because a sum can have more digits than a JSON library's integers.
std::string format_json_point(const std::vector<SweepField>& fields) {
  std::vector<std::string> groups;
  for (const std::string_view group : {"inputs", "outputs", "scc"}) {
    std::string members;
    for (const SweepField& field : fields) {
      if (field.group != group) continue;
      const std::string digits = field.digits.empty() ? "null" : field.digits;
      if (field.key.empty() || field.key == "sum") {
        members += (members.empty() ? "" : ",") + format_json_string(field.name) + ":";
        members += field.key.empty() ? digits : "{\"sum\":" + digits + "}";
      } else {
        members.insert(members.size() - 1, fmt::format(",\"{}\":{}", field.key, digits));
      }
    }
    if (group != "scc" || !members.empty()) {
      groups.push_back(fmt::format("\"{}\":{{{}}}", group, members));
    }
  }
  return fmt::format("{{{}}}", fmt::join(groups, ","));
}

nlohmann::ordered_json describe_design_json(const SweepReport& report) {
  const logic::Design& design = report.design;
  nlohmann::ordered_json json{{"top", design.spec.top},
                              {"gates", design.netlist.gates.size()},
                              {"flip_flops", design.netlist.flops.size()},
                              {"clock", nullptr},
                              {"resets", nlohmann::ordered_json::object()},
                              {"inputs", nlohmann::ordered_json::object()}};
  if (!design.clock.empty()) json["clock"] = design.clock;
  for (const auto& [port, level] : design.resets) json["resets"][port] = level ? 1 : 0;
  for (const auto& [port, kind] : report.stimulus.inputs) {
    json["inputs"][port] = {
        {"kind", std::array{"stream", "value", "random"}.at(std::to_underlying(kind))},
        {"width", design.netlist.inputs.at(port).size()}};
  }
  return json;
}

using SweepRows = std::vector<std::vector<std::string>>;

void print_aligned_rows(const SweepRows& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (auto [width, cell] : std::views::zip(widths, row)) width = std::max(width, cell.size());
  }
  for (const auto& row : rows) {
    std::string line;
    for (auto [width, cell] : std::views::zip(widths, row)) {
      line += fmt::format("  {:>{}}", cell, width);
    }
    fmt::print("{}\n", escape_control_characters(line));
  }
}

std::string format_rounded(const std::string& digits) {
  const std::optional<double> value = parse_number(digits);
  if (!value) return "-";
  return std::abs(*value) < 1e6 ? fmt::format("{:.5f}", *value) : fmt::format("{:.6g}", *value);
}

}  // namespace

void print_sweep_table(const SweepReport& report) {
  const auto& [design, stimulus, settings, result] = report;
  fmt::print("{}\n{} trials of {} cycles at each point\n\n", describe_design(design),
             format_grouped(stimulus.trial_count), format_grouped(stimulus.cycle_count));

  // A row for each point or, where that would be too wide, for each output at each point.
  const bool has_output_rows = result.outputs.size() > 4;
  SweepRows rows(1);
  for (std::size_t point = 0; point < stimulus.point_count; ++point) {
    std::vector<std::string> header;
    std::vector<std::string> inputs;
    if (!has_output_rows) rows.emplace_back();
    for (const SweepField& field : list_sweep_fields(report, point)) {
      if (field.group == "inputs") {
        header.push_back(field.name);
        (has_output_rows ? inputs : rows.back()).push_back(field.digits);
      } else if (has_output_rows && (field.key == "sum" || field.group == "scc")) {
        rows.push_back(inputs);
        rows.back().push_back(field.group == "scc" ? "scc " + field.name : field.name);
      }
      if (field.group == "inputs" || field.key == "sum") continue;
      rows.back().push_back(format_rounded(field.digits));
      if (has_output_rows) continue;
      header.push_back(field.group == "scc"  ? "scc " + field.name
                       : field.key == "mean" ? field.name
                                             : std::string(field.key));
    }
    if (has_output_rows) header.insert(header.end(), {"output", "mean", "std_error"});
    if (has_output_rows && !result.errors.empty()) {
      header.insert(header.end(), {"expected", "bias", "rms_error"});
    }
    rows.front() = std::move(header);
  }
  print_aligned_rows(rows);

  for (const auto& [name, error] : result.errors) {
    fmt::print("\n{}: bias {:+.5f} on average and {:.5f} at worst; RMS error of one trial:\n",
               escape_control_characters(name), error.bias, error.worst_bias);
    SweepRows lengths{{"cycles", "rms_error"}};
    for (const auto& [cycle_count, rms_error] : error.lengths) {
      lengths.push_back({format_grouped(cycle_count), format_rounded(format_finite(rms_error))});
    }
    print_aligned_rows(lengths);
  }
}

void print_sweep_json(const SweepReport& report) {
  const auto& [design, stimulus, settings, result] = report;
  nlohmann::ordered_json head{
      {"cycles", stimulus.cycle_count},
      {"warmup", stimulus.warmup_cycle_count},
      {"trials", stimulus.trial_count},
      {"engine", settings.engine == sweep::EngineKind::kLanes ? "lanes" : "verilator"},
      {"seconds", result.seconds},
      {"design", describe_design_json(report)}};
  for (const auto& [name, error] : result.errors) {
    auto& json = head["errors"][name] = {{"bias", error.bias},
                                         {"worst_bias", error.worst_bias},
                                         {"rms_error", error.lengths.back().rms_error}};
    for (const auto& [cycle_count, rms_error] : error.lengths) {
      json["lengths"].push_back({{"cycles", cycle_count}, {"rms_error", rms_error}});
    }
  }
  std::string text = head.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  text.pop_back();
  fmt::print("{},\"points\":[", text);
  for (std::size_t point = 0; point < stimulus.point_count; ++point) {
    fmt::print("{}{}", point == 0 ? "" : ",", format_json_point(list_sweep_fields(report, point)));
  }
  fmt::print("]}}\n");
}

void print_sweep_csv(const SweepReport& report) {
  CsvWriter csv;
  for (const SweepField& field : list_sweep_fields(report, 0)) {
    csv.add_text(field.group == "scc"
                     ? fmt::format("scc_{}", fmt::join(split_option_list(field.name, ','), "_"))
                 : field.key.empty() ? field.name
                                     : fmt::format("{}_{}", field.name, field.key));
  }
  csv.end_row();
  fmt::print("{}", csv.take_text());
  for (std::size_t point = 0; point < report.stimulus.point_count; ++point) {
    const std::vector<SweepField> fields = list_sweep_fields(report, point);
    fmt::print("{}\n", fmt::join(fields | std::views::transform(&SweepField::digits), ","));
  }
}

}  // namespace pulsesim::cli
