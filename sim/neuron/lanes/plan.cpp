#include "sim/neuron/lanes/plan.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace pulsesim::neuron {
namespace {

// Costs are in word operations. They steer the choice of plan, and never change a count.
constexpr double kOperationsPerSecond = 5e9;
constexpr double kInterpreterSlowdown = 25;
constexpr double kCallCost = 40;
constexpr double kSetUpCost = 3000;    // seeding an LFSR, or writing or reading a word of patterns
constexpr double kCompileCost = 2500;  // of specializing one operation
constexpr double kConstantComparatorFactor = 0.25;
constexpr double kCacheMissFactor = 1.1;

constexpr double kLevel1Bytes = 16 << 10;  // for one chip's pattern state
constexpr double kPulseBufferBytes = 6 << 20;
constexpr double kMaxTaskBytes = 64 << 20;
constexpr double kMaxBytes = 256 << 20;  // over all threads

std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

/// Memoized: `program` belongs to an embedded design, which lasts as long as the process.
double get_operation_count(const lanes::Program& program) {
  thread_local std::map<const lanes::Program*, double> counts;
  const auto [entry, is_new] = counts.try_emplace(&program);
  if (is_new) entry->second = static_cast<double>(program.count_computations());
  return entry->second;
}

/// Costs summed over a board's chips and encoders.
struct BoardCosts {
  double shared = 0;                // each period
  double instance_by_lane = 0;      // each period, with a chip in each lane
  double expansion = 0;             // each period, to pass those results on
  double instance = 0;              // each period, with a word for each chip
  std::array<double, 2> pattern{};  // each period and word: generic, then specialized
  double encoder_pattern = 0;       // each period and word
  double compilation = 0;
  double state_words = 0;  // for each word of patterns
};

/// With `uses_live_ranges` each source is weighted by the fraction of the time that it runs.
BoardCosts sum_costs(const JobAnalysis& analysis, bool uses_live_ranges) {
  struct DesignCosts {
    double instance, pattern, usual_pattern;
    std::size_t instance_count = 0;
  };
  const auto get_duty = [&](std::size_t source) {
    const auto [begin, end] = analysis.live_ranges[source];
    return uses_live_ranges
               ? static_cast<double>(end - begin) / static_cast<double>(analysis.period_count)
               : 1;
  };
  const Board& board = analysis.job.board;
  BoardCosts costs;
  double encoder_count = 0;
  for (std::size_t input = 0; input < board.inputs; ++input) encoder_count += get_duty(input);
  costs.shared = encoder_count * (get_operation_count(analysis.encoder.shared.program) + kCallCost);
  costs.encoder_pattern = encoder_count * get_operation_count(analysis.encoder.pattern.program);
  costs.state_words = static_cast<double>(board.inputs * (kLevelBits + 1));

  std::vector<double> pass_counts(board.instances.size(), 1);
  for (const std::size_t index : analysis.topology.looped) pass_counts[index] = 3;
  std::map<const lanes::StagedDesign*, DesignCosts> by_design;
  for (std::size_t index = 0; index < board.instances.size(); ++index) {
    const lanes::StagedDesign& design = *analysis.designs[index];
    if (!by_design.contains(&design)) {
      const double pattern = get_operation_count(design.pattern.program);
      by_design[&design] = {
          get_operation_count(design.instance.program), pattern,
          design.fast_path ? get_operation_count(design.fast_path->program) : pattern};
      costs.shared += get_operation_count(design.shared.program);
    }
    DesignCosts& own = by_design[&design];
    if (own.instance_count++ % analysis.lane_count == 0) costs.instance_by_lane += own.instance;
    const double duty = get_duty(board.inputs + index);
    const double pattern =
        duty * pass_counts[index] *
        (own.usual_pattern + (own.pattern - own.usual_pattern) /
                                 static_cast<double>(analysis.get_guard_interval(index)));
    const auto pin_count = static_cast<double>(board.instances[index].sources.size());
    costs.expansion += duty * (design.instance.export_count + kCallCost);
    costs.instance += own.instance + kCallCost;
    costs.pattern[0] += pattern;
    costs.pattern[1] += pattern * (0.5 + 0.35 * pin_count / kFanIn);
    costs.compilation += kCompileCost * (own.instance / 2 + own.pattern + own.usual_pattern);
    costs.state_words += static_cast<double>(design.pattern.get_state_size());
  }
  return costs;
}

class Planner {
 public:
  Planner(const JobAnalysis& analysis, std::size_t thread_count)
      : analysis_(analysis),
        job_(analysis.job),
        thread_count_(thread_count),
        sliced_costs_(sum_costs(analysis, false)),
        unsliced_costs_(sum_costs(analysis, true)) {}

  Plan find_best(TimeSlicing slicing) {
    const std::size_t lane_count = analysis_.lane_count;
    try_slices(1, 1);
    for (std::size_t pattern_count = 1;
         slicing == TimeSlicing::kAllowed && pattern_count <= lane_count / 2;) {
      const std::size_t slice_count = lane_count / pattern_count;
      try_slices(slice_count, 1);
      if (thread_count_ > 1 &&
          static_cast<double>(thread_count_ * 8 * job_.get_counter_count()) < kMaxTaskBytes) {
        try_slices(slice_count, thread_count_);
      }
      pattern_count = lane_count / slice_count + 1;
    }
    return best_;
  }

 private:
  void try_slices(std::size_t slice_count, std::size_t segment_count) {
    const std::uint64_t period_count = analysis_.period_count;
    Plan plan;
    plan.slice_count = slice_count;
    plan.segment_count = segment_count;
    plan.patterns_per_word = std::min(analysis_.lane_count / slice_count, job_.patterns.count);
    plan.slice_periods = period_count;
    plan.uses_live_ranges = slice_count == 1 && analysis_.topology.looped.empty();
    if (slice_count > 1) {
      const std::uint64_t total_slice_count = segment_count * (slice_count - 1) + 1;
      // Two periods beyond the settling time also flush the state behind the outputs. A loop need
      // never forget its initial state, but most do, and more likely the longer they run.
      plan.warmup_periods =
          divide_up(analysis_.topology.settling_samples, analysis_.samples_per_period) + 2;
      if (!analysis_.topology.looped.empty()) {
        plan.warmup_periods +=
            std::max(16 * plan.warmup_periods, period_count / total_slice_count / 4);
      }
      if (plan.warmup_periods >= period_count) return;
      const std::uint64_t period_clocks = analysis_.encoder.period_clocks;
      const std::uint64_t step =
          std::lcm(analysis_.topology.cycle_clocks, period_clocks) / period_clocks;
      plan.slice_periods =
          step * divide_up(period_count - plan.warmup_periods, total_slice_count * step);
    }
    const std::size_t word_count = divide_up(job_.patterns.count, plan.patterns_per_word);
    for (std::size_t count = 1; count < 2 * word_count;
         count = std::max(count < thread_count_ ? 0 : 2 * count, thread_count_)) {
      plan.words_per_task = divide_up(word_count, count);
      plan.partition_count = divide_up(word_count, plan.words_per_task);
      for (const bool is_specialized : {false, true}) {
        plan.is_specialized = is_specialized;
        evaluate(plan);
      }
    }
  }

  std::size_t choose_block_periods(const Plan& plan, double bytes_per_period) const {
    // With time slices every chip reads all shared exports of a block, so they must stay in cache.
    if (plan.is_time_sliced() || !analysis_.topology.looped.empty()) return 1;
    // A short run would spend longer on clearing the buffers of long blocks than they save.
    const auto source_count = static_cast<double>(analysis_.live_ranges.size());
    const double affordable = static_cast<double>(plan.slice_periods) * source_count / 1000;
    return static_cast<std::size_t>(
        std::clamp(std::min(kPulseBufferBytes / bytes_per_period, affordable), 2.0, 16.0));
  }

  void evaluate(Plan plan) {
    const BoardCosts& costs = plan.uses_live_ranges ? unsliced_costs_ : sliced_costs_;
    const auto word_count = static_cast<double>(plan.words_per_task);
    const auto input_count = static_cast<double>(job_.board.inputs);
    const auto source_count = static_cast<double>(analysis_.live_ranges.size());
    const double row_bytes = word_count * static_cast<double>(analysis_.lane_count) / 8;
    const double state_bytes = row_bytes * costs.state_words;
    const double pulse_bytes =
        row_bytes * static_cast<double>(analysis_.pulse_buffer_count * analysis_.point_count);
    const double max_bytes =
        std::min(kMaxTaskBytes, kMaxBytes / static_cast<double>(thread_count_));
    if (word_count > 1 && state_bytes + 2 * pulse_bytes > max_bytes) return;
    plan.block_periods = choose_block_periods(plan, pulse_bytes);

    double period_cost = word_count * costs.pattern[plan.is_specialized ? 1 : 0];
    period_cost += word_count * costs.encoder_pattern *
                   (plan.specializes_levels() ? kConstantComparatorFactor : 1);
    if (state_bytes / source_count > kLevel1Bytes) period_cost *= kCacheMissFactor;
    if (2 * pulse_bytes > kPulseBufferBytes) period_cost *= kCacheMissFactor;
    period_cost += costs.shared;
    period_cost += plan.is_time_sliced()
                       ? costs.instance * (plan.is_specialized ? kConstantComparatorFactor : 1)
                       : costs.instance_by_lane + costs.expansion;
    if (analysis_.set == lanes::InstructionSet::kPortable) period_cost *= kInterpreterSlowdown;
    const double task_cost =
        static_cast<double>(plan.warmup_periods + plan.slice_periods) * period_cost +
        kSetUpCost * (input_count + word_count * source_count);
    double compilation = plan.is_specialized ? costs.compilation : 0;
    if (plan.specializes_levels()) {
      compilation +=
          kCompileCost * costs.encoder_pattern * static_cast<double>(job_.patterns.count);
    }
    plan.seconds = (compilation + task_cost * static_cast<double>(plan.get_task_count())) /
                   kOperationsPerSecond;
    const double span = compilation + task_cost * static_cast<double>(divide_up(
                                                      plan.get_task_count(), thread_count_));
    if (best_.slice_periods > 0 && span >= best_span_) return;
    best_ = plan;
    best_span_ = span;
  }

  const JobAnalysis& analysis_;
  const Job& job_;
  std::size_t thread_count_;
  BoardCosts sliced_costs_, unsliced_costs_;
  Plan best_;
  double best_span_ = 0;
};

}  // namespace

Plan make_plan(const JobAnalysis& analysis, TimeSlicing slicing, std::size_t thread_count) {
  return Planner(analysis, thread_count).find_best(slicing);
}

}  // namespace pulsesim::neuron
