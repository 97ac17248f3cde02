#include "sim/logic/lanes/unroll.h"

namespace pulsesim::lanes {

Lits UnrolledPeriod::get_roots() const {
  Lits all = get_next_lits(state);
  all.append_range(outputs);
  return all;
}

void UnrolledPeriod::apply(Rewrite& rewrite) {
  for (Register& r : state) r.next = rewrite(r.next);
  for (Lit& output : outputs) output = rewrite(output);
}

UnrolledPeriod unroll(Graph& graph, const Circuit& circuit, const DesignConstraints& constraints,
                      const Lits& initial_state) {
  UnrolledPeriod period;
  const std::size_t config_size = circuit.config_registers.size();
  period.config = graph.make_variables(2 * config_size);
  period.config.append_range(circuit.settings);
  period.levels = circuit.levels;

  Lits values = initial_state;
  Lits streams;
  for (unsigned clock = 0; clock < constraints.period_clocks; ++clock) {
    if (clock == 0 || constraints.is_step(clock))
      streams = graph.make_variables(circuit.streams.size());
    period.streams.push_back(streams);

    Rewrite frame(graph);
    for (std::size_t pin = 0; pin < streams.size(); ++pin)
      frame.bind(circuit.streams[pin], streams[pin]);
    for (std::size_t r = 0; r < config_size; ++r) {
      frame.bind(circuit.config_registers[r].current, period.config[clock % 2 * config_size + r]);
    }
    for (std::size_t r = 0; r < values.size(); ++r)
      frame.bind(circuit.state_registers[r].current, values[r]);
    period.outputs.push_back(frame(circuit.output));
    for (std::size_t r = 0; r < values.size(); ++r)
      values[r] = frame(circuit.state_registers[r].next);
  }
  for (std::size_t r = 0; r < values.size(); ++r) {
    period.state.push_back({initial_state[r], values[r], circuit.state_registers[r].reset_value});
  }
  return period;
}

}  // namespace pulsesim::lanes
