#include "tools/pulsesim/synth_report.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/support/csv_writer.h"
#include "sim/support/text.h"

namespace pulsesim::cli {
namespace {

/// The blocks, then the total.
std::vector<synth::BlockSummary> list_synth_rows(const SynthReport& report) {
  std::vector<synth::BlockSummary> rows = report.summary.blocks;
  rows.push_back(report.summary.total);
  rows.back().name = "all";
  return rows;
}

nlohmann::ordered_json make_synth_block_json(const synth::BlockSummary& block) {
  nlohmann::ordered_json json = {{"cells", block.cell_count},
                                 {"flip_flops", block.flip_flop_count},
                                 {"area_um2", block.area},
                                 {"max_frequency_mhz", nullptr}};
  if (const std::optional<double> frequency = block.get_max_frequency_mhz())
    json["max_frequency_mhz"] = *frequency;
  if (block.energy) json["energy_pj_per_cycle"] = block.energy->get_total();
  return json;
}

}  // namespace

void print_synth_table(const SynthReport& report) {
  const std::optional<synth::CycleEnergy>& energy = report.summary.total.energy;
  fmt::print("{} in {}\n\n", report.top, escape_control_characters(report.library));
  fmt::print("{:<14} {:>9} {:>10} {:>12} {:>7}{}\n", "block", "cells", "flip-flops", "area um^2",
             "MHz", energy ? "   pJ/cycle" : "");
  for (const synth::BlockSummary& row : list_synth_rows(report)) {
    const std::optional<double> frequency = row.get_max_frequency_mhz();
    fmt::print(
        "{:<14} {:>9} {:>10} {:>12} {:>7}{}\n", row.name, format_grouped(row.cell_count),
        format_grouped(row.flip_flop_count),
        row.area < 100 ? fmt::format("{:.3g}", row.area) : format_grouped(std::llround(row.area)),
        frequency ? format_grouped(std::llround(*frequency)) : "-",
        row.energy ? fmt::format(" {:>10.5g}", row.energy->get_total()) : "");
  }
  if (report.generic_gate_count)
    fmt::print("\n{} generic gates\n", format_grouped(*report.generic_gate_count));
  if (!energy)
    return fmt::print("\nFor the energy, drive the inputs with --stream, --value or --random.\n");
  fmt::print("\npJ per cycle: {:.5g} internal, {:.5g} switching, {:.2g} leakage\n",
             energy->internal, energy->switching, energy->leakage);
  if (!report.inference_clock_count) return;
  fmt::print("{:.4g} uJ per inference of {} clocks\n",
             energy->get_total() * static_cast<double>(*report.inference_clock_count) / 1e6,
             format_grouped(*report.inference_clock_count));
}

void print_synth_json(const SynthReport& report) {
  nlohmann::ordered_json json = {{"top", report.top}, {"library", report.library}};
  json.update(make_synth_block_json(report.summary.total));
  if (report.generic_gate_count) json["generic_gates"] = *report.generic_gate_count;
  if (const std::optional<synth::CycleEnergy>& energy = report.summary.total.energy) {
    json["internal_pj_per_cycle"] = energy->internal;
    json["switching_pj_per_cycle"] = energy->switching;
    json["leakage_pj_per_cycle"] = energy->leakage;
    if (report.inference_clock_count) {
      json["latency_clocks"] = *report.inference_clock_count;
      json["energy_pj_per_inference"] =
          energy->get_total() * static_cast<double>(*report.inference_clock_count);
    }
  }
  json["blocks"] = nlohmann::ordered_json::array();
  for (const synth::BlockSummary& block : report.summary.blocks) {
    json["blocks"].push_back({{"name", block.name}});
    json["blocks"].back().update(make_synth_block_json(block));
  }
  fmt::print("{}\n", json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void print_synth_csv(const SynthReport& report) {
  CsvWriter csv;
  csv.add_header({"block", "cells", "flip_flops", "area_um2", "max_frequency_mhz",
                  "energy_pj_per_cycle", "generic_gates"});
  const std::vector<synth::BlockSummary> rows = list_synth_rows(report);
  for (const synth::BlockSummary& row : rows) {
    csv.add_text(row.name)
        .add_integer(row.cell_count)
        .add_integer(row.flip_flop_count)
        .add_number(row.area);
    csv.add_number(row.get_max_frequency_mhz())
        .add_number(row.energy.transform(&synth::CycleEnergy::get_total));
    csv.add_number(&row == &rows.back() ? report.generic_gate_count : std::nullopt).end_row();
  }
  fmt::print("{}", csv.take_text());
}

}  // namespace pulsesim::cli
