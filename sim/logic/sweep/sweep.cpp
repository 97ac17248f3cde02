#include "sim/logic/sweep/sweep.h"

#include <cmath>
#include <mutex>
#include <ranges>

#include "sim/logic/sweep/counters.h"
#include "sim/logic/sweep/trial_runner.h"
#include "sim/support/error.h"
#include "sim/support/parallel.h"
#include "sim/support/progress.h"
#include "sim/support/text.h"

namespace pulsesim::sweep {
namespace {

/// An integer that is summed over the cycles of each trial: an output, or the AND of two.
struct Quantity {
  std::size_t first_channel = 0;
  std::size_t width = 1;
  bool is_signed = false;  ///< counted with its top bit inverted, which adds 2^(width - 1)
  const std::vector<double>* expected_means = nullptr;
  /// [length][point] at each length if there are expected means, and otherwise only at the last.
  std::vector<std::vector<Moments>> moments{};
};

/// Alaghi and Hayes's SCC, from the densities of two streams and of their AND.
double compute_scc(double a, double b, double both) {
  const double covariance = both - a * b;
  const double limit = covariance > 0 ? std::min(a, b) - a * b : a * b - std::max(a + b - 1, 0.0);
  if (a == 0 || a == 1 || b == 0 || b == 1) return 0;
  return std::clamp(covariance / limit, -1.0, 1.0);
}

class Sweep {
 public:
  Sweep(const logic::Design& design, const Stimulus& stimulus, const SweepSettings& settings)
      : netlist_(design.netlist),
        stimulus_(stimulus),
        settings_(settings),
        testbench_(design, stimulus) {
    if (!settings.expected_means.empty()) {
      for (std::uint64_t length = 16; length < stimulus.cycle_count; length *= 2) {
        lengths_.push_back(length);
      }
    }
    lengths_.push_back(stimulus.cycle_count);
    define_quantities();
  }

  SweepResult run() && {
    const double trial_count = static_cast<double>(stimulus_.point_count * stimulus_.trial_count);
    const std::unique_ptr<Engine> engine =
        settings_.engine == EngineKind::kLanes
            ? make_lane_engine(testbench_, observed_nets_)
            : make_verilator_engine(testbench_, settings_.library);
    const std::uint64_t word_count = TrialRunner::count_words(stimulus_, *engine);
    const auto trial_cycles =
        static_cast<double>(stimulus_.warmup_cycle_count + stimulus_.cycle_count);
    Progress progress("sweep", trial_cycles * static_cast<double>(word_count));
    const double seconds =
        trial_cycles * (static_cast<double>(word_count) * engine->word_cycle_seconds +
                        trial_count * 4e-11 * static_cast<double>(testbench_.input_slot_count));
    run_workers(word_count, seconds,
                [&](WorkQueue& queue) { run_words(*engine, queue, progress); });
    summarize();
    result_.seconds = progress.get_elapsed_seconds();
    return std::move(result_);
  }

 private:
  std::size_t find_output(const std::string& name) const {
    const auto found = std::ranges::find(result_.outputs, name);
    if (found != result_.outputs.end()) return found - result_.outputs.begin();
    throw InputError(quote_string(name) + " is not an output port" +
                     format_suggestion(name, result_.outputs));
  }

  void define_quantities() {
    for (const std::string& name : netlist_.port_order) {
      if (!netlist_.outputs.contains(name)) continue;
      const logic::Netlist::Bus& bus = netlist_.outputs.at(name);
      result_.outputs.push_back(name);
      quantities_.push_back({channels_.size(), bus.size(), netlist_.signed_ports.contains(name)});
      for (const logic::Netlist::Net net : bus) {
        channels_.push_back({observed_nets_.size(), observed_nets_.size()});
        observed_nets_.push_back(net);
      }
      channels_.back().is_inverted = quantities_.back().is_signed;
    }
    if (quantities_.empty()) throw InputError("the design has no output port");
    for (const auto& [name, means] : settings_.expected_means) {
      quantities_[find_output(name)].expected_means = &means;
    }
    for (const auto& [first, second] : settings_.scc_pairs) {
      const auto get_slot = [&](const std::string& name) {
        const Quantity& output = quantities_[find_output(name)];
        if (output.width == 1) return output.first_channel;
        throw InputError("the SCC needs 1-bit outputs, and " + quote_string(name) + " is wider");
      };
      channels_.push_back({get_slot(first), get_slot(second)});
      quantities_.push_back({channels_.size() - 1});
    }
    if (stimulus_.point_count * quantities_.size() > kMaxResultCount) {
      throw InputError("points times outputs must be at most " + format_grouped(kMaxResultCount));
    }
    for (Quantity& quantity : quantities_) {
      quantity.moments.assign(quantity.expected_means != nullptr ? lengths_.size() : 1,
                              std::vector<Moments>(stimulus_.point_count));
    }
  }

  void run_words(const Engine& engine, WorkQueue& queue, Progress& progress) {
    const double report_interval = 0.01 / (engine.word_cycle_seconds + 1e-8);
    TrialRunner runner(testbench_, engine);
    std::vector<PulseCounters> counters(engine.block_count,
                                        {set_, channels_, stimulus_.cycle_count});
    double unreported_cycles = 0;
    while (const auto word_index = queue.try_pop()) {
      runner.start_word(*word_index);
      runner.warm_up();
      unreported_cycles += static_cast<double>(stimulus_.warmup_cycle_count);
      const auto blocks = std::views::iota(0UZ, runner.get_block_count());
      for (const std::size_t block : blocks) counters[block].clear();
      std::uint64_t cycle = 0;
      for (std::size_t length = 0; length < lengths_.size(); ++length) {
        while (cycle < lengths_[length]) {
          const std::size_t cycle_count = runner.run_chunk(lengths_[length] - cycle);
          for (const std::size_t block : blocks) {
            counters[block].add_cycles(runner.get_outputs(block), cycle_count);
          }
          cycle += cycle_count;
          unreported_cycles += static_cast<double>(cycle_count);
          if (unreported_cycles > report_interval) {
            progress.advance(std::exchange(unreported_cycles, 0));
          }
        }
        for (const std::size_t block : blocks) {
          add_moments(counters[block], runner.get_segments(block), length);
        }
      }
    }
  }

  void add_moments(const PulseCounters& counters, const std::vector<Segment>& segments,
                   std::size_t length) {
    thread_local Planes totals;
    thread_local std::vector<std::pair<Moments*, Moments>> updates;
    for (Quantity& quantity : quantities_) {
      const bool has_every_length = quantity.expected_means != nullptr;
      if (!has_every_length && length + 1 < lengths_.size()) continue;
      counters.read_total(quantity.first_channel, quantity.width, totals);
      for (const auto& [point, lanes] : segments) {
        updates.emplace_back(&quantity.moments[has_every_length ? length : 0][point],
                             compute_moments(set_, totals, lanes));
      }
    }
    const std::scoped_lock lock(mutex_);
    for (const auto& [total, part] : updates) {
      total->sum += part.sum;
      total->square_sum += part.square_sum;
    }
    updates.clear();
  }

  Estimate make_estimate(const Quantity& quantity, const Moments& moments,
                         std::uint64_t cycle_count) const {
    const std::uint64_t trial_count = stimulus_.trial_count;
    BigInteger sum = moments.sum;
    if (quantity.is_signed) sum -= BigInteger(trial_count) * cycle_count << (quantity.width - 1);
    const long double sample_count = static_cast<long double>(trial_count) * cycle_count;
    const BigInteger spread = moments.square_sum * trial_count - moments.sum * moments.sum;
    Estimate estimate;
    estimate.sum = sum.str();
    estimate.mean = static_cast<double>(sum.convert_to<long double>() / sample_count);
    estimate.trial_deviation =
        static_cast<double>(std::sqrt(spread.convert_to<long double>()) / sample_count);
    if (trial_count > 1) estimate.std_error = estimate.trial_deviation / std::sqrt(trial_count - 1);
    return estimate;
  }

  OutputError compute_error(const Quantity& quantity) const {
    OutputError error;
    for (std::size_t length = 0; length < lengths_.size(); ++length) {
      double square_sum = 0;
      double point_count = 0;
      error.bias = error.worst_bias = 0;
      for (const auto& [moments, expected] :
           std::views::zip(quantity.moments[length], *quantity.expected_means)) {
        if (!std::isfinite(expected)) continue;
        const Estimate estimate = make_estimate(quantity, moments, lengths_[length]);
        const double bias = estimate.mean - expected;
        square_sum += bias * bias + estimate.trial_deviation * estimate.trial_deviation;
        error.bias += bias;
        error.worst_bias = std::max(error.worst_bias, std::abs(bias));
        ++point_count;
      }
      error.bias /= point_count;
      error.lengths.push_back({lengths_[length], std::sqrt(square_sum / point_count)});
    }
    return error;
  }

  void summarize() {
    for (std::size_t point = 0; point < stimulus_.point_count; ++point) {
      const auto estimate = [&](std::size_t index) {
        return make_estimate(quantities_[index], quantities_[index].moments.back()[point],
                             stimulus_.cycle_count);
      };
      std::size_t index = 0;
      while (index < result_.outputs.size()) result_.estimates.push_back(estimate(index++));
      for (const auto& [first, second] : settings_.scc_pairs) {
        result_.sccs.push_back(
            compute_scc(std::abs(result_.get_estimate(point, find_output(first)).mean),
                        std::abs(result_.get_estimate(point, find_output(second)).mean),
                        estimate(index++).mean));
      }
    }
    for (const std::string& name : settings_.expected_means | std::views::keys) {
      result_.errors[name] = compute_error(quantities_[find_output(name)]);
    }
  }

  const logic::Netlist& netlist_;
  const Stimulus& stimulus_;
  const SweepSettings& settings_;
  const Testbench testbench_;
  const lanes::InstructionSet set_ = lanes::select_instruction_set();
  std::vector<std::uint64_t> lengths_;  ///< the cycle counts at which moments are taken
  logic::Netlist::Bus observed_nets_;
  std::vector<Channel> channels_;
  std::vector<Quantity> quantities_;  ///< the outputs, then the SCC pairs
  std::mutex mutex_;
  SweepResult result_;
};

}  // namespace

SweepResult run_sweep(const logic::Design& design, const Stimulus& stimulus,
                      const SweepSettings& settings) {
  return Sweep(design, stimulus, settings).run();
}

}  // namespace pulsesim::sweep
