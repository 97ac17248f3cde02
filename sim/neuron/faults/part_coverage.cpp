#include "sim/neuron/faults/part_coverage.h"

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/faults/chip_stimuli.h"
#include "sim/neuron/faults/part_circuit.h"

namespace pulsesim::neuron {

faults::Coverage measure_part_coverage(const std::string& part, const CoverageSettings& settings) {
  const faults::Circuit circuit = load_part_circuit(part);
  if (const ChipDescriptor* const chip = find_descriptor(part)) {
    return faults::measure_coverage(
        circuit, make_test_program(circuit, chip->kind, settings.seed),
        make_selftest_stimulus(circuit, chip->kind, settings.run_length));
  }
  return faults::measure_coverage(
      circuit, faults::make_random_stimulus(circuit, settings.cycle_count, settings.seed));
}

}  // namespace pulsesim::neuron
