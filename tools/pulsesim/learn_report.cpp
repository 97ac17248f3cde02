#include "tools/pulsesim/learn_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "sim/support/csv_writer.h"
#include "sim/support/plot/plot.h"
#include "sim/support/text.h"

namespace pulsesim::cli {
namespace {

/// Of the runs that converged, in rising order.
std::vector<std::uint64_t> get_converged_presentations(const learning::LearnResult& learned) {
  std::vector<std::uint64_t> needed;
  for (const learning::LearningRun& run : learned.runs) {
    if (run.converged) needed.push_back(run.presentations);
  }
  std::ranges::sort(needed);
  return needed;
}

/// Rounded down.
std::uint64_t compute_learn_median(const std::vector<std::uint64_t>& sorted) {
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

plot::Series make_learn_error_series(const learning::LearningRun& run, const std::string& name,
                                     std::size_t colour) {
  plot::Series series{name, plot::Style::kLine, {}, colour};
  for (const learning::CurvePoint& point : run.curve) {
    series.points.push_back({static_cast<double>(point.presentations), point.rms_error});
  }
  return series;
}

}  // namespace

void print_learn_table(const learning::LearnSettings& settings,
                       const learning::LearnResult& learned) {
  const learning::Rule& rule = settings.rule;
  fmt::print("rule {:c} {} a baseline, window {}, batch {}\n", std::toupper(rule.letter),
             rule.baseline ? "with" : "without", settings.window, settings.batch);
  fmt::print("outputs: rho {:g}, lambda {:g}; hidden neurons: rho {:g}, lambda {:g}\n",
             rule.output.rho, rule.output.lambda, rule.hidden.rho, rule.hidden.lambda);
  const std::vector<std::uint64_t> needed = get_converged_presentations(learned);
  fmt::print("{} of {} runs converged within {} presentations, in {:.3g} s\n", needed.size(),
             learned.runs.size(), format_grouped(settings.limit), learned.seconds);
  if (!needed.empty()) {
    fmt::print("presentations: median {}, from {} to {}\n",
               format_grouped(compute_learn_median(needed)), format_grouped(needed.front()),
               format_grouped(needed.back()));
  }
  const learning::Evaluation& best = learned.runs[learned.best].evaluation;
  fmt::print("best is run {}: on a board its least margin is {:.3f} and its RMS error {:.3f}\n",
             learned.best + 1, best.margin, best.rms_error);
}

void print_learn_json(const learning::LearnSettings& settings,
                      const learning::LearnResult& learned) {
  using Json = nlohmann::ordered_json;
  const std::vector<std::uint64_t> needed = get_converged_presentations(learned);
  Json each_run;
  for (const learning::LearningRun& run : learned.runs) {
    each_run.push_back({{"converged", run.converged},
                        {"presentations", run.presentations},
                        {"margin", run.evaluation.margin},
                        {"rms_error", run.evaluation.rms_error}});
  }
  const Json all = {{"runs", learned.runs.size()},
                    {"converged", needed.size()},
                    {"presentations", needed.empty() ? Json() : Json(compute_learn_median(needed))},
                    {"rule", std::string(1, settings.rule.letter)},
                    {"baseline", settings.rule.baseline},
                    {"rho", {settings.rule.output.rho, settings.rule.hidden.rho}},
                    {"lambda", {settings.rule.output.lambda, settings.rule.hidden.lambda}},
                    {"window", settings.window},
                    {"batch", settings.batch},
                    {"limit", settings.limit},
                    {"engine", learned.engine.name},
                    {"seconds", learned.seconds},
                    {"best", learned.best + 1},
                    {"each_run", each_run}};
  fmt::print("{}\n", all.dump());
}

void print_learn_csv(const learning::LearnResult& learned) {
  CsvWriter csv;
  csv.add_header({"run", "converged", "presentations", "margin", "rms_error"});
  for (std::size_t r = 0; r < learned.runs.size(); ++r) {
    const learning::LearningRun& run = learned.runs[r];
    csv.add_integer(r + 1).add_integer(run.converged ? 1 : 0).add_integer(run.presentations);
    csv.add_number(run.evaluation.margin).add_number(run.evaluation.rms_error).end_row();
  }
  fmt::print("{}", csv.take_text());
}

std::string plot_learning(const learning::LearnResult& learned) {
  constexpr std::size_t kMaxCurves = 32;
  constexpr std::size_t kPaleBlue = 5;
  const plot::Axis presentations{"presentations", true};
  plot::Panel errors{"Learning curve", presentations, {"RMS error in the host's counts", false, 0}};
  for (std::size_t r = 0; r < std::min(learned.runs.size(), kMaxCurves); ++r) {
    errors.series.push_back(
        make_learn_error_series(learned.runs[r], r == 0 ? "each run" : "", kPaleBlue));
  }
  errors.series.push_back(make_learn_error_series(learned.runs[learned.best], "best run", 1));

  plot::Series converged{"", plot::Style::kLineAndPoints};
  for (const std::uint64_t needed : get_converged_presentations(learned)) {
    converged.points.push_back({static_cast<double>(needed), converged.points.size() + 1.0});
  }
  if (converged.points.empty()) return plot::render_svg({errors});
  const plot::Axis runs{"runs", false, 0, static_cast<double>(learned.runs.size())};
  return plot::render_svg({errors, {"Runs that have converged", presentations, runs, {converged}}});
}

}  // namespace pulsesim::cli
