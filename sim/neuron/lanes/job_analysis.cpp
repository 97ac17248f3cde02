#include "sim/neuron/lanes/job_analysis.h"

#include <algorithm>

namespace pulsesim::neuron {

JobAnalysis::JobAnalysis(const Job& analyzed_job, lanes::InstructionSet instruction_set)
    : job(analyzed_job),
      set(instruction_set),
      encoder(get_encoder_design(job.board.chip, job.board.encoder, set)),
      topology(analyze_topology(job.board)),
      lane_count(get_lane_count(set)),
      point_count(encoder.sample_points.size()),
      samples_per_period(encoder.period_clocks / get_descriptor(job.board.chip).sample_clocks),
      period_count((job.warmup + job.samples + samples_per_period - 1) / samples_per_period) {
  for (std::size_t index = 0; const ChipInstance& instance : job.board.instances) {
    const bool is_same_kind = index > 0 && job.board.instances[index - 1].chip == instance.chip;
    const lanes::StagedDesign& design =
        is_same_kind ? *designs.back() : get_chip_design(instance.chip, set);
    if (design.period_clocks != encoder.period_clocks ||
        design.sample_points != encoder.sample_points) {
      throw lanes::UnsupportedDesignError(
          "the board's chips read their inputs on different clocks");
    }
    designs.push_back(&design);
    ++index;
  }
  compute_live_ranges();
  assign_pulse_buffers();
}

/// Runs `automaton` backwards from `period` - 1. Returns the period at which it accepts, or 0.
std::uint64_t JobAnalysis::find_horizon(const lanes::GuardAutomaton& automaton,
                                        std::size_t instance, std::uint64_t period) const {
  constexpr int kMaxStepCount = 1000;
  const std::uint64_t interval = get_guard_interval(instance);
  std::uint32_t state = 0;
  for (int step = 0; step < kMaxStepCount && period > 1; ++step) {
    --period;
    if (automaton.transitions[state][0] == state) period -= period % interval;
    state = automaton.transitions[state][period > 0 && period % interval == 0 ? 1 : 0];
    if (state == lanes::GuardAutomaton::kAccept) return period;
  }
  return 0;
}

void JobAnalysis::compute_live_ranges() {
  const std::size_t input_count = job.board.inputs;
  const bool has_loops = !topology.looped.empty();
  live_ranges.resize(input_count + designs.size(), {0, has_loops ? period_count : 0});
  if (has_loops) return;

  for (std::size_t index = 0; index < job.get_observed_count(); ++index) {
    live_ranges[input_count + job.get_observed_instance(index)] = {job.warmup / samples_per_period,
                                                                   period_count};
  }
  for (std::size_t position = designs.size(); position-- > 0;) {
    const std::size_t instance = topology.order[position];
    PeriodRange& range = live_ranges[input_count + instance];  // so far, where its output is read
    if (range.is_empty()) continue;
    range.begin = find_horizon(designs[instance]->state_horizon, instance, range.begin);
    const std::uint64_t last_read =
        find_horizon(designs[instance]->input_horizon, instance, range.end);
    const PeriodRange reads{range.begin, last_read == 0 ? range.end : last_read + 1};
    if (reads.is_empty()) continue;
    for (const std::size_t source : job.board.instances[instance].sources) {
      PeriodRange& needed = live_ranges[source];
      needed = needed.is_empty() ? reads
                                 : PeriodRange{std::min(needed.begin, reads.begin),
                                               std::max(needed.end, reads.end)};
      if (source < input_count) needed.begin = 0;
    }
  }
}

void JobAnalysis::assign_pulse_buffers() {
  const std::size_t input_count = job.board.inputs;
  const bool reuses = topology.looped.empty() && !records_pulses();
  std::vector<std::size_t> reader_counts(live_ranges.size());
  for (const ChipInstance& instance : job.board.instances) {
    for (const std::size_t source : instance.sources) ++reader_counts[source];
  }
  pulse_buffers.resize(live_ranges.size());
  for (std::size_t input = 0; input < input_count; ++input)
    pulse_buffers[input] = pulse_buffer_count++;
  std::vector<std::size_t> free_buffers;
  for (const std::size_t instance : topology.order) {
    if (free_buffers.empty()) free_buffers.push_back(pulse_buffer_count++);
    pulse_buffers[input_count + instance] = free_buffers.back();
    if (!reuses || reader_counts[input_count + instance] > 0) free_buffers.pop_back();
    for (const std::size_t source : job.board.instances[instance].sources) {
      if (--reader_counts[source] == 0 && reuses) free_buffers.push_back(pulse_buffers[source]);
    }
  }
}

}  // namespace pulsesim::neuron
