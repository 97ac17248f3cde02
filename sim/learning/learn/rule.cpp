#include "sim/learning/learn/rule.h"

#include <algorithm>

namespace pulsesim::learning {

Rule Rule::make_default(char letter, bool baseline, std::size_t output_count) {
  Rule rule{letter, baseline};
  if (!baseline) {
    // The whole reward is then noise on the step, so larger networks need smaller steps.
    const bool small = output_count <= (rule.outputs_descend() ? 4 : 1);
    rule.hidden = rule.output = {small ? 1 : 0.3, small || !rule.outputs_descend() ? 0.06 : 0.1};
    return rule;
  }

  // An output's share of the reward is 1 / output_count, and the penalty must stay below it.
  const double share = 1.0 / std::max<std::size_t>(output_count, 4);
  if (letter == 't') {
    // Its outputs soon saturate low, and then pass on little reward to the hidden neurons.
    rule.output = {2.5, 0.16 * share};
    rule.hidden = {7, 0.112 * share};
  } else {
    rule.hidden = rule.output = {3, std::min(0.03, 0.2 * share)};
  }
  return rule;
}

double Rule::compute_change(const Response& response, std::optional<double> target, double reward,
                            double baseline_reward) const {
  const auto [rho, lambda] = target ? output : hidden;
  const double f = response.density;
  if (target && outputs_descend()) return rho * (*target - f) * f * (1 - f);
  const double x = response.pulse ? 1 : 0;
  const double gain = baseline ? reward - baseline_reward : reward;
  return rho * (gain * (x - f) + lambda * (1 - reward) * (1 - x - f));
}

}  // namespace pulsesim::learning
