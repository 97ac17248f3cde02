#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/support/csv_writer.h"
#include "sim/support/text.h"
#include "tools/pulsesim/faults_report.h"

namespace pulsesim::cli {
namespace {

/// Two standard errors.
double get_sampling_margin(const neuron::CountEstimate& count) {
  return 2 * std::sqrt(count.variance);
}

std::string format_count_estimate(const neuron::CountEstimate& count) {
  const std::string total = format_grouped(std::llround(count.total));
  return count.variance == 0
             ? total
             : total + " +- " + format_grouped(std::llround(get_sampling_margin(count)));
}

std::vector<neuron::BlockImpact> list_impact_rows(const neuron::Impact& impact) {
  std::vector<neuron::BlockImpact> rows = impact.blocks;
  rows.push_back(impact.total);
  return rows;
}

nlohmann::ordered_json make_flip_json(double flip_rate, const neuron::FlipImpact& impact) {
  return {{"flip_rate", flip_rate},
          {"accuracy", impact.accuracy},
          {"accuracy_with_flips", impact.accuracy_with_flips},
          {"accuracy_loss", impact.accuracy - impact.accuracy_with_flips},
          {"accuracy_loss_std_error", impact.loss_std_error},
          {"changed_winners", impact.changed_share},
          {"patterns", impact.pattern_count},
          {"trials", impact.trial_count},
          {"samples", impact.sample_count}};
}

}  // namespace

void print_impact_table(const neuron::Network& network, const neuron::Impact& impact) {
  fmt::print("{:<12} {:>11} {:>11} {:>9} {:>8} {:>9} {:>18}\n", "block", "faults", "reach Out",
             "simulated", "harmful", "undecided", "harmful in all");
  for (const neuron::BlockImpact& row : list_impact_rows(impact)) {
    fmt::print("{:<12} {:>11} {:>11} {:>9} {:>8} {:>9} {:>11} {:>6}\n", row.name,
               format_grouped(row.fault_count), format_grouped(row.observable_count),
               format_grouped(row.trial_count), format_grouped(row.harmful.sampled_count),
               format_grouped(row.undecided.sampled_count),
               format_grouped(std::llround(row.harmful.total)),
               format_fault_percentage(row.harmful.total, row.fault_count));
  }
  fmt::print(
      "\n{} of the {} faults in {} chips change a winner; {} patterns of up to {} samples; {:.1f} "
      "s\n",
      format_count_estimate(impact.total.harmful), format_grouped(impact.total.fault_count),
      format_grouped(network.neurons.size()), format_grouped(impact.pattern_count),
      format_grouped(impact.max_sample_count), impact.seconds);
  if (impact.total.undecided.sampled_count > 0) {
    fmt::print("{} more are undecided: they leave a winner within the noise of a tie.\n",
               format_count_estimate(impact.total.undecided));
  }
  if (impact.tied_pattern_count > 0) {
    fmt::print(
        "In {} of the patterns the best outputs tie without a fault; their order is ignored.\n",
        format_grouped(impact.tied_pattern_count));
  }
}

void print_impact_json(const neuron::Network& network, const neuron::Impact& impact,
                       const neuron::InputReport& inputs) {
  using Json = nlohmann::ordered_json;
  const neuron::BlockImpact& total = impact.total;
  Json json = {{"faults", total.fault_count},
               {"simulated", total.trial_count},
               {"detected", total.harmful.sampled_count},
               {"untestable", total.fault_count - total.observable_count},
               {"seconds", impact.seconds},
               {"change_winner", total.harmful.total},
               {"margin", get_sampling_margin(total.harmful)},
               {"undecided", total.undecided.total},
               {"undecided_margin", get_sampling_margin(total.undecided)},
               {"patterns", impact.pattern_count},
               {"tied_patterns", impact.tied_pattern_count},
               {"saturated_values", inputs.saturated.count},
               {"samples", impact.max_sample_count},
               {"narrowest_lead", impact.min_lead},
               {"blocks", Json::array()},
               {"harmful", Json::array()},
               {"undecided_faults", Json::array()}};
  for (const neuron::BlockImpact& block : impact.blocks) {
    json["blocks"].push_back({{"name", block.name},
                              {"faults", block.fault_count},
                              {"simulated", block.trial_count},
                              {"detected", block.harmful.sampled_count},
                              {"change_winner", block.harmful.total},
                              {"undecided", block.undecided.total}});
  }
  for (const neuron::FaultTrial& trial : impact.trials) {
    if (trial.effect == neuron::FaultEffect::kHarmless) continue;
    const neuron::Neuron& faulty = network.neurons[trial.location.instance];
    Json fault =
        make_fault_json(impact.circuits.at(network.get_chip_kind(faulty)), trial.location.fault);
    fault["neuron"] = faulty.name;
    const bool is_harmful = trial.effect == neuron::FaultEffect::kHarmful;
    if (is_harmful) fault["patterns"] = trial.changed_pattern_count;
    json[is_harmful ? "harmful" : "undecided_faults"].push_back(std::move(fault));
  }
  fmt::print("{}\n", json.dump());
}

void print_impact_csv(const neuron::Impact& impact) {
  CsvWriter csv;
  csv.add_header({"block", "faults", "untestable", "simulated", "detected", "change_winner",
                  "margin", "undecided"});
  for (const neuron::BlockImpact& row : list_impact_rows(impact)) {
    csv.add_text(row.name)
        .add_integer(row.fault_count)
        .add_integer(row.fault_count - row.observable_count);
    csv.add_integer(row.trial_count)
        .add_integer(row.harmful.sampled_count)
        .add_number(row.harmful.total);
    csv.add_number(get_sampling_margin(row.harmful)).add_number(row.undecided.total).end_row();
  }
  fmt::print("{}", csv.take_text());
}

void print_flip_table(double flip_rate, const neuron::FlipImpact& impact, bool has_labels) {
  const double error = 100 * impact.loss_std_error;
  if (has_labels) {
    fmt::print("accuracy without flips {:6.1f}%\naccuracy with flips    {:6.1f}%\n",
               100 * impact.accuracy, 100 * impact.accuracy_with_flips);
    fmt::print("loss                   {:6.1f} +- {:.1f} points\n",
               100 * (impact.accuracy - impact.accuracy_with_flips), error);
  }
  fmt::print("winners changed        {:6.1f}%{}\n", 100 * impact.changed_share,
             has_labels ? "" : fmt::format(" +- {:.1f}", error));
  fmt::print(
      "\nflip rate {:g} for each register bit and clock; {} trials of {} patterns, {} samples "
      "each; {:.1f} s\n",
      flip_rate, format_grouped(impact.trial_count), format_grouped(impact.pattern_count),
      format_grouped(impact.sample_count), impact.seconds);
}

void print_flip_json(double flip_rate, const neuron::FlipImpact& impact,
                     const neuron::InputReport& inputs) {
  nlohmann::ordered_json json = make_flip_json(flip_rate, impact);
  json["saturated_values"] = inputs.saturated.count;
  json["seconds"] = impact.seconds;
  fmt::print("{}\n", json.dump());
}

void print_flip_csv(double flip_rate, const neuron::FlipImpact& impact) {
  const nlohmann::ordered_json json = make_flip_json(flip_rate, impact);
  CsvWriter csv;
  for (const auto& item : json.items()) csv.add_text(item.key());
  csv.end_row();
  for (const auto& value : json) csv.add_number(value.get<double>());
  csv.end_row();
  fmt::print("{}", csv.take_text());
}

}  // namespace pulsesim::cli
