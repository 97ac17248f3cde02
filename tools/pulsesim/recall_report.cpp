#include "tools/pulsesim/recall_report.h"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "sim/support/csv_writer.h"
#include "sim/support/text.h"

namespace pulsesim::cli {
namespace {

using RecallJson = nlohmann::ordered_json;

const char* get_recall_ending_name(learning::Ending ending) {
  constexpr std::array kNames{"stable", "cycle", "unknown", "step_limit"};
  return kNames[std::to_underlying(ending)];
}

template <class T>
RecallJson make_recall_value(const std::optional<T>& value) {
  return value ? RecallJson(*value) : RecallJson();
}

/// Bits are integers.
RecallJson make_recall_word(const std::optional<learning::Word>& word) {
  if (!word || !learning::is_binary({&*word, 1})) return make_recall_value(word);
  return std::vector<int>(word->begin(), word->end());
}

std::string format_recall_word(const learning::Word& word) {
  return fmt::format("{:.6g}", fmt::join(word, learning::is_binary({&word, 1}) ? "" : " "));
}

std::string format_recall_count(const std::optional<std::size_t>& count) {
  return count ? std::to_string(*count) : "-";
}

void print_recall_json(const RecallReport& report) {
  RecallJson json = {{"columns", report.column_names},
                     {"engine", report.engine.empty() ? "exact" : report.engine},
                     {"chips", report.chip_count}};
  if (report.exemplars) json["radii"] = report.exemplars->radii;
  if (report.has_learned_exemplars) json["exemplars"] = report.exemplars->words;
  if (!report.maxnet_steps.empty()) json["maxnet_bound"] = make_recall_value(report.maxnet_bound);
  for (std::size_t k = 0; k < report.results.size(); ++k) {
    const learning::Recollection& result = report.results[k];
    RecallJson probe = {{"output", make_recall_word(result.output)},
                        {"memory", make_recall_value(result.memory)},
                        {"steps", result.step_count},
                        {"ending", get_recall_ending_name(result.ending)}};
    if (report.has_sequences) probe["sequence"] = result.sequence;
    if (!report.maxnet_steps.empty())
      probe["maxnet_steps"] = make_recall_value(report.maxnet_steps[k]);
    json["probes"].push_back(std::move(probe));
  }
  fmt::print("{}\n", json.dump());
}

void print_recall_csv(const RecallReport& report) {
  CsvWriter csv;
  csv.add_text("probe").add_text("memory").add_text("steps").add_text("ending");
  if (report.has_sequences) csv.add_text("sequence");
  if (!report.maxnet_steps.empty()) csv.add_text("maxnet_steps");
  csv.add_header(report.column_names);
  for (std::size_t k = 0; k < report.results.size(); ++k) {
    const learning::Recollection& result = report.results[k];
    csv.add_integer(k).add_number(result.memory).add_integer(result.step_count);
    csv.add_text(get_recall_ending_name(result.ending));
    if (report.has_sequences) csv.add_text(fmt::format("{}", fmt::join(result.sequence, " ")));
    if (!report.maxnet_steps.empty()) csv.add_number(report.maxnet_steps[k]);
    for (std::size_t i = 0; i < report.column_names.size(); ++i) {
      csv.add_number(result.output ? std::optional((*result.output)[i]) : std::nullopt);
    }
    csv.end_row();
  }
  fmt::print("{}", csv.take_text());
}

void print_recall_table(const RecallReport& report) {
  if (report.has_learned_exemplars) {
    fmt::print("memory     radius  exemplar\n");
    for (std::size_t m = 0; m < report.exemplars->words.size(); ++m) {
      fmt::print("{:>6} {:>10.4g}  {}\n", m, report.exemplars->radii[m],
                 format_recall_word(report.exemplars->words[m]));
    }
    fmt::print("\n");
  }
  const bool has_maxnet = !report.maxnet_steps.empty();
  fmt::print("probe  memory  steps  {}ending      output\n", has_maxnet ? "maxnet  " : "");
  for (std::size_t k = 0; k < report.results.size(); ++k) {
    const learning::Recollection& result = report.results[k];
    fmt::print("{:>5}  {:>6}  {:>5}  ", k, format_recall_count(result.memory), result.step_count);
    if (has_maxnet) fmt::print("{:>6}  ", format_recall_count(report.maxnet_steps[k]));
    fmt::print("{:<10}  {}", get_recall_ending_name(result.ending),
               result.output ? format_recall_word(*result.output) : "don't know");
    if (report.has_sequences) fmt::print("  (memories {})", fmt::join(result.sequence, ", "));
    fmt::print("\n");
  }
  if (report.maxnet_bound)
    fmt::print("\nThe thesis's bound for Maxnet is {} steps", *report.maxnet_bound);
  fmt::print("\n{}\n", report.engine.empty()
                           ? "Exact arithmetic"
                           : fmt::format("{} chips on the {} engine",
                                         format_grouped(report.chip_count), report.engine));
}

}  // namespace

void print_recall_report(const RecallReport& report, RecallFormat format) {
  switch (format) {
    case RecallFormat::kTable:
      return print_recall_table(report);
    case RecallFormat::kJson:
      return print_recall_json(report);
    case RecallFormat::kCsv:
      return print_recall_csv(report);
  }
}

void print_capacity_report(std::span<const learning::CapacityPoint> points,
                           const std::optional<learning::CapacityBounds>& bounds,
                           RecallFormat format) {
  const std::optional<double> capacity = learning::estimate_capacity(points);
  if (format == RecallFormat::kJson) {
    RecallJson json = {
        {"capacity", make_recall_value(capacity)},
        {"bounds", bounds ? RecallJson{bounds->lower, bounds->upper} : RecallJson()}};
    for (const auto& [count, recall_rate, failure_rate] : points) {
      json["points"].push_back(
          {{"memories", count}, {"recall", recall_rate}, {"failure", failure_rate}});
    }
    fmt::print("{}\n", json.dump());
  } else if (format == RecallFormat::kCsv) {
    CsvWriter csv;
    csv.add_header({"memories", "recall", "failure"});
    for (const auto& [count, recall_rate, failure_rate] : points) {
      csv.add_integer(count).add_number(recall_rate).add_number(failure_rate).end_row();
    }
    fmt::print("{}", csv.take_text());
  } else {
    fmt::print("memories  probes recalled  sets that fail\n");
    for (const auto& [count, recall_rate, failure_rate] : points) {
      fmt::print("{:>8}  {:>14.1f}%  {:>13.1f}%\n", count, 100 * recall_rate, 100 * failure_rate);
    }
    if (capacity) fmt::print("\nHalf of the sets fail at {:.1f} memories\n", *capacity);
    if (bounds)
      fmt::print("The thesis's bounds, without flips, are {:.1f} and {:.1f}\n", bounds->lower,
                 bounds->upper);
  }
}

}  // namespace pulsesim::cli
