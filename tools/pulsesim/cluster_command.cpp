// pulsesim cluster: a Kohonen map or a self-organising RBF network, learned on the RTL.
#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <optional>

#include "sim/learning/cluster/cluster_plot.h"
#include "sim/learning/cluster/common_scale.h"
#include "sim/learning/data/data_set.h"
#include "sim/learning/rbf/radial_node.h"
#include "sim/support/csv_writer.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
namespace {

struct ClusterOptions {
  std::string data, method = "kohonen";
  std::optional<std::string> nodes, winner, out, plot;
  learning::DataOptions columns{.encoding = learning::Encoding::kLinear};
  learning::OrganizationSettings settings;
  bool normalize = false, json = false, csv = false;
};

/// Centers are in the data's units, and so are widths and errors unless it was normalized.
struct ClusterReport {
  std::vector<std::string> input_names;
  learning::Clusters clusters;
  learning::ClusterQuality quality;
  std::optional<learning::Grid> map;
};

/// "RxC", or "N" for one row.
learning::Grid parse_cluster_grid(const std::string& argument) {
  const std::string text = to_lower_case(argument);
  const std::size_t separator = text.find('x');
  const auto parse_count = [&](std::string_view digits) {
    digits = trim_whitespace(digits);
    std::size_t count = 0;
    const char* const end = digits.data() + digits.size();
    const bool is_valid = std::from_chars(digits.data(), end, count).ptr == end;
    return is_valid && count <= learning::kMaxClusterNodes ? count : 0;
  };
  const learning::Grid grid = separator == std::string::npos
                                  ? learning::Grid{1, parse_count(text)}
                                  : learning::Grid{parse_count(text.substr(0, separator)),
                                                   parse_count(text.substr(separator + 1))};
  if (grid.get_node_count() == 0 || grid.get_node_count() > learning::kMaxClusterNodes) {
    throw InputError(
        fmt::format("--nodes: expected N or ROWSxCOLUMNS, with 1 to {} nodes, but got {}",
                    format_grouped(learning::kMaxClusterNodes), quote_string(argument)));
  }
  return grid;
}

void print_cluster_json(const ClusterReport& report) {
  nlohmann::ordered_json json = {{"inputs", report.input_names},
                                 {"centers", report.clusters.centers},
                                 {"widths", report.clusters.widths},
                                 {"row_counts", report.quality.row_counts},
                                 {"quantization_error", report.quality.quantization_error},
                                 {"presentations", report.clusters.presentation_count},
                                 {"clocks", report.clusters.clock_count}};
  if (report.map) {
    json["grid"] = {report.map->row_count, report.map->column_count};
    json["topographic_error"] = report.quality.topographic_error;
  }
  fmt::print("{}\n", json.dump());
}

void print_cluster_csv(const ClusterReport& report) {
  CsvWriter csv;
  csv.add_text("node");
  for (const std::string& name : report.input_names) csv.add_text(name);
  csv.add_text("width").add_text("rows").end_row();
  for (std::size_t node = 0; node < report.clusters.centers.size(); ++node) {
    csv.add_integer(node + 1);
    for (const double value : report.clusters.centers[node]) csv.add_number(value);
    csv.add_number(report.clusters.widths[node])
        .add_integer(report.quality.row_counts[node])
        .end_row();
  }
  fmt::print("{}", csv.take_text());
}

void print_cluster_table(const ClusterReport& report) {
  fmt::print("node");
  for (const std::string& name : report.input_names)
    fmt::print(" {:>10}", escape_control_characters(name));
  fmt::print(" {:>10} {:>8}\n", "width", "rows");
  for (std::size_t node = 0; node < report.clusters.centers.size(); ++node) {
    fmt::print("{:>4}", node + 1);
    for (std::size_t i = 0; i < report.input_names.size(); ++i) {
      fmt::print(" {:>{}.4g}", report.clusters.centers[node][i],
                 std::max<std::size_t>(report.input_names[i].size(), 10));
    }
    fmt::print(" {:>10.4g} {:>8}\n", report.clusters.widths[node], report.quality.row_counts[node]);
  }
  fmt::print("\nQuantization error {:.4g}", report.quality.quantization_error);
  if (report.map) fmt::print(", topographic error {:.2f}%", 100 * report.quality.topographic_error);
  fmt::print("\n{} presentations in {} clocks\n",
             format_grouped(report.clusters.presentation_count),
             format_grouped(report.clusters.clock_count));
}

void cluster_data(const ClusterOptions& options) {
  check_file_arguments({{"--data", options.data}},
                       {{"--out", options.out}, {"--plot", options.plot}});
  const bool is_map = options.method == "kohonen";
  learning::OrganizationSettings settings = options.settings;
  settings.grid = parse_cluster_grid(options.nodes.value_or(is_map ? "10x10" : "10"));
  if (options.winner) {
    if (is_map) throw InputError("--winner needs --method sorbfn");
    settings.winner_rule = options.winner == "output" ? learning::WinnerRule::kOutput
                                                      : learning::WinnerRule::kDistance;
  }
  std::optional<OutputFile> network_file, plot_file;
  if (options.out) network_file.emplace(*options.out);
  if (options.plot) plot_file.emplace(*options.plot);

  learning::PreparedData prepared = learning::read_data_set(options.data, options.columns);
  for (const std::string& note : prepared.notes) print_warning(note);
  learning::DataSet& data = prepared.training;
  const double span =
      options.normalize ? 1 : learning::apply_common_scale(data.inputs, data.patterns);

  ClusterReport report;
  learning::Clusters& clusters = report.clusters;
  clusters =
      (is_map ? learning::train_kohonen_map : learning::train_sorbfn)(data.patterns, settings);
  report.quality = learning::measure_clusters(data.patterns, clusters.centers, settings.grid);
  if (is_map) report.map = settings.grid;
  const neuron::Network network = learning::make_cluster_network(data.inputs, clusters);
  if (network_file) network_file->write(neuron::format_network(network));
  if (plot_file)
    plot_file->write(learning::plot_clusters(data.inputs, data.patterns, clusters, report.map));
  if (network_file) network_file->commit();
  if (plot_file) plot_file->commit();

  report.input_names = network.input_names();
  report.quality.quantization_error *= span;
  for (double& width : clusters.widths) width *= span * span;
  for (learning::Point& center : clusters.centers) {
    for (std::size_t i = 0; i < center.size(); ++i) center[i] = data.inputs[i].to_value(center[i]);
  }
  (options.json  ? print_cluster_json
   : options.csv ? print_cluster_csv
                 : print_cluster_table)(report);
}

}  // namespace

void add_cluster_command(CLI::App& app) {
  auto [command, options] = add_command(
      app, "cluster", R"(Learn a Kohonen map or self-organising RBF network on "distance" chips)",
      "pulsesim cluster --data examples/rbf/regions.csv --method sorbfn --nodes 10 --plot "
      "nodes.svg",
      cluster_data);
  command.add_option("--data", options.data, "A row for each example (CSV)")->required();
  command.add_option("--method", options.method, "A Kohonen map, or a self-organising RBF network")
      ->transform(CLI::IsMember({"kohonen", "sorbfn"}, CLI::ignore_case))
      ->capture_default_str();
  command.add_option("--nodes", options.nodes,
                     "N, or a map's ROWSxCOLUMNS (default: 10x10 for a map, else 10)");
  command.add_option("-o,--out", options.out, "The network file to write");
  command.add_option("--plot", options.plot, "Draw the map, or the nodes and their radii (SVG)");
  command
      .add_option("--features", options.columns.features,
                  "The columns to learn from (default: all)")
      ->delimiter(',');
  command.add_option("--ignore", options.columns.ignored, "Columns to leave out")->delimiter(',');
  command.add_flag("--normalize", options.normalize,
                   "Scale each column to its own range, for columns in different units");
  command
      .add_option("--presentations", options.settings.presentation_count,
                  "Rows to draw and learn (default: by the number of nodes)")
      ->transform(integer_in_range(1, 1'000'000'000));
  command
      .add_option(
          "--winner", options.winner,
          "SORBFN: by the largest output, or the least distance (default: output, up to 3 inputs)")
      ->transform(CLI::IsMember({"output", "distance"}, CLI::ignore_case));
  add_seed_option(command, options.settings.seed);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
