#include "sim/logic/lanes/constant_propagation.h"

#include <algorithm>
#include <string>

namespace pulsesim::lanes {
namespace {

Lit get_reset_lit(const Register& r) { return invert(kFalse, r.reset_value.value_or(false)); }

void check_power_up_state(Graph& graph, const UnrolledPeriod& period, std::size_t lfsr_size) {
  Rewrite after_reset(graph);
  Lits undefined;
  for (auto r = period.state.begin() + lfsr_size; r != period.state.end(); ++r) {
    if (r->reset_value) {
      after_reset.bind(r->current, get_reset_lit(*r));
    } else {
      undefined.push_back(r->current);
    }
  }
  UnrolledPeriod first = period;
  first.apply(after_reset);
  if (intersects(first.get_roots(), graph.compute_fanout_cone(undefined))) {
    throw UnsupportedDesignError("a register without a reset can pass on what it held at power-up");
  }
}

void fold_config_copies(Graph& graph, UnrolledPeriod& period) {
  Lits changing = get_current_lits(period.state);
  changing.append_range(period.levels);
  for (const Lits& pins : period.streams) changing.append_range(pins);
  const std::vector<bool> changes = graph.compute_fanout_cone(changing);
  Rewrite settled(graph);
  for (const Register& r : period.state) {
    if (!r.reset_value && !changes[get_node(r.next)]) settled.bind(r.current, r.next);
  }
  period.apply(settled);
}

}  // namespace

UnrolledPeriod propagate_constants(Graph& graph, const Circuit& circuit,
                                   const DesignConstraints& constraints) {
  Lits initial_state = get_current_lits(circuit.state_registers);
  for (std::size_t r = circuit.lfsr_matrix.size(); r < initial_state.size(); ++r) {
    if (circuit.state_registers[r].reset_value)
      initial_state[r] = get_reset_lit(circuit.state_registers[r]);
  }
  UnrolledPeriod period;
  for (bool refuted = true; refuted;) {
    period = unroll(graph, circuit, constraints, initial_state);
    refuted = false;
    for (std::size_t r = 0; r < initial_state.size(); ++r) {
      if (!is_constant(initial_state[r]) || period.state[r].next == initial_state[r]) continue;
      initial_state[r] = circuit.state_registers[r].current;
      refuted = true;
    }
  }
  std::erase_if(period.state, [](const Register& r) { return is_constant(r.current); });

  for (unsigned clock = 1; clock < constraints.period_clocks; ++clock) {
    if (constraints.is_step(clock) || period.outputs[clock] == period.outputs[clock - 1]) continue;
    throw UnsupportedDesignError("the output can change on clock " + std::to_string(clock) +
                                 ", which starts no frame or sample");
  }
  return period;
}

void eliminate_dead_code(Graph& graph, UnrolledPeriod& period,
                         const std::vector<std::uint32_t>& clocks, std::size_t lfsr_size) {
  Lits observed(period.outputs.size(), kFalse);
  for (const unsigned clock : clocks) observed[clock] = period.outputs[clock];
  period.outputs = observed;
  remove_dead_registers(graph, period.state, period.outputs, lfsr_size);
  check_power_up_state(graph, period, lfsr_size);
  fold_config_copies(graph, period);
  remove_dead_registers(graph, period.state, period.outputs, lfsr_size);
}

std::vector<std::uint32_t> find_sample_points(const Graph& graph, const UnrolledPeriod& period,
                                              const DesignConstraints& constraints) {
  const std::vector<bool> live = graph.compute_fanin_cone(period.get_roots());
  std::vector<std::uint32_t> sample_points;
  for (unsigned clock = 0; clock < constraints.period_clocks; ++clock) {
    if (constraints.is_step(clock) && intersects(period.streams[clock], live))
      sample_points.push_back(clock);
  }
  return sample_points;
}

}  // namespace pulsesim::lanes
