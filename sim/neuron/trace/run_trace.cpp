#include "sim/neuron/trace/run_trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "sim/neuron/board/host.h"
#include "sim/neuron/chips/verilated_factory.h"
#include "sim/neuron/trace/restart.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

/// The clock after the last traced one, for a pattern of `clock_count` clocks. A window may extend
/// past those: the board keeps running.
std::uint64_t get_end_clock(const std::optional<logic::Window>& window, std::uint64_t clock_count) {
  if (window && window->to != logic::Window::kNoEnd) return window->to;
  if (window && window->from >= clock_count) {
    throw InputError(
        fmt::format("the run ends at clock {}; give the trace window an end, as in {}:+1000",
                    format_grouped(clock_count), window->from));
  }
  return clock_count;
}

/// A job with one of the chips, and an encoder for each of its In pins.
Job extract_instance_job(const Job& job, std::size_t index) {
  const std::vector<std::size_t>& sources = job.board.instances[index].sources;
  Job single{{job.board.chip, sources.size(), {job.board.instances[index]}, job.board.encoder},
             {job.patterns.count, sources.size(), {}},
             {job.seeds.chips, {}},
             job.warmup,
             job.samples};
  for (std::size_t pin = 0; pin < sources.size(); ++pin) {
    single.board.instances[0].sources[pin] = pin;
    single.seeds.encoders.push_back(job.seeds.encoders[sources[pin]]);
  }
  for (std::size_t p = 0; p < job.patterns.count; ++p) {
    for (const std::size_t source : sources)
      single.patterns.levels.push_back(job.patterns.level(p, source));
  }
  return single;
}

}  // namespace

std::uint64_t get_max_clock_count(const Network& network, const RunSettings& settings) {
  const std::uint64_t warmup = analyze_topology(make_board(network)).settling_samples;
  return (warmup + settings.samples) * get_descriptor(network.chip).sample_clocks;
}

RunTrace::RunTrace(const logic::TraceRequest& request, std::size_t first_pattern,
                   std::size_t end_pattern, const Network& network, const RunSettings& settings,
                   const std::string& size_hint)
    : window_(request.window),
      first_pattern_(first_pattern),
      end_pattern_(end_pattern),
      view_(network, settings.mode == Mode::kMultiplexed),
      duts_(request.inner ? std::make_unique<DutFactory>() : nullptr),
      time_(window_ ? window_->from * logic::kTraceClockNs : 0) {
  const std::uint64_t end_clock = get_end_clock(window_, get_max_clock_count(network, settings));
  const double clock_count = static_cast<double>(end_clock - (window_ ? window_->from : 0)) *
                             static_cast<double>((end_pattern - first_pattern) *
                                                 (view_.multiplexed ? network.neurons.size() : 1));
  clock_bits_ = std::max(8, std::bit_width(end_clock) + 1);
  file_.emplace(request, view_.get_probes(clock_bits_, duts_.get()), size_hint, 2 * clock_count);
}

void RunTrace::add_job(const Job& job, const std::vector<std::size_t>& neurons) {
  if (!view_.multiplexed) return trace_job(job);
  for (std::size_t s = 0; s < neurons.size(); ++s) {
    view_.neuron = neurons[s] + 1;
    trace_job(extract_instance_job(job, s));
  }
}

void RunTrace::trace_job(const Job& job) {
  constexpr std::int64_t kClocksBetweenReports = 256;
  const std::int64_t from =
      window_ ? static_cast<std::int64_t>(window_->from) : get_first_clock(job.board);
  const auto to = static_cast<std::int64_t>(get_end_clock(window_, job.clocks()));
  const Restart restart = plan_restart(job, std::max<std::int64_t>(from, 0));
  const auto offset = static_cast<std::int64_t>(restart.clock);
  const std::int64_t sample_clocks = get_descriptor(job.board.chip).sample_clocks;
  const std::int64_t forced_clocks =
      static_cast<std::int64_t>(restart.forced_samples) * sample_clocks;

  Job restarted_job = job;
  restarted_job.seeds = restart.seeds;
  const std::unique_ptr<DeviceFactory> verilated = make_verilated_factory();
  if (duts_) duts_->rewind();
  ProbedFactory factory(duts_ ? *duts_ : *verilated, view_.chips);
  ClockedBoard board(restarted_job, factory);
  std::ranges::fill(view_.input_pulses, 0);

  Progress progress("trace", static_cast<double>(to - offset) *
                                 static_cast<double>(end_pattern_ - first_pattern_));
  for (std::size_t pattern = first_pattern_; pattern < end_pattern_; ++pattern) {
    view_.pattern = pattern + 1;
    const Counts forced_pulses = record_forced_pulses(job, pattern, restart);
    // The board samples its pulses at an edge. One edge in reset initializes them.
    board.start(pattern);
    board.drive();
    board.apply_posedge();
    for (board.start(pattern); offset + board.clock() < to; board.apply_posedge()) {
      const std::int64_t clock = board.clock();
      if (clock % kClocksBetweenReports == 0) progress.advance(kClocksBetweenReports);
      for (std::size_t s = 0; clock >= 0 && clock < forced_clocks && s < job.board.instances.size();
           ++s) {
        board.force_pulse(s,
                          forced_pulses[s * restart.forced_samples + clock / sample_clocks] != 0);
      }
      board.drive();
      if (offset + clock >= from) write_clock(job, board, offset + clock);
    }
  }
}

/// A clock begins with the rising edge, on which everything changes, the host's pins too.
void RunTrace::write_clock(const Job& job, const ClockedBoard& board, std::int64_t clock) {
  for (std::size_t k = 0; k < job.board.inputs; ++k) view_.input_pulses[k] = board.pulse(k);
  for (std::size_t s = 0; s < job.board.instances.size(); ++s)
    view_.chip_pulses[s] = board.pulse(job.board.inputs + s);
  view_.clock = static_cast<std::uint64_t>(clock) & ((std::uint64_t{1} << clock_bits_) - 1);
  view_.rst = clock >= 0;
  for (const bool level : {true, false}) {
    view_.clk = level;
    file_->sample(time_);
    time_ += logic::kTraceClockNs / 2;
  }
}

}  // namespace pulsesim::neuron
