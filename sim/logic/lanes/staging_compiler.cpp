#include "sim/logic/lanes/staging_compiler.h"

#include <numeric>

#include "sim/logic/lanes/bdd_resynthesis.h"
#include "sim/logic/lanes/constant_propagation.h"
#include "sim/logic/lanes/executable.h"
#include "sim/logic/lanes/fast_path.h"
#include "sim/logic/lanes/liveness.h"
#include "sim/logic/lanes/pulse_counter.h"
#include "sim/logic/lanes/resubstitution.h"
#include "sim/logic/lanes/stage_partition.h"
#include "sim/logic/lanes/technology_mapping.h"
#include "sim/logic/lanes/words.h"
#include "sim/support/random.h"

namespace pulsesim::lanes {
namespace {

/// A stage stays this large only if a counter's period does not divide the unrolled period.
constexpr std::size_t kMaxStageGateCount = 100'000;

std::vector<std::pair<std::string, Program*>> list_programs(StagedDesign& design) {
  std::vector<std::pair<std::string, Program*>> programs{{"load", &design.load.program},
                                                         {"prepare", &design.prepare.program},
                                                         {"shared", &design.shared.program},
                                                         {"instance", &design.instance.program},
                                                         {"pattern", &design.pattern.program}};
  if (design.fast_path) programs.emplace_back("fast_path", &design.fast_path->program);
  return programs;
}

void replace_checked(const std::string& name, Program& program, Program replacement) {
  if (!are_equivalent(program, replacement))
    throw std::logic_error("stage " + name + " was miscompiled");
  program = std::move(replacement);
}

void optimize_stage(const std::string& name, Program& program, const PassObserver& observer) {
  Logic logic = specialize_program(program);
  const auto observe = [&](const char* pass) {
    if (observer) observer(name + pass, map_to_binary(logic.graph, logic.block));
  };
  observe(".1-stage_partition");
  resynthesize_cones(logic);
  observe(".2-bdd_resynthesis");
  if (name != "load") {  // it runs only a few hundred times
    for (const bool accepts_zero_gain : {false, true, false})
      resubstitute(logic, accepts_zero_gain);
  }
  observe(".3-resubstitution");
  replace_checked(name, program, compile_logic(logic.graph, logic.block, InstructionSet::kAvx2));
  if (observer) observer(name + ".4-scheduling", program);
}

/// Returns the output on the last clock of each pulse, and finds the sample point that equals it.
Lits find_counted_pulses(const UnrolledPeriod& period, unsigned pulse_clocks,
                         StagedDesign& design) {
  Lits pulses;
  for (unsigned clock = pulse_clocks - 1; clock < period.outputs.size(); clock += pulse_clocks) {
    pulses.push_back(period.outputs[clock]);
    const auto point = std::ranges::find(design.sample_points, pulses.back(),
                                         [&](std::uint32_t at) { return period.outputs[at]; });
    if (point == design.sample_points.end()) {
      throw UnsupportedDesignError("no input is read during the pulse that ends on clock " +
                                   std::to_string(clock));
    }
    design.counted_outputs.push_back(point - design.sample_points.begin());
  }
  return pulses;
}

}  // namespace

StagedDesign compile_design(const logic::Netlist& netlist, const DesignConstraints& constraints,
                            const PassObserver& observer) {
  Graph graph;
  const Circuit circuit = import_circuit(graph, netlist, constraints);
  StagedDesign design;
  design.period_clocks = constraints.period_clocks;
  design.port_pin_count = circuit.port.size();
  design.settings_pin_count = circuit.settings.size();
  design.lfsr_matrix = circuit.lfsr_matrix;
  design.load = make_load_stage(graph, circuit);

  UnrolledPeriod period = propagate_constants(graph, circuit, constraints);
  std::vector<std::uint32_t> observed = design.sample_points = constraints.sample_points;
  if (observed.empty()) {
    observed.resize(constraints.period_clocks);
    std::ranges::iota(observed, 0);
  }
  eliminate_dead_code(graph, period, observed, circuit.lfsr_matrix.size());
  if (design.sample_points.empty())
    design.sample_points = find_sample_points(graph, period, constraints);
  const unsigned counter_size = constraints.pulse_clocks > 0 ? kPulseCounterBits : 0;
  if (counter_size > 0) {
    add_pulse_counter(graph, period, find_counted_pulses(period, constraints.pulse_clocks, design),
                      counter_size);
  }
  partition_stages(graph, std::move(period), design);
  for (const auto& [name, program] : list_programs(design)) {
    if (program->count_computations() <= kMaxStageGateCount) continue;
    throw UnsupportedDesignError("stage " + name + " has " +
                                 std::to_string(program->count_computations()) +
                                 " gates (limit 100000); each counter period must divide " +
                                 std::to_string(constraints.period_clocks));
  }
  design.fast_path = find_fast_path(design.pattern.program);
  analyze_liveness(design, counter_size);
  for (const auto& [name, program] : list_programs(design))
    optimize_stage(name, *program, observer);
  return design;
}

StagedDesign remap_to_ternary(StagedDesign design) {
  for (const auto& [name, program] : list_programs(design)) {
    const Logic logic = specialize_program(*program);
    replace_checked(name, *program,
                    compile_logic(logic.graph, logic.block, InstructionSet::kAvx512));
  }
  return design;
}

bool are_equivalent(const Program& a, const Program& b) {
  WordAddress last;
  for (const Program* program : {&a, &b}) {
    for (const Operation& operation : program->operations) {
      last = {std::max(last.buffer, operation.address.buffer),
              std::max(last.index, operation.address.index)};
    }
  }
  constexpr InstructionSet kSet = InstructionSet::kPortable;
  constexpr std::size_t kRoundCount = 4096 / get_lane_count(kSet);
  const std::size_t buffer_size = kRoundCount * (last.index + 1);
  const std::vector<BufferLayout> layouts(last.buffer + 1, {last.index + 1});
  const auto simulate = [&](const Program& program) {
    Words memory(get_lane_count(kSet), layouts.size() * buffer_size);
    std::generate_n(memory[0], memory.size() * memory.get_limb_count(), SplitMix(0));
    std::vector<void*> buffers(layouts.size());
    for (std::size_t id = 0; id < buffers.size(); ++id) buffers[id] = memory[id * buffer_size];
    Executable(program, kSet, layouts).run(buffers, kRoundCount);
    return memory;
  };
  return simulate(a) == simulate(b);
}

}  // namespace pulsesim::lanes
