#include "sim/logic/faults/coverage.h"

#include "sim/logic/faults/redundancy.h"
#include "sim/support/error.h"
#include "sim/support/tasks.h"

namespace pulsesim::faults {

Coverage measure_coverage(const Circuit& circuit, Stimulus program,
                          std::optional<Stimulus> baseline) {
  Progress progress("faults", static_cast<double>(program.get_cycle_count() +
                                                  (baseline ? baseline->get_cycle_count() : 0)));
  Coverage coverage{circuit, {std::move(program)}};
  std::vector<GradedTest*> tests{&coverage.program};
  if (baseline) tests.push_back(&coverage.baseline.emplace(std::move(*baseline)));
  run_tasks(tests.size(), [&](std::size_t index) {
    tests[index]->detections =
        grade_stimulus(circuit, circuit.faults, tests[index]->stimulus, progress);
  });

  std::vector<std::uint8_t> untestable(circuit.faults.size());  // threads cannot share vector<bool>
  run_tasks(untestable.size(), [&](std::size_t index) {
    throw_if_interrupted();
    if (!coverage.program.detections[index] && is_redundant(circuit, circuit.faults[index]))
      untestable[index] = 1;
  });
  coverage.untestable.assign(untestable.begin(), untestable.end());
  coverage.seconds = progress.get_elapsed_seconds();
  return coverage;
}

}  // namespace pulsesim::faults
