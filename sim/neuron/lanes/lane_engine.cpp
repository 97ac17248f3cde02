#include "sim/neuron/lanes/lane_engine.h"

#include <atomic>

#include "sim/neuron/lanes/lane_task.h"
#include "sim/support/parallel.h"

namespace pulsesim::neuron {
namespace {

Plan make_parallel_plan(const JobAnalysis& analysis, TimeSlicing slicing) {
  const Plan plan = make_plan(analysis, slicing, 1);
  const std::size_t thread_count = choose_thread_count(plan.seconds);
  return thread_count > 1 ? make_plan(analysis, slicing, thread_count) : plan;
}

}  // namespace

std::optional<Counts> execute_plan(const JobAnalysis& analysis, const Plan& plan,
                                   Progress& progress) {
  const Job& job = analysis.job;
  const std::vector<BankCode> code = generate_bank_code(analysis, plan);
  const double task_work = static_cast<double>(job.patterns.count * job.board.instances.size()) /
                           static_cast<double>(plan.get_task_count());
  std::vector<Counts> counts(plan.segment_count);
  for (Counts& segment : counts) segment.resize(job.get_counter_count());
  std::atomic<bool> has_failed{false};
  std::atomic<double> reported_work{0};
  const TaskProgress report = [&](double fraction) {
    reported_work += fraction * task_work;
    progress.advance(fraction * task_work);
  };
  run_workers(plan.get_task_count(), plan.seconds, [&](WorkQueue& tasks) {
    while (const std::optional<std::size_t> task = tasks.try_pop()) {
      const std::size_t segment = *task % plan.segment_count;
      if (run_lane_task(analysis, plan, code, *task / plan.segment_count, segment, counts[segment],
                        report))
        continue;
      has_failed = true;
      tasks.cancel();
    }
  });
  if (has_failed) {
    progress.advance(-reported_work);
    return std::nullopt;
  }
  for (std::size_t segment = 1; segment < plan.segment_count; ++segment) {
    std::ranges::transform(counts[0], counts[segment], counts[0].begin(), std::plus());
  }
  return std::move(counts[0]);
}

std::optional<Counts> try_count_pulses(const Job& job, Progress& progress) {
  const JobAnalysis analysis(job, lanes::select_instruction_set());
  return execute_plan(analysis, make_parallel_plan(analysis, TimeSlicing::kAllowed), progress);
}

Counts count_pulses(const Job& job, Progress& progress) {
  if (std::optional<Counts> counts = try_count_pulses(job, progress)) return std::move(*counts);
  const JobAnalysis analysis(job, lanes::select_instruction_set());
  Plan plan = make_parallel_plan(analysis, TimeSlicing::kForbidden);
  plan.uses_live_ranges = false;
  return execute_plan(analysis, plan, progress).value();
}

double estimate_seconds(const Job& job, TimeSlicing slicing) {
  return make_plan(JobAnalysis(job, lanes::select_instruction_set()), slicing, 1).seconds;
}

}  // namespace pulsesim::neuron
