#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/support/csv_writer.h"
#include "sim/support/text.h"
#include "tools/pulsesim/faults_report.h"

namespace pulsesim::cli {
namespace {

struct BlockCoverage {
  std::string name;
  std::size_t fault_count = 0, detected_count = 0, baseline_count = 0, untestable_count = 0;
};

/// A row for each block, then one for the whole circuit.
std::vector<BlockCoverage> count_block_coverage(const faults::Coverage& coverage) {
  const faults::Circuit& circuit = coverage.circuit;
  std::vector<BlockCoverage> rows;
  rows.reserve(circuit.blocks.size() + 1);
  for (const std::string& block : circuit.blocks) rows.push_back({block});
  rows.push_back({"all"});
  for (std::size_t fault = 0; fault < circuit.faults.size(); ++fault) {
    for (BlockCoverage* row :
         {&rows[circuit.sites[circuit.faults[fault].net].block], &rows.back()}) {
      ++row->fault_count;
      if (coverage.program.detections[fault]) ++row->detected_count;
      if (coverage.baseline && coverage.baseline->detections[fault]) ++row->baseline_count;
      if (coverage.untestable[fault]) ++row->untestable_count;
    }
  }
  return rows;
}

struct SectionCoverage {
  std::string name;
  std::size_t cycle_count = 0;
  std::size_t detected_count = 0;  // the faults that no earlier section detected
};

std::vector<SectionCoverage> count_section_coverage(const faults::GradedTest& test) {
  const std::vector<faults::Stimulus::Section>& sections = test.stimulus.get_sections();
  std::vector<SectionCoverage> rows;
  for (std::size_t index = 0; index < sections.size(); ++index) {
    const std::size_t end = index + 1 < sections.size() ? sections[index + 1].first_cycle
                                                        : test.stimulus.get_cycle_count();
    rows.push_back({sections[index].name, end - sections[index].first_cycle});
  }
  for (const faults::Detection& cycle : test.detections) {
    if (cycle) ++rows[test.stimulus.find_section(*cycle)].detected_count;
  }
  return rows;
}

std::string format_detected(std::size_t count, std::size_t total_count) {
  return fmt::format("{:>7} {:>6}", format_grouped(count),
                     format_fault_percentage(static_cast<double>(count), total_count));
}

void print_section_coverage(const std::string& title, const faults::GradedTest& test) {
  fmt::print("\n{:<20} {:>9} {:>11}\n", title, "clocks", "new faults");
  for (const auto& [name, cycle_count, detected_count] : count_section_coverage(test)) {
    fmt::print("  {:<18} {:>9} {:>11}\n", name, format_grouped(cycle_count),
               format_grouped(detected_count));
  }
}

void print_escapes(const faults::Coverage& coverage, std::size_t escape_count,
                   std::size_t max_count) {
  const faults::Circuit& circuit = coverage.circuit;
  fmt::print("\nFaults that escape the test program:\n");
  for (std::size_t fault = 0, printed_count = 0;
       fault < circuit.faults.size() && printed_count < max_count; ++fault) {
    if (coverage.program.detections[fault] || coverage.untestable[fault]) continue;
    const faults::FaultSite& site = circuit.sites[circuit.faults[fault].net];
    fmt::print("  {} stuck at {:d}{}\n", site.name, circuit.faults[fault].value,
               site.feeds.empty() ? "" : ", in the fanin of " + site.feeds);
    ++printed_count;
  }
  if (escape_count > max_count)
    fmt::print("  and {} more: see --escapes\n", format_grouped(escape_count - max_count));
}

nlohmann::ordered_json make_sections_json(const faults::GradedTest& test) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [name, cycle_count, detected_count] : count_section_coverage(test)) {
    list.push_back({{"name", name}, {"clocks", cycle_count}, {"detected", detected_count}});
  }
  return list;
}

}  // namespace

std::string format_fault_percentage(double count, std::size_t total_count) {
  if (total_count == 0) return "-";
  return fmt::format("{:.1f}%", std::floor(1000 * count / static_cast<double>(total_count)) / 10);
}

nlohmann::ordered_json make_fault_json(const faults::Circuit& circuit, const faults::Fault& fault) {
  const faults::FaultSite& site = circuit.sites[fault.net];
  nlohmann::ordered_json json = {{"net", site.name}, {"stuck_at", fault.value ? 1 : 0}};
  json["block"] = circuit.blocks[site.block];
  if (!site.feeds.empty()) json["feeds"] = site.feeds;
  return json;
}

void print_coverage_table(const std::string& part, const faults::Coverage& coverage,
                          bool lists_all_escapes) {
  constexpr std::size_t kMaxListedEscapes = 20;
  const std::vector<BlockCoverage> rows = count_block_coverage(coverage);
  const bool has_baseline = coverage.baseline.has_value();
  fmt::print("{:<14} {:>7}{}  {:>14} {:>11}\n", part, "faults",
             has_baseline ? "  bench routines" : "", "test program", "untestable");
  for (const BlockCoverage& row : rows) {
    fmt::print("  {:<12} {:>7}{}  {} {:>11}\n", row.name, format_grouped(row.fault_count),
               has_baseline ? "  " + format_detected(row.baseline_count, row.fault_count) : "",
               format_detected(row.detected_count, row.fault_count),
               format_grouped(row.untestable_count));
  }
  if (has_baseline) {
    print_section_coverage("bench routines", *coverage.baseline);
    print_section_coverage("test program", coverage.program);
  }

  const BlockCoverage& all = rows.back();
  const std::size_t escape_count = all.fault_count - all.detected_count - all.untestable_count;
  if (escape_count > 0)
    print_escapes(coverage, escape_count, lists_all_escapes ? escape_count : kMaxListedEscapes);
  fmt::print("\n{} of {} faults detected, {} proved untestable, {} escape; {:.1f} s\n",
             format_grouped(all.detected_count), format_grouped(all.fault_count),
             format_grouped(all.untestable_count), format_grouped(escape_count), coverage.seconds);
}

void print_coverage_json(const std::string& part, const faults::Coverage& coverage) {
  using Json = nlohmann::ordered_json;
  const faults::Circuit& circuit = coverage.circuit;
  std::vector<BlockCoverage> rows = count_block_coverage(coverage);
  const BlockCoverage all = rows.back();
  rows.pop_back();
  Json json = {{"part", part},
               {"faults", all.fault_count},
               {"detected", all.detected_count},
               {"untestable", all.untestable_count},
               {"seconds", coverage.seconds},
               {"sections", make_sections_json(coverage.program)},
               {"blocks", Json::array()},
               {"escapes", Json::array()}};
  if (coverage.baseline) {
    json["bench"] = {{"detected", all.baseline_count},
                     {"routines", make_sections_json(*coverage.baseline)}};
  }
  for (const BlockCoverage& row : rows) {
    json["blocks"].push_back({{"name", row.name},
                              {"faults", row.fault_count},
                              {"detected", row.detected_count},
                              {"untestable", row.untestable_count}});
    if (coverage.baseline) json["blocks"].back()["bench"] = row.baseline_count;
  }
  for (std::size_t fault = 0; fault < circuit.faults.size(); ++fault) {
    if (coverage.program.detections[fault]) continue;
    json["escapes"].push_back(make_fault_json(circuit, circuit.faults[fault]));
    json["escapes"].back()["untestable"] = bool{coverage.untestable[fault]};
  }
  fmt::print("{}\n", json.dump());
}

void print_coverage_csv(const faults::Coverage& coverage) {
  std::vector<std::string> header{"block", "faults", "detected", "untestable"};
  if (coverage.baseline) header.emplace_back("bench");
  CsvWriter csv;
  csv.add_header(header);
  for (const BlockCoverage& row : count_block_coverage(coverage)) {
    csv.add_text(row.name)
        .add_integer(row.fault_count)
        .add_integer(row.detected_count)
        .add_integer(row.untestable_count);
    if (coverage.baseline) csv.add_integer(row.baseline_count);
    csv.end_row();
  }
  fmt::print("{}", csv.take_text());
}

}  // namespace pulsesim::cli
