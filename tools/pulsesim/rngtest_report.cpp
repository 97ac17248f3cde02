#include "tools/pulsesim/rngtest_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/support/csv_writer.h"
#include "sim/support/error.h"
#include "sim/support/plot/plot.h"
#include "sim/support/text.h"

namespace pulsesim::cli {
namespace {

/// The results of each test, the lowest p first if `sorted`.
std::vector<std::vector<const rng::TestResult*>> group_results_by_test(
    const rng::BatteryResult& battery, bool sorted) {
  std::vector<std::vector<const rng::TestResult*>> groups;
  for (const rng::TestResult& result : battery.results) {
    if (groups.empty() || groups.back()[0]->test != result.test) groups.emplace_back();
    groups.back().push_back(&result);
  }
  const auto has_lower_p = [](const rng::TestResult* a, const rng::TestResult* b) {
    return a->p < b->p;
  };
  for (auto& group : groups) {
    if (sorted) std::ranges::stable_sort(group, has_lower_p);
  }
  return groups;
}

}  // namespace

std::string format_battery_table(const rng::BatteryResult& battery, bool all) {
  constexpr std::size_t kMaxRowsPerTest = 3;
  constexpr auto kRow = "{:<13}{:>10}{:>10}{:>9}{:>10}  {:<7}  {}\n";
  std::string text = fmt::format(
      "{} bits, or {} numbers of 12 bits, in each stream; lags up to {}\n\n",
      format_grouped(battery.bit_count), format_grouped(battery.bit_count / rng::kNumberBits),
      format_grouped(battery.max_lag));
  text += fmt::format(kRow, "test", "statistic", "lag", "SCC", "p", "verdict", "streams");
  bool is_truncated = false;
  for (auto& group : group_results_by_test(battery, !all)) {
    if (!all && group.size() > kMaxRowsPerTest) {
      group.resize(kMaxRowsPerTest);
      is_truncated = true;
    }
    for (const rng::TestResult* r : group) {
      text += fmt::format(kRow, r->test, fmt::format("{:.4g}", r->statistic),
                          r->lag ? std::to_string(r->lag.value_or(0)) : "",
                          r->scc ? fmt::format("{:.4f}", r->scc.value_or(0)) : "",
                          fmt::format("{:.2g}", r->p), battery.is_failure(*r) ? "FAIL" : "pass",
                          fmt::join(r->streams, ", "));
    }
  }
  if (is_truncated)
    text += fmt::format("These are the worst {} of each test; --all shows the rest.\n",
                        kMaxRowsPerTest);
  return text + fmt::format("\n{} of {} tests pass, with p at least {:.2g}\n",
                            format_grouped(battery.results.size() - battery.count_failures()),
                            format_grouped(battery.results.size()), battery.threshold);
}

std::string format_battery_json(const rng::BatteryResult& battery, double alpha, bool all) {
  nlohmann::ordered_json result = {{"passed", battery.count_failures() == 0},
                                   {"bits", battery.bit_count},
                                   {"lags", battery.max_lag},
                                   {"alpha", alpha},
                                   {"threshold", battery.threshold}};
  for (const rng::TestResult& test : battery.results) {
    nlohmann::ordered_json& entry = result["tests"].emplace_back();
    entry["test"] = test.test;
    entry["streams"] = test.streams;
    entry["statistic"] = test.statistic;
    entry["p"] = test.p;
    entry["passed"] = !battery.is_failure(test);
    if (test.lag) entry["lag"] = *test.lag;
    if (!test.by_lag.empty()) entry["limit"] = test.limit;
    if (test.scc) entry["scc"] = *test.scc;
    if (!all || test.by_lag.empty()) continue;
    entry["first_lag"] = test.first_lag;
    entry["by_lag"] = test.by_lag;
  }
  return result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string format_battery_csv(const rng::BatteryResult& battery) {
  CsvWriter csv;
  csv.add_header({"test", "stream", "second_stream", "statistic", "lag", "scc", "p", "passed"});
  for (const rng::TestResult& result : battery.results) {
    csv.add_text(result.test).add_text(result.streams[0]);
    csv.add_text(result.streams.size() > 1 ? result.streams[1] : "").add_number(result.statistic);
    csv.add_text(result.lag ? std::to_string(*result.lag) : "").add_number(result.scc);
    csv.add_number(result.p).add_text(battery.is_failure(result) ? "false" : "true").end_row();
  }
  return csv.take_text();
}

std::string plot_battery_correlations(const rng::BatteryResult& battery) {
  std::vector<plot::Panel> panels;
  for (const auto& group : group_results_by_test(battery, true)) {
    const rng::TestResult& worst = *group[0];
    if (worst.by_lag.empty()) continue;
    plot::Series series{fmt::format("{}", fmt::join(worst.streams, ", ")),
                        plot::Style::kLineAndPoints};
    auto lag = static_cast<double>(worst.first_lag);
    for (const double r : worst.by_lag) series.points.push_back({lag++, r});
    const auto limit = [&](const char* name, double r) {
      plot::Series line{name, plot::Style::kDashed};
      line.points = {{series.points.front().x, r}, {series.points.back().x, r}};
      line.colour = 1;
      return line;
    };
    panels.push_back({worst.test,
                      {"lag"},
                      {"correlation"},
                      {series, limit("fails beyond", worst.limit), limit("", -worst.limit)}});
  }
  if (panels.empty()) throw InputError("--plot shows correlations, but --tests names none");
  return plot::render_svg(panels);
}

}  // namespace pulsesim::cli
