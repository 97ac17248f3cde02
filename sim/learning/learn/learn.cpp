#include "sim/learning/learn/learn.h"

#include <algorithm>
#include <cmath>
#include <list>
#include <utility>

#include "sim/learning/learn/learner.h"
#include "sim/support/parallel.h"

namespace pulsesim::learning {
namespace {

/// An array runs until its last trial ends, so small arrays waste less. This is one AVX2 word.
constexpr std::size_t kPreferredArrayChips = 256;

/// Records the learning curve of one run, and decides when the run ends.
class ConvergenceMonitor {
 public:
  ConvergenceMonitor(const Task& task, const LearnSettings& settings, LearningRun& run)
      : task_(task), settings_(settings), run_(run) {}

  bool record_batch(const Learner& learner, std::size_t batch, double square_errors) {
    const std::uint64_t now = run_.presentations += batch;
    const bool last = now == settings_.limit;
    squares_ += square_errors;
    if (last || (now >= next_evaluation_ && learner.has_positive_margins())) {
      evaluate_on_board(learner.network(), last);
      next_evaluation_ = now + std::max<std::uint64_t>(8 * task_.patterns.count, now / 200);
    }
    const bool over = last || run_.converged;
    if (over) run_.network = learner.network();
    const std::uint64_t since = now - (run_.curve.empty() ? 0 : run_.curve.back().presentations);
    if (over || since >= std::max<std::uint64_t>(20, now / 8)) {
      run_.curve.push_back({now, std::sqrt(std::exchange(squares_, 0) / since)});
    }
    return over;
  }

 private:
  void evaluate_on_board(const neuron::Network& network, bool last) {
    // A run that could go on stops only with extra margin, so that it holds with any seed.
    const double extra_margin = last ? 0 : 0.05 * (1 - 4 * settings_.margin * settings_.margin);
    neuron::RunSettings short_run = settings_.evaluation;
    short_run.samples = std::min<std::uint64_t>(short_run.samples, 8192);
    run_.evaluation = evaluate_network(task_, network, short_run);
    if (run_.evaluation.margin < settings_.margin - (last ? 0.2 : 0)) return;
    run_.evaluation = evaluate_network(task_, network, settings_.evaluation);
    run_.converged = run_.evaluation.margin >= settings_.margin + extra_margin;
  }

  const Task& task_;
  const LearnSettings& settings_;
  LearningRun& run_;
  std::uint64_t next_evaluation_ = 0;
  double squares_ = 0;
};

struct LearningTrial {
  Learner learner;
  ConvergenceMonitor monitor;
};

/// A layer averages a pattern in one window and responds in the next, so each presentation reaches
/// a layer two windows after the layer before. They follow each other a window apart.
void present_batch(std::size_t batch, std::size_t layers, std::list<LearningTrial>& trials,
                   ArrayHost& host) {
  const auto for_each_due_layer = [&](std::size_t window, const auto& act) {
    for (std::size_t layer = 0; layer < layers && 2 * layer <= window; ++layer) {
      if (window - 2 * layer >= batch) continue;
      for (LearningTrial& trial : trials) (trial.learner.*act)(window - 2 * layer, layer, host);
    }
  };
  for (LearningTrial& trial : trials) trial.learner.choose_patterns(batch);
  for (std::size_t window = 0; window + 1 < batch + 2 * layers; ++window) {
    for_each_due_layer(window, &Learner::drive);
    host.run_window();
    if (window > 0) for_each_due_layer(window - 1, &Learner::read);
  }
}

void learn_in_array(const Task& task, const LearnSettings& settings,
                    const ArrayFactory& create_array, std::list<LearningTrial> trials,
                    Progress& progress) {
  std::vector<neuron::ChipInstance> instances;
  std::vector<std::uint32_t> prbs_states;
  for (LearningTrial& trial : trials)
    trial.learner.add_chips(settings.window, instances, prbs_states);
  ArrayHost host(create_array(instances, prbs_states), settings.window);

  for (std::uint64_t left = settings.limit; !trials.empty();) {
    const std::size_t batch = std::min<std::uint64_t>(settings.batch, left);
    present_batch(batch, task.layers.size(), trials, host);
    double work = 0;
    for (auto trial = trials.begin(); trial != trials.end();) {
      const double square_errors = trial->learner.adapt(host);
      const bool over = trial->monitor.record_batch(trial->learner, batch, square_errors);
      trial = over ? trials.erase(trial) : std::next(trial);
      work += over ? left : batch;
    }
    host.move();
    left -= batch;
    progress.advance(work);
  }
}

bool is_better(const LearningRun& a, const LearningRun& b) {
  if (a.converged != b.converged) return a.converged;
  return a.converged ? a.evaluation.margin > b.evaluation.margin
                     : a.evaluation.rms_error < b.evaluation.rms_error;
}

}  // namespace

std::uint64_t compute_default_limit(const Task& task) {
  std::uint64_t weights = 0;
  for (const neuron::Neuron& neuron : task.network.neurons) weights += neuron.sources.size() + 1;
  const std::uint64_t estimate =
      std::max(5 * weights * weights * weights, 100 * task.patterns.count);
  return std::clamp<std::uint64_t>(estimate, 20'000, 1'000'000);
}

LearnResult learn(const Task& task, const LearnSettings& settings,
                  const ArrayFactory& create_array) {
  neuron::Engine engine(settings.evaluation.engine);
  const ArrayFactory factory =
      create_array ? create_array : std::bind_front(&neuron::Engine::create_array, &engine);
  LearnResult learned;
  learned.runs.resize(settings.runs);
  std::vector<std::uint64_t> seeds(settings.runs);
  std::ranges::generate(seeds, SplitMix(settings.seed));

  const std::size_t neuron_count = task.network.neurons.size();
  const std::size_t max_array_runs = std::max<std::size_t>(1, kPreferredArrayChips / neuron_count);
  const std::size_t array_count = (settings.runs + max_array_runs - 1) / max_array_runs;
  Progress progress("learn", static_cast<double>(settings.runs) * settings.limit);
  run_workers(array_count, 1, [&](WorkQueue& queue) {
    while (const auto array = queue.try_pop()) {
      std::list<LearningTrial> trials;
      for (std::size_t r = *array; r < settings.runs; r += array_count) {
        trials.push_back({{task, settings.rule, seeds[r], trials.size() * neuron_count},
                          {task, settings, learned.runs[r]}});
      }
      learn_in_array(task, settings, factory, std::move(trials), progress);
    }
  });

  const auto best = std::ranges::min_element(learned.runs, is_better);
  if (!best->converged)
    best->evaluation = evaluate_network(task, best->network, settings.evaluation);
  learned.best = best - learned.runs.begin();
  learned.seconds = progress.get_elapsed_seconds();
  learned.engine = engine.get_status();
  return learned;
}

}  // namespace pulsesim::learning
