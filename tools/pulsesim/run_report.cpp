#include "tools/pulsesim/run_report.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/support/csv_writer.h"
#include "sim/support/error.h"
#include "sim/support/text.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
namespace {

/// Results can reach gigabytes, so they are printed one pattern at a time.
void flush_run_text(fmt::memory_buffer& text) {
  throw_if_interrupted();
  std::fwrite(text.data(), 1, text.size(), stdout);
  text.clear();
}

std::size_t get_run_column_width(const std::vector<std::string>& names, std::size_t min_width) {
  for (const std::string& name : names) min_width = std::max(min_width, name.size());
  return min_width;
}

std::string format_run_json_string(const std::string& text) { return nlohmann::json(text).dump(); }

template <class Format>
std::vector<std::string> format_run_neuron_names(const neuron::Network& network,
                                                 const Format& format) {
  std::vector<std::string> names;
  names.reserve(network.neurons.size());
  for (const neuron::Neuron& neuron : network.neurons) names.push_back(format(neuron.name));
  return names;
}

void print_run_densities(const RunReport& report) {
  const auto& [network, result, comparison, labels, score, input_report] = report;
  const std::vector<std::string> names =
      format_run_neuron_names(network, escape_control_characters);
  const std::size_t width = get_run_column_width(names, 6);
  fmt::print("pattern  {:{}}   density  std error", "neuron", width);
  if (result.repeats > 1) fmt::print("   std dev");
  if (comparison)
    fmt::print("  {:>10}  difference", escape_control_characters(comparison->title()));
  fmt::print("\n");

  // In millionths, since integers print several times as fast as floating-point numbers.
  fmt::memory_buffer text;
  const auto append_fraction = [&](double fraction) {
    const long millionths = std::lround(fraction * 1e6);
    fmt::format_to(fmt::appender(text), FMT_COMPILE("  {}.{:06}"), millionths / 1'000'000,
                   millionths % 1'000'000);
  };
  bool has_unknown_error = false;
  for (std::size_t p = 0; p < result.patterns(); ++p) {
    const std::size_t winner = network.outputs[result.winner(network, p)];
    for (std::size_t n = 0; n < names.size(); ++n) {
      const double density = result.density(p, n);
      fmt::format_to(fmt::appender(text), FMT_COMPILE("{:7}  {:{}}"), p + 1, names[n], width);
      append_fraction(density);
      text.push_back(' ');
      if (const std::optional<double> error = result.get_std_error(p, n)) {
        append_fraction(*error);
        if (result.repeats > 1) append_fraction(*error * std::sqrt(result.repeats));
      } else {
        text.append(std::string_view("         -"));
        has_unknown_error = true;
      }
      if (const auto expected = comparison ? comparison->expected(p, n) : std::nullopt) {
        fmt::format_to(fmt::appender(text), "  {:10.6f}  {:+10.6f}", *expected,
                       density - *expected);
      }
      text.append(std::string_view(n == winner ? "  <- winner\n" : "\n"));
    }
    if (names.size() > 1) text.push_back('\n');
    flush_run_text(text);
  }
  if (has_unknown_error)
    fmt::print("-: one run of this length cannot tell; --repeats 16 measures it\n");
}

void print_run_confusion(const RunReport& report) {
  const neuron::Score& score = *report.score;
  std::vector<std::string> classes;
  for (const std::string& name : report.labels->classes)
    classes.push_back(escape_control_characters(name));
  const std::size_t output_count = report.network.outputs.size();
  const std::size_t label_width = get_run_column_width(classes, 14);
  const std::size_t digit_count = std::to_string(score.labeled_count).size();
  const auto get_width = [&](std::size_t c) { return std::max(classes[c].size(), digit_count); };

  fmt::print("{:{}}", "label \\ winner", label_width);
  for (std::size_t c = 0; c < output_count; ++c) fmt::print("  {:>{}}", classes[c], get_width(c));
  for (std::size_t row = 0; row < classes.size(); ++row) {
    fmt::print("\n{:{}}", classes[row], label_width);
    for (std::size_t c = 0; c < output_count; ++c)
      fmt::print("  {:{}}", score.confusion[row][c], get_width(c));
  }
  fmt::print("\n\naccuracy {:.2f}% ({} of {}), ", 100 * score.accuracy, format_grouped(score.right),
             format_grouped(score.labeled_count));
  if (score.accuracy_std_error) {
    fmt::print("std error over seeds {:.2f} points\n", 100 * *score.accuracy_std_error);
  } else {
    fmt::print("std error over seeds unknown; --repeats 16 measures it\n");
  }
}

void print_run_confusion_csv(const RunReport& report) {
  const std::vector<std::string>& classes = report.labels->classes;
  CsvWriter csv;
  csv.add_text("label");
  for (std::size_t c = 0; c < report.network.outputs.size(); ++c) csv.add_text(classes[c]);
  csv.end_row();
  for (std::size_t row = 0; row < classes.size(); ++row) {
    csv.add_text(classes[row]);
    for (const std::size_t count : report.score->confusion[row]) csv.add_integer(count);
    csv.end_row();
  }
  fmt::print("{}", csv.take_text());
}

std::string format_run_rate(double rate) {
  for (const auto& [scale, word] :
       {std::pair{1e12, "trillion"}, {1e9, "billion"}, {1e6, "million"}}) {
    if (rate >= scale) return fmt::format("{:.1f} {}", rate / scale, word);
  }
  return format_grouped(std::llround(rate));
}

}  // namespace

void print_run_table(const RunReport& report) {
  const neuron::RunResult& result = report.result;
  (report.score ? print_run_confusion : print_run_densities)(report);
  if (report.comparison) {
    const neuron::Comparison::Summary summary = report.comparison->summarise(result);
    fmt::print("{} densities against {}: worst difference {:.4f}, RMS {:.4f}\n", summary.count,
               escape_control_characters(report.comparison->title()), summary.worst, summary.rms);
  }
  fmt::print("latency {} clocks, including {} of warm-up\n", format_grouped(result.latency_clocks),
             format_grouped(result.warmup_clocks));
  if (result.repeats > 1) fmt::print("{} seeds of ", format_grouped(result.repeats));
  fmt::print("{} samples on {} in {:.3g} s: {} chip clocks a second\n",
             format_grouped(result.samples), result.engine.name, result.seconds,
             format_run_rate(result.chip_clocks / result.seconds));
}

void print_run_csv(const RunReport& report) {
  const auto& [network, result, comparison, labels, score, input_report] = report;
  if (score) return print_run_confusion_csv(report);
  std::vector<std::string> header{"pattern", "neuron", "ones", "p", "std_error", "winner"};
  if (result.repeats > 1) header.emplace_back("std_dev");
  if (comparison) header.append_range(std::vector<std::string>{"expected", "difference"});
  CsvWriter csv;
  csv.add_header(header);
  for (std::size_t p = 0; p < result.patterns(); ++p) {
    const std::size_t winner = network.outputs[result.winner(network, p)];
    for (std::size_t n = 0; n < network.neurons.size(); ++n) {
      const double density = result.density(p, n);
      const std::optional<double> error = result.get_std_error(p, n);
      csv.add_integer(p + 1).add_text(network.neurons[n].name).add_integer(result.ones(p, n));
      csv.add_number(density).add_number(error).add_integer(n == winner ? 1 : 0);
      if (result.repeats > 1) csv.add_number(*error * std::sqrt(result.repeats));
      if (comparison) {
        const std::optional<double> expected = comparison->expected(p, n);
        csv.add_number(expected).add_number(
            expected.transform([&](double x) { return density - x; }));
      }
      csv.end_row();
    }
    throw_if_interrupted();
    fmt::print("{}", csv.take_text());
  }
}

void print_run_json(const RunReport& report) {
  const auto& [network, result, comparison, labels, score, input_report] = report;
  fmt::print(
      R"({{"samples": {}, "repeats": {}, "engine": "{}", "chip_clocks": {:.0f}, "seconds": {})",
      result.samples, result.repeats, result.engine.name, result.chip_clocks, result.seconds);
  fmt::print(R"(, "warmup_clocks": {}, "latency_clocks": {})", result.warmup_clocks,
             result.latency_clocks);
  fmt::print(R"(, "saturated_values": {}, "missing_values": {}, "unknown_categories": {})",
             input_report.saturated.count, input_report.missing.count,
             input_report.unknown_category.count);
  if (score) {
    using nlohmann::json;
    fmt::print(
        R"(, "accuracy": {}, "accuracy_std_error": {}, "unlabeled": {}, "classes": {}, "confusion": {})",
        json(score->accuracy).dump(),
        (score->accuracy_std_error ? json(*score->accuracy_std_error) : json()).dump(),
        labels->unlabeled_count, json(labels->classes).dump(), json(score->confusion).dump());
  }
  if (comparison) {
    const neuron::Comparison::Summary summary = comparison->summarise(result);
    fmt::print(R"(, "compared": {}, "worst": {}, "rms": {})", summary.count, summary.worst,
               summary.rms);
  }
  fmt::print(",\n \"patterns\": [");

  const std::vector<std::string> names = format_run_neuron_names(network, format_run_json_string);
  fmt::memory_buffer text;
  const fmt::appender out(text);
  for (std::size_t p = 0; p < result.patterns(); ++p) {
    const std::size_t winner = result.winner(network, p);
    fmt::format_to(out, "{}\n  {{\"winner\": {}, ", p == 0 ? "" : ",",
                   names[network.outputs[winner]]);
    if (network.is_classifier())
      fmt::format_to(out, "\"label\": {}, ", format_run_json_string(network.labels[winner]));
    for (std::size_t n = 0; n < names.size(); ++n) {
      text.append(std::string_view(n == 0 ? "\"neurons\": {" : ", "));
      fmt::format_to(out, FMT_COMPILE("{}: {{\"ones\": {}, \"p\": {}, \"std_error\": "), names[n],
                     result.ones(p, n), result.density(p, n));
      if (const std::optional<double> error = result.get_std_error(p, n)) {
        fmt::format_to(out, FMT_COMPILE("{}"), static_cast<float>(*error));
        if (result.repeats > 1) {
          fmt::format_to(out, ", \"std_dev\": {}",
                         static_cast<float>(*error * std::sqrt(result.repeats)));
        }
      } else {
        text.append(std::string_view("null"));
      }
      text.push_back('}');
    }
    text.append(std::string_view("}}"));
    flush_run_text(text);
  }
  fmt::print("]}}\n");
}

void print_label_notes(const neuron::Labels& labels, const neuron::Network& network) {
  for (std::size_t c = network.outputs.size(); c < labels.classes.size(); ++c) {
    print_warning(fmt::format("the network has no class {}, so those rows count as wrong",
                              quote_string(labels.classes[c])));
  }
  if (labels.unlabeled_count == 0) return;
  print_warning(fmt::format("{} of {} rows are unlabeled, and are left out of the accuracy",
                            format_grouped(labels.unlabeled_count),
                            format_grouped(labels.of_pattern.size())));
}

void print_fallback_note(const neuron::EngineStatus& status) {
  if (status.fallback_reason.empty()) return;
  print_warning(fmt::format("{} ran in place of {}: {}", status.name, neuron::kDefaultEngine,
                            status.fallback_reason));
}

}  // namespace pulsesim::cli
