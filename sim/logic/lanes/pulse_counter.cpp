#include "sim/logic/lanes/pulse_counter.h"

namespace pulsesim::lanes {

Lits add_pulse_counter(Graph& graph, UnrolledPeriod& period, const Lits& pulses,
                       unsigned bit_count) {
  Lits masked;
  for (const Lit pulse : pulses) {
    period.masks.push_back(graph.make_variable());
    masked.push_back(graph.make_and(pulse, period.masks.back()));
  }
  Lits counter = graph.make_variables(bit_count);
  const Lits sum = add_to_counter(graph, counter, masked);
  for (unsigned bit = 0; bit < bit_count; ++bit)
    period.state.push_back({counter[bit], sum[bit], false});
  return counter;
}

}  // namespace pulsesim::lanes
