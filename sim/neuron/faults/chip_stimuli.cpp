#include "sim/neuron/faults/chip_stimuli.h"

#include "sim/neuron/selftest/routines.h"

namespace pulsesim::neuron {

ChipPortMap::ChipPortMap(const faults::Circuit& circuit)
    : rst_n_(circuit.get_input_index("rst_ni")),
      rw_(circuit.get_input_index("rw_i")),
      addr_(circuit.get_input_index("addr_i")),
      init_(circuit.get_input_index("init_i")),
      in_(circuit.get_input_index("in_i")),
      ud_(circuit.get_input_index("ud_i")) {}

void ChipPortMap::append_cycle(faults::Stimulus& stimulus, const ChipInputs& pins) const {
  stimulus.add_cycle();
  for (const auto& [first_input, bits] : list_values(pins)) stimulus.set_inputs(first_input, bits);
}

faults::Stimulus make_selftest_stimulus(const faults::Circuit& circuit, ChipKind kind,
                                        int run_length) {
  faults::Stimulus stimulus(circuit);
  stimulus.masked_cycle_count = selftest::get_loading_clock_count(kind);
  const ChipPortMap ports(circuit);
  for (const selftest::Routine& routine : selftest::routines(kind)) {
    stimulus.start_section(std::string(routine.name));
    for (const ChipInputs& pins : selftest::record(routine, kind, run_length))
      ports.append_cycle(stimulus, pins);
  }
  return stimulus;
}

}  // namespace pulsesim::neuron
