#include "sim/neuron/run/seed_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_map>

#include "sim/neuron/board/host.h"
#include "sim/neuron/run/loop_error.h"
#include "sim/neuron/run/std_error.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

/// Patterns go to the engine in blocks, which bounds the memory for batch counts and for neurons
/// that are not stored. A block has enough SIMD words to amortize the work that patterns share.
constexpr std::size_t kBlockCounters = 8'000'000;
constexpr std::size_t kBlockGranularity = 1024;

/// A multiplexed density that is within this many standard errors of 0.5 may fall on the other side
/// with another seed.
constexpr double kThresholdErrors = 3;

class SeedRun {
 public:
  SeedRun(const Network& network, const Patterns& patterns, const RunSettings& settings,
          Engine& engine, Progress& progress, const JobObserver& observer)
      : network_(network),
        patterns_(patterns),
        settings_(settings),
        engine_(engine),
        progress_(progress),
        observer_(observer) {
    result_.samples = settings.samples;
    result_.columns.assign(network.neurons.size(), RunResult::kNotStored);
    if (settings.outputs_only) {
      for (const std::size_t n : network.outputs) result_.columns[n] = result_.column_count++;
    } else {
      for (std::size_t& column : result_.columns) column = result_.column_count++;
    }
    result_.counts.resize(patterns.count * result_.column_count);
    if (settings.std_errors) result_.std_errors.assign(result_.counts.size(), kUnknownError);
    result_.chip_clocks =
        1.0 * patterns.count * network.neurons.size() * settings.samples * sample_clocks_;
  }

  RunResult run_board() {
    std::vector<std::size_t> neurons(network_.neurons.size());
    std::ranges::iota(neurons, 0);
    const Job job = make_job(make_board(network_), patterns_, settings_.samples, settings_.seed);
    run_job(job, neurons);
    result_.warmup_clocks = job.warmup * sample_clocks_;
    result_.latency_clocks = job.clocks();
    return std::move(result_);
  }

  /// The chip is reset for each neuron and pattern, so the neurons of a layer can share one job.
  RunResult run_multiplexed() {
    const Board board = make_board(network_);
    const BoardTopology topology = analyze_topology(board);
    if (!topology.looped.empty()) {
      throw InputError(
          fmt::format("neuron {} is on a loop, which multiplexed mode cannot run; use board mode",
                      quote_string(network_.neurons[topology.looped.front()].name)));
    }
    is_high_.resize(patterns_.count * board.instances.size());
    is_seed_dependent_.resize(is_high_.size());
    for (const std::vector<std::size_t>& layer : compute_layers(topology)) {
      const Job job = make_layer_job(board, layer);
      run_job(job, layer);
      for (const ChipInstance& instance : job.board.instances) {
        const std::uint64_t load_clocks = -get_first_clock(instance);
        result_.warmup_clocks += load_clocks + job.warmup * sample_clocks_;
        result_.latency_clocks += load_clocks + job.clocks();
      }
    }
    return std::move(result_);
  }

 private:
  std::size_t get_flag_index(std::size_t pattern, std::size_t neuron) const {
    return pattern * network_.neurons.size() + neuron;
  }

  /// Each source of the layer becomes an encoder; that of an earlier neuron is constant.
  Job make_layer_job(const Board& whole_board, const std::vector<std::size_t>& layer) const {
    Board board{whole_board.chip, 0, {}};
    std::vector<std::size_t> sources;
    std::unordered_map<std::size_t, std::size_t> encoder_indices;
    for (const std::size_t n : layer) {
      for (std::size_t& source : board.instances.emplace_back(whole_board.instances[n]).sources) {
        const auto [entry, is_new] = encoder_indices.emplace(source, sources.size());
        if (is_new) sources.push_back(source);
        source = entry->second;
      }
    }
    board.inputs = sources.size();
    board.encoder = select_encoder_kind(board.instances);
    Patterns levels{patterns_.count, sources.size(), {}};
    levels.levels.reserve(patterns_.count * sources.size());
    for (std::size_t p = 0; p < patterns_.count; ++p) {
      for (const std::size_t source : sources) {
        levels.levels.push_back(source < whole_board.inputs
                                    ? patterns_.level(p, source)
                                    : kFullLevel *
                                          is_high_[get_flag_index(p, source - whole_board.inputs)]);
      }
    }
    return make_job(std::move(board), std::move(levels), settings_.samples, settings_.seed);
  }

  void run_job(const Job& job, const std::vector<std::size_t>& neurons) {
    if (observer_) observer_(job, neurons);
    const BoardTopology topology = analyze_topology(job.board);
    Job block{job.board, {}, job.seeds, job.warmup, job.samples};
    if (settings_.outputs_only && !settings_.std_errors && settings_.mode == Mode::kBoard)
      block.observed = network_.outputs;
    bool resamples_winners =
        settings_.winner_spread && settings_.mode == Mode::kBoard && topology.looped.empty();
    if (settings_.std_errors || resamples_winners)
      block.batch_samples = choose_batch_samples(job, topology);
    resamples_winners = resamples_winners && block.batch_samples > 0;
    if (resamples_winners) result_.replica_winners.resize(kResampleCount);

    const std::size_t counters_per_pattern = block.get_observed_count() * block.get_batch_count();
    const std::size_t block_size =
        kBlockGranularity *
        std::max<std::size_t>(1, kBlockCounters / counters_per_pattern / kBlockGranularity);
    for (std::size_t first = 0; first < patterns_.count; first += block_size) {
      block.patterns =
          slice_patterns(job.patterns, first, std::min(block_size, patterns_.count - first));
      const Counts counts = engine_.count_pulses(block, progress_);
      std::vector<float> errors;
      if (settings_.std_errors && block.batch_samples > 0) {
        errors = estimate_batch_errors(block, counts);
        if (!topology.looped.empty()) {
          correct_loop_errors(block, topology, counts, settings_.seed, patterns_.count, errors);
        }
      }
      store_block(block, block.observed.empty() ? neurons : block.observed, first, counts, errors);
      if (resamples_winners)
        resample_winners(block, counts, network_.outputs, result_.replica_winners);
    }
  }

  /// `errors` is indexed by pattern * chips + chip, or is empty.
  void store_block(const Job& block, const std::vector<std::size_t>& neurons,
                   std::size_t first_pattern, const Counts& counts,
                   const std::vector<float>& errors) {
    for (std::size_t p = 0, cell = 0; p < block.patterns.count; ++p) {
      for (const std::size_t n : neurons) {
        const std::uint64_t ones = sum_batches(block, counts, cell);
        float error = errors.empty() ? kUnknownError : errors[cell];
        ++cell;
        if (settings_.mode == Mode::kMultiplexed)
          apply_threshold(first_pattern + p, n, ones, error);
        if (result_.columns[n] == RunResult::kNotStored) continue;
        const std::size_t index = result_.get_cell_index(first_pattern + p, n);
        result_.counts[index] = ones;
        if (settings_.std_errors) result_.std_errors[index] = error;
      }
    }
  }

  /// Records the constant that later layers see. Sets `error` to unknown if a constant that this
  /// neuron saw depends on the seed, since the batches of one run cannot show that.
  void apply_threshold(std::size_t pattern, std::size_t neuron, std::uint64_t ones, float& error) {
    const std::size_t index = get_flag_index(pattern, neuron);
    is_high_[index] = 2 * ones >= settings_.samples;
    if (!settings_.std_errors) return;
    const std::size_t input_count = network_.inputs.size();
    const bool has_seed_dependent_source =
        std::ranges::any_of(network_.neurons[neuron].sources, [&](std::size_t source) -> bool {
          return source >= input_count &&
                 is_seed_dependent_[get_flag_index(pattern, source - input_count)];
        });
    const double distance = std::abs(static_cast<double>(ones) / settings_.samples - 0.5);
    const double noise_margin = std::isnan(error) ? 0.45 : kThresholdErrors * error;
    is_seed_dependent_[index] = has_seed_dependent_source || distance < noise_margin;
    if (has_seed_dependent_source) error = kUnknownError;
  }

  const Network& network_;
  const Patterns& patterns_;
  const RunSettings& settings_;
  Engine& engine_;
  Progress& progress_;
  const JobObserver& observer_;
  std::uint64_t sample_clocks_ = get_descriptor(network_.chip).sample_clocks;
  RunResult result_;
  std::vector<bool> is_high_, is_seed_dependent_;  // in multiplexed mode; see get_flag_index()
};

}  // namespace

RunResult run_one_seed(const Network& network, const Patterns& patterns,
                       const RunSettings& settings, Engine& engine, Progress& progress,
                       const JobObserver& observer) {
  SeedRun run(network, patterns, settings, engine, progress, observer);
  return settings.mode == Mode::kBoard ? run.run_board() : run.run_multiplexed();
}

}  // namespace pulsesim::neuron
