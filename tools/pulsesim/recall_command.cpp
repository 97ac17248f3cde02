// pulsesim recall: associative memories on the RTL.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/learning/rbf/selection.h"
#include "sim/learning/recall/hamming_memory.h"
#include "sim/learning/recall/word_table.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"
#include "tools/pulsesim/options.h"
#include "tools/pulsesim/recall_report.h"

namespace pulsesim::cli {
namespace {

using learning::RecallMethod;

const std::map<std::string, RecallMethod> kRecallMethods = {
    {"hebbian", RecallMethod::kHebbian}, {"delta", RecallMethod::kDelta},
    {"hidr", RecallMethod::kHidr},       {"qlin", RecallMethod::kQlin},
    {"hamming", RecallMethod::kHamming}, {"rbf", RecallMethod::kRbf}};

struct RecallOptions {
  std::optional<std::string> memories, probes, outputs, plot;
  std::string method = "hebbian";
  learning::MemorySettings memory;
  learning::CapacitySettings capacity;
  std::optional<std::size_t> node_count, capacity_bit_count, max_memory_count;
  bool feedback = false, maxnet = false, json = false, csv = false;

  [[nodiscard]] RecallFormat get_format() const {
    return json ? RecallFormat::kJson : csv ? RecallFormat::kCsv : RecallFormat::kTable;
  }
};

void check_recall_options(const RecallOptions& options, RecallMethod method) {
  const auto require = [](bool is_given, const char* option, bool is_valid, const char* methods) {
    if (is_given && !is_valid)
      throw InputError(fmt::format("{} needs --method {}", option, methods));
  };
  const bool selects = !is_recurrent(method);
  require(options.memory.has_diagonal, "--diagonal", !selects && method != RecallMethod::kQlin,
          "hebbian, delta or hidr");
  require(options.outputs.has_value(), "--outputs", selects, "hamming or rbf");
  require(options.memory.radius.has_value(), "--radius", selects, "hamming or rbf");
  require(options.maxnet, "--maxnet", method == RecallMethod::kHamming, "hamming");
  require(options.node_count.has_value(), "--nodes", method == RecallMethod::kRbf, "rbf");
  if (!options.capacity_bit_count && !(options.memories && options.probes)) {
    throw InputError("--memories and --probes are required, unless --capacity is given");
  }
}

/// An output column feeds back to the memories' column of the same name, in any letter case.
learning::OutputWords make_recall_outputs(const RecallOptions& options,
                                          const learning::WordTable& memories,
                                          const learning::WordTable& table) {
  if (table.words.size() != memories.words.size()) {
    throw InputError(fmt::format("--outputs has {} rows, but there are {} memories",
                                 table.words.size(), memories.words.size()));
  }
  learning::OutputWords outputs{table.words};
  if (!options.feedback) return outputs;
  const std::vector<std::string>& names = memories.column_names;
  for (const std::string& name : table.column_names) {
    const auto match = std::ranges::find(
        names, to_lower_case(name), [](const std::string& other) { return to_lower_case(other); });
    auto& element = outputs.feedback.emplace_back();
    if (match != names.end()) element = match - names.begin();
  }
  if (std::ranges::none_of(outputs.feedback,
                           [](const auto& element) { return element.has_value(); })) {
    throw InputError("--feedback: no column of --outputs has the name of a column of --memories");
  }
  return outputs;
}

void recall_probes(const RecallOptions& options, const learning::MemorySettings& settings) {
  const bool requires_bits = settings.method != RecallMethod::kRbf;
  learning::WordTable memories = learning::read_word_table(*options.memories, requires_bits);
  const std::vector<learning::Word> probes =
      learning::read_probes(*options.probes, memories, requires_bits);
  if (!options.node_count && memories.words.size() > learning::kMaxMemories) {
    throw InputError(fmt::format("--memories has {} rows; the limit is {}",
                                 format_grouped(memories.words.size()),
                                 format_grouped(learning::kMaxMemories)));
  }

  RecallReport report;
  if (options.node_count) {
    report.exemplars =
        learning::learn_exemplars(memories.words, *options.node_count, settings.seed);
    report.has_learned_exemplars = true;
    memories.words = report.exemplars->words;
  } else if (!requires_bits) {
    report.exemplars = {memories.words, learning::choose_radii(memories.words, settings.radius)};
  }
  const learning::WordTable output_table =
      options.outputs
          ? learning::read_word_table(*options.outputs, requires_bits && options.feedback)
          : memories;
  const learning::OutputWords outputs = make_recall_outputs(options, memories, output_table);

  std::vector<learning::Word> covered = probes;  // every value that an input can take
  if (options.feedback)
    covered.append_range(learning::list_fed_back_words(outputs, probes.front()));
  const std::unique_ptr<learning::Memory> memory =
      report.exemplars ? make_rbf_memory(memories.words, report.exemplars->radii, covered, settings)
                       : make_memory(memories.words, covered, settings);
  const std::size_t max_steps = options.capacity.max_steps;
  report.results = is_recurrent(settings.method)
                       ? recall_recurrently(*memory, memories.words, probes, max_steps)
                       : recall_by_selection(*memory, outputs, probes, max_steps);
  if (options.maxnet) {
    for (const learning::Word& probe : probes)
      report.maxnet_steps.push_back(learning::count_maxnet_steps(memories.words, probe));
    report.maxnet_bound =
        learning::compute_maxnet_bound(probes.front().size(), memories.words.size());
  }
  const neuron::EngineStatus& engine = memory->get_engine_status();
  if (!engine.fallback_reason.empty())
    print_warning(fmt::format("the {} engine ran: {}", engine.name, engine.fallback_reason));
  report.engine = engine.name;
  report.column_names = output_table.column_names;
  report.chip_count = memory->get_chip_count();
  report.has_sequences = options.feedback;
  print_recall_report(report, options.get_format());
}

void measure_recall_capacity(const RecallOptions& options, const learning::MemorySettings& memory) {
  std::optional<OutputFile> plot_file;
  if (options.plot) plot_file.emplace(*options.plot);
  learning::CapacitySettings settings = options.capacity;
  settings.bit_count = *options.capacity_bit_count;
  const auto bounds = learning::compute_capacity_bounds(settings.bit_count, memory);
  const std::vector<learning::CapacityPoint> points = learning::sweep_memory_count(
      options.max_memory_count.value_or(bounds ? bounds->upper + 3 : 1.5 * settings.bit_count),
      settings, memory);
  if (plot_file) {
    plot_file->write(learning::plot_capacity(points, bounds,
                                             fmt::format("{}: {} bits, {} flipped", options.method,
                                                         settings.bit_count, settings.flip_count)));
    plot_file->commit();
  }
  print_capacity_report(points, bounds, options.get_format());
}

void recall_memories(const RecallOptions& options) {
  learning::MemorySettings settings = options.memory;
  settings.method = kRecallMethods.at(options.method);
  check_recall_options(options, settings.method);
  check_file_arguments({{"--memories", options.memories},
                        {"--probes", options.probes},
                        {"--outputs", options.outputs}},
                       {{"--plot", options.plot}});
  (options.capacity_bit_count ? measure_recall_capacity : recall_probes)(options, settings);
}

}  // namespace

void add_recall_command(CLI::App& app) {
  auto [command, options] = add_command(
      app, "recall", "Recall words from an associative memory, on the RTL",
      "pulsesim recall --memories examples/rbf/words.csv --probes examples/rbf/word_probes.csv",
      recall_memories);
  CLI::Option* const memories =
      command.add_option("--memories", options.memories, "A word in each row (CSV)");
  CLI::Option* const probes = command.add_option(
      "--probes", options.probes, "The words to recall from, with the same columns (CSV)");
  command
      .add_option(
          "--method", options.method,
          "Hopfield weights, the rectified matched filter, the Hamming network or the RBF memory")
      ->transform(CLI::IsMember(kRecallMethods, CLI::ignore_case))
      ->capture_default_str();
  command.add_flag("--diagonal", options.memory.has_diagonal,
                   "Keep each Hopfield unit's weight to itself");
  CLI::Option* const radius =
      command
          .add_option("--radius", options.memory.radius,
                      R"(Answer "don't know" beyond this distance: bits, or the data's units)")
          ->check(real_in_range(0, 1e300));
  command
      .add_option("--nodes", options.node_count,
                  "Learn this many exemplars, and their radii, from the noisy rows of --memories")
      ->transform(integer_in_range(1, learning::kMaxMemories))
      ->needs(memories)
      ->excludes(radius);
  CLI::Option* const outputs =
      command.add_option("--outputs", options.outputs, "The word to answer for each memory (CSV)")
          ->needs(memories);
  command
      .add_flag("--feedback", options.feedback, "Feed each output word back, to follow a sequence")
      ->needs(outputs);
  command
      .add_option("--max-steps", options.capacity.max_steps,
                  "The limit on passes through the memory")
      ->transform(integer_in_range(1, 10'000))
      ->capture_default_str();
  command.add_flag("--maxnet", options.maxnet, "Also count Maxnet's steps, in exact arithmetic")
      ->needs(memories);
  command.add_flag("--exact", options.memory.is_exact,
                   "Recall in exact arithmetic, for comparison");

  CLI::Option* const capacity =
      command
          .add_option("--capacity", options.capacity_bit_count,
                      "Measure recall against the number of random memories of this many bits")
          ->transform(integer_in_range(8, learning::kMaxWordLength))
          ->excludes(memories)
          ->excludes(probes);
  command
      .add_option("--flips", options.capacity.flip_count,
                  "The bits in which a probe differs from its memory")
      ->transform(integer_in_range(0, learning::kMaxWordLength))
      ->capture_default_str()
      ->needs(capacity);
  command
      .add_option("--trials", options.capacity.trial_count,
                  "Random sets of memories, for each size")
      ->transform(integer_in_range(1, 1'000'000))
      ->capture_default_str()
      ->needs(capacity);
  command
      .add_option("--max-memories", options.max_memory_count,
                  "The largest set (default: past the capacity)")
      ->transform(integer_in_range(2, learning::kMaxMemories))
      ->needs(capacity);
  command.add_option("--plot", options.plot, "Plot recall beside the thesis's bounds (SVG)")
      ->needs(capacity);

  command
      .add_option("--samples", options.memory.sample_count,
                  "Output pulses to count in each pass (default: by the method)")
      ->transform(integer_in_range(1, learning::Selection::kMaxCount));
  command.add_option("--engine", options.memory.engine, "All give the same result")
      ->transform(CLI::IsMember(neuron::engine_names(), CLI::ignore_case))
      ->capture_default_str();
  add_seed_option(command, options.memory.seed);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
