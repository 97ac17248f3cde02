#include "sim/learning/learn/learner.h"

#include <algorithm>

namespace pulsesim::learning {

Learner::Learner(const Task& task, const Rule& rule, std::uint64_t seed, std::size_t first_chip)
    : task_(task),
      rule_(rule),
      random_(seed),
      first_chip_(first_chip),
      network_(task.network),
      targets_(network_.neurons.size()),
      changes_(network_.neurons.size()),
      recent_margins_(task.targets.size()),
      nonpositive_margin_count_(task.targets.size()) {
  constexpr int kMaxInitialWeight = neuron::kUnitWeight / 2;
  const auto draw_weight = [&] {
    return static_cast<int>(random_.next_below(2 * kMaxInitialWeight + 1)) - kMaxInitialWeight;
  };
  const auto clamp_weight = [](int& weight) {
    weight = std::clamp(weight, -ArrayHost::kWeightLimit, ArrayHost::kWeightLimit);
  };
  for (neuron::Neuron& neuron : network_.neurons) {
    if (neuron.weights.size() < neuron.sources.size()) {
      neuron.weights.resize(neuron.sources.size());
      std::ranges::generate(neuron.weights, draw_weight);
      neuron.bias += draw_weight();
    }
    std::ranges::for_each(neuron.weights, clamp_weight);
    clamp_weight(neuron.bias);
  }
}

void Learner::add_chips(int window, std::vector<neuron::ChipInstance>& instances,
                        std::vector<std::uint32_t>& prbs_states) {
  for (neuron::Neuron neuron : network_.neurons) {
    neuron.activation.window = window;
    instances.push_back(neuron::make_instance(network_, neuron));

    // Neurons that drew the same random numbers would not explore independently.
    prbs_states.push_back(neuron::derive_seeds(random_() | 1, 0).chips);
  }
}

void Learner::choose_patterns(std::size_t batch) {
  const std::size_t inputs = network_.inputs.size();
  batch_.resize(batch);
  for (Presentation& presentation : batch_) {
    presentation.pattern = random_.next_below(task_.patterns.count);
    presentation.levels.resize(inputs + network_.neurons.size());
    presentation.responses.resize(network_.neurons.size());
    std::copy_n(task_.patterns.levels.begin() + presentation.pattern * inputs, inputs,
                presentation.levels.begin());
  }
}

void Learner::drive(std::size_t index, std::size_t layer, ArrayHost& host) {
  for (const std::size_t n : task_.layers[layer]) {
    const std::vector<std::size_t>& sources = network_.neurons[n].sources;
    for (std::size_t pin = 0; pin < sources.size(); ++pin) {
      const std::uint16_t level = batch_[index].levels[sources[pin]];
      if (level % neuron::kFullLevel == 0) {
        host.hold_in(first_chip_ + n, pin, level != 0);
        continue;
      }
      for (std::size_t frame = 0; frame < host.window(); ++frame) {
        host.pulse_in(first_chip_ + n, pin, frame, random_.next_below(neuron::kFullLevel) < level);
      }
    }
  }
}

void Learner::read(std::size_t index, std::size_t layer, const ArrayHost& host) {
  Presentation& presentation = batch_[index];
  for (const std::size_t n : task_.layers[layer]) {
    presentation.responses[n] = host.response(first_chip_ + n);
    presentation.levels[network_.inputs.size() + n] =
        presentation.responses[n].pulse ? neuron::kFullLevel : 0;
  }
}

double Learner::adapt(ArrayHost& host) {
  changes_.assign(changes_.size(), {});
  double errors = 0;
  for (const Presentation& presentation : batch_) errors += add_changes(presentation);
  for (std::size_t n = 0; n < changes_.size(); ++n) steer(n, host);
  return errors;
}

double Learner::add_changes(const Presentation& presentation) {
  constexpr double kBaselineRate = 0.01;
  const std::vector<std::size_t>& outputs = network_.outputs;
  double error = 0;
  double density_error = 0;
  for (std::size_t o = 0; o < outputs.size(); ++o) {
    const Response& response = presentation.responses[outputs[o]];
    const double target = targets_[outputs[o]].emplace(task_.target(presentation.pattern, o));
    const auto square = [&](double y) { return (target - y) * (target - y); };
    error += square(rule_.get_answer(response));
    density_error += square(response.density);
    update_margin(presentation.pattern, o, response.density);
  }
  double reward = 1 - error / outputs.size();
  if (rule_.draws_reward()) reward = random_.next_uniform() < reward ? 1 : 0;

  for (std::size_t n = 0; n < changes_.size(); ++n) {
    const double change =
        rule_.compute_change(presentation.responses[n], targets_[n], reward, baseline_reward_);
    const double per_input = network_.invert_inputs ? -change : change;
    const std::vector<std::size_t>& sources = network_.neurons[n].sources;
    for (std::size_t pin = 0; pin < sources.size(); ++pin) {
      changes_[n][pin] += per_input * neuron::bipolar(presentation.levels[sources[pin]]);
    }
    changes_[n][neuron::kFanIn] += change;
  }
  baseline_reward_ += kBaselineRate * (reward - baseline_reward_);
  return density_error / outputs.size();
}

void Learner::update_margin(std::size_t pattern, std::size_t output, float density) {
  float& recent = recent_margins_[pattern * network_.outputs.size() + output];
  if (recent <= 0) --nonpositive_margin_count_;
  recent += 0.25F * (compute_margin(density, task_.target(pattern, output)) - recent);
  if (recent <= 0) ++nonpositive_margin_count_;
}

void Learner::steer(std::size_t n, ArrayHost& host) {
  constexpr int kMaxSteps = ArrayHost::kMaxSteps;
  neuron::Neuron& neuron = network_.neurons[n];
  const double steps_in_v = 1.0 * neuron::kUnitWeight * neuron::Activation::kUnitGain /
                            (ArrayHost::kStep * neuron.activation.gain);
  const auto move = [&](std::size_t address, int& weight) {
    // Rounding at random keeps the mean of changes that are smaller than a step.
    const double exact_steps =
        std::clamp<double>(steps_in_v * changes_[n][address], -kMaxSteps, kMaxSteps);
    const int rounded =
        static_cast<int>(kMaxSteps + exact_steps + random_.next_uniform()) - kMaxSteps;
    const int steps = std::clamp(std::min(rounded, kMaxSteps),
                                 -(ArrayHost::kWeightLimit + weight) / ArrayHost::kStep,
                                 (ArrayHost::kWeightLimit - weight) / ArrayHost::kStep);
    host.steer(first_chip_ + n, address, steps);
    weight += steps * ArrayHost::kStep;
  };
  for (std::size_t pin = 0; pin < neuron.sources.size(); ++pin) move(pin, neuron.weights[pin]);
  move(neuron::kFanIn, neuron.bias);
}

}  // namespace pulsesim::learning
