#include "sim/neuron/lanes/lane_task.h"

#include "sim/neuron/lanes/lane_board.h"

namespace pulsesim::neuron {
namespace {

constexpr double kSecondsBetweenReports = 0.01;
constexpr std::size_t kMaxSnapshotCount = 64;

class LaneTask {
 public:
  LaneTask(const JobAnalysis& analysis, const Plan& plan, const std::vector<BankCode>& code,
           std::size_t partition, std::size_t segment, Counts& counts, const TaskProgress& progress)
      : analysis_(analysis),
        job_(analysis.job),
        plan_(plan),
        counts_(counts),
        progress_(progress),
        layout_(analysis, plan, partition, segment),
        board_(analysis, plan, code, layout_),
        counting_slices_(analysis.samples_per_period) {}

  bool run() {
    if (!run_periods({0, plan_.warmup_periods})) return false;
    std::vector<lanes::Words> warm_state;
    if (plan_.is_time_sliced()) {
      for (const lanes::Words* words : board_.get_state()) warm_state.push_back(*words);
    }
    if (!run_periods({plan_.warmup_periods, plan_.warmup_periods + plan_.slice_periods}))
      return false;
    flush_snapshots();
    return do_states_match(warm_state);
  }

 private:
  /// The pulse counters as they were drained, and the batch that each slice was counting.
  struct CounterSnapshot {
    lanes::Words counters;  // [word][observed instance][bit]
    std::vector<std::size_t> batches;
  };

  /// The index, from reset, of the first sample of a slice's `period`.
  std::uint64_t get_sample(std::size_t slice, std::uint64_t period) const {
    return ((layout_.first_slice + slice) * plan_.slice_periods + period) *
           analysis_.samples_per_period;
  }

  std::size_t get_first_counting_slice() const { return layout_.first_slice > 0 ? 1 : 0; }

  /// Sets the masks for `period`, and returns the next period that may need others.
  std::uint64_t set_masks(std::uint64_t period) {
    const std::uint64_t stride = plan_.slice_periods * analysis_.samples_per_period;
    const std::uint64_t end = job_.warmup + job_.samples;
    std::uint64_t valid_samples = ~std::uint64_t{0} / 2;
    for (std::size_t index = 0; index < analysis_.samples_per_period; ++index) {
      const std::uint64_t sample = get_sample(0, period) + index;
      std::uint64_t slice_count = 0;
      if (sample < end) {
        slice_count = 1 + (end - 1 - sample) / stride;
        valid_samples = std::min(valid_samples, (end - 1 - sample) % stride);
      }
      slice_count = std::min<std::uint64_t>(slice_count,
                                            period < plan_.warmup_periods ? 1 : plan_.slice_count);
      // The job's own warm-up may span several slices.
      std::uint64_t first = get_first_counting_slice();
      if (sample < job_.warmup) {
        first = std::max(first, 1 + (job_.warmup - 1 - sample) / stride);
        valid_samples = std::min(valid_samples, (job_.warmup - 1 - sample) % stride);
      }
      counting_slices_[index] = {std::min(first, slice_count), slice_count};
      board_.get_masks().select_lanes(index, first * plan_.patterns_per_word,
                                      slice_count * plan_.patterns_per_word);
    }
    return period + 1 + valid_samples / analysis_.samples_per_period;
  }

  bool is_counting() const {
    return std::ranges::any_of(counting_slices_,
                               [](auto range) { return range.first < range.second; });
  }

  /// The next period at which a counter could overflow, or a slice starts a new batch.
  std::uint64_t find_drain_period(std::uint64_t period) const {
    const std::uint64_t batch = job_.batch_samples;
    std::uint64_t sample_count = (1U << lanes::kPulseCounterBits) - 1;
    for (std::size_t slice = 0; batch > 1 && slice < plan_.slice_count; ++slice) {
      const std::uint64_t sample = get_sample(slice, period);
      const std::uint64_t boundary = (std::max(sample, job_.warmup) / batch + 1) * batch;
      if (boundary < job_.warmup + job_.samples)
        sample_count = std::min(sample_count, boundary - sample);
    }
    return period + sample_count / analysis_.samples_per_period;
  }

  bool run_periods(PeriodRange range) {
    const auto total = static_cast<double>(plan_.warmup_periods + plan_.slice_periods);
    const double task_seconds = plan_.seconds / static_cast<double>(plan_.get_task_count());
    const auto report_interval =
        plan_.block_periods *
        (1 +
         static_cast<std::uint64_t>(total * std::min(1.0, kSecondsBetweenReports / task_seconds) /
                                    static_cast<double>(plan_.block_periods)));
    for (std::uint64_t period = range.begin; period < range.end;) {
      const std::uint64_t drain_period = std::min(range.end, find_drain_period(period));
      bool has_counted = false;
      while (period < drain_period) {
        std::uint64_t stop = std::min({drain_period, set_masks(period), period + report_interval});
        const bool is_recording = analysis_.records_pulses() && is_counting();
        if (is_recording) stop = period + 1;
        has_counted = has_counted || is_counting();
        progress_(static_cast<double>(stop - period) / total);
        while (period < stop) {
          const std::uint64_t block_end = std::min(stop, period + plan_.block_periods);
          if (!board_.run_block({std::exchange(period, block_end), block_end})) return false;
        }
        if (is_recording) record_pulses(period - 1);
      }
      if (has_counted) drain_counters(period - 1);
    }
    return true;
  }

  void record_pulses(std::uint64_t period) {
    for (std::size_t index = 0; index < analysis_.samples_per_period; ++index) {
      const auto [first_slice, end_slice] = counting_slices_[index];
      for (std::size_t word = 0; word < layout_.word_count; ++word) {
        layout_.for_each_lane(
            word, first_slice, end_slice,
            [&](std::size_t lane, std::size_t slice, std::size_t pattern) {
              const std::size_t batch = get_sample(slice, period) + index - job_.warmup;
              for (std::size_t observed = 0; observed < job_.get_observed_count(); ++observed) {
                counts_[job_.get_counter_index(pattern, observed, batch)] =
                    board_.get_pulse(job_.get_observed_instance(observed), word, index, lane) ? 1
                                                                                              : 0;
              }
            });
      }
    }
  }

  void drain_counters(std::uint64_t last_period) {
    const std::size_t observed_count = job_.get_observed_count();
    CounterSnapshot& snapshot = snapshots_.emplace_back(lanes::Words(
        analysis_.lane_count, layout_.word_count * observed_count * lanes::kPulseCounterBits));
    for (std::size_t slice = 0; slice < plan_.slice_count; ++slice) {
      const std::uint64_t sample = get_sample(slice, last_period + 1) - 1;
      snapshot.batches.push_back(
          job_.get_batch_index(std::clamp(sample, job_.warmup, job_.warmup + job_.samples - 1)));
    }
    // An instance may be observed twice, so its counter is cleared only after all are copied.
    for (std::size_t row = 0; row < layout_.word_count * observed_count; ++row) {
      std::ranges::copy(board_.get_counter(job_.get_observed_instance(row % observed_count),
                                           row / observed_count),
                        snapshot.counters[row * lanes::kPulseCounterBits]);
    }
    for (std::size_t instance = 0; instance < job_.board.instances.size(); ++instance) {
      for (std::size_t word = 0; word < layout_.word_count; ++word)
        std::ranges::fill(board_.get_counter(instance, word), 0);
    }
    if (analysis_.records_pulses()) snapshots_.clear();
    if (snapshots_.size() >= std::min(job_.get_batch_count(), kMaxSnapshotCount)) flush_snapshots();
  }

  /// Adds all snapshots at once, since a counter's batches are adjacent in memory.
  void flush_snapshots() {
    const std::size_t observed_count = job_.get_observed_count();
    const std::size_t pattern_stride = job_.get_counter_index(1, 0, 0);
    std::vector<std::array<std::uint16_t, lanes::kMaxLanes>> numbers(snapshots_.size());
    for (std::size_t row = 0; !snapshots_.empty() && row < layout_.word_count * observed_count;
         ++row) {
      for (std::size_t k = 0; k < snapshots_.size(); ++k) {
        numbers[k] = snapshots_[k].counters.read_numbers(row * lanes::kPulseCounterBits,
                                                         lanes::kPulseCounterBits);
      }
      std::uint64_t* const first = &counts_[job_.get_counter_index(0, row % observed_count, 0)];
      layout_.for_each_lane(row / observed_count, 0, plan_.slice_count,
                            [&](std::size_t lane, std::size_t slice, std::size_t pattern) {
                              std::uint64_t* const batches = first + pattern * pattern_stride;
                              for (std::size_t k = 0; k < numbers.size(); ++k)
                                batches[snapshots_[k].batches[slice]] += numbers[k][lane];
                            });
    }
    snapshots_.clear();
  }

  /// Whether each slice is now in the state that the next one had after its warm-up.
  bool do_states_match(const std::vector<lanes::Words>& warm_state) const {
    const std::size_t shift = plan_.patterns_per_word;
    const std::vector<const lanes::Words*> state = board_.get_state();
    for (std::size_t part = 0; part < warm_state.size(); ++part) {
      for (std::size_t word = 0; word < warm_state[part].size(); ++word) {
        if (!state[part]->lanes_equal(word, warm_state[part][word], shift,
                                      (plan_.slice_count - 1) * shift))
          return false;
      }
    }
    return true;
  }

  const JobAnalysis& analysis_;
  const Job& job_;
  const Plan& plan_;
  Counts& counts_;
  const TaskProgress& progress_;
  LaneLayout layout_;
  LaneBoard board_;
  std::vector<std::pair<std::size_t, std::size_t>>
      counting_slices_;  // [first, end), by sample of a period
  std::vector<CounterSnapshot> snapshots_;
};

}  // namespace

bool run_lane_task(const JobAnalysis& analysis, const Plan& plan, const std::vector<BankCode>& code,
                   std::size_t partition, std::size_t segment, Counts& counts,
                   const TaskProgress& progress) {
  return LaneTask(analysis, plan, code, partition, segment, counts, progress).run();
}

}  // namespace pulsesim::neuron
