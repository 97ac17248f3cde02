// The netlists inside the program, the lanes that grade a stimulus, and the proofs of redundancy.
#include "sim/logic/faults/grade.h"

#include <gtest/gtest.h>

#include "sim/logic/faults/redundancy.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/faults/chip_stimuli.h"
#include "sim/neuron/faults/part_circuit.h"
#include "tb/neuron/faults/dut_driver.h"
#include "tb/neuron/faults/scalar_simulator.h"

namespace pulsesim::test {
namespace {

using faults::Circuit;
using faults::Fault;
using faults::Stimulus;

constexpr std::size_t kCycleCount = 400;

void apply_cycle(ScalarSimulator& simulator, const faults::Circuit& circuit,
                 const faults::Stimulus& stimulus, std::size_t clock) {
  if (clock > 0) simulator.apply_posedge();
  for (std::size_t i = 0; i < circuit.inputs.size(); ++i) {
    simulator.set(circuit.inputs[i], stimulus.get_level(clock, i));
  }
  simulator.eval_combinational();
}

/// A chip is loaded through its pins. Any other part has its registers cleared, as the gates' are.
faults::Stimulus prepare_stimulus(const std::string& name, const faults::Circuit& circuit,
                                  logic::Dut& part) {
  if (const neuron::ChipDescriptor* const chip = neuron::find_descriptor(name)) {
    return neuron::make_test_program(circuit, chip->kind, 1);
  }
  for (const logic::Signal& signal : part.get_signals()) {
    if (signal.name.size() > 2 && signal.name.ends_with("_q")) signal.set(0);
  }
  return faults::make_random_stimulus(circuit, kCycleCount, 1);
}

TEST(Netlists, MatchTheRtlOfEveryPart) {
  for (const std::string& name : logic::Dut::get_module_names()) {
    const faults::Circuit circuit = neuron::load_part_circuit(name);
    logic::Dut part(name);
    const faults::Stimulus stimulus = prepare_stimulus(name, circuit, part);
    DutDriver driver(part, circuit, stimulus);
    ScalarSimulator simulator(circuit, std::nullopt);
    for (std::size_t clock = 0; clock < kCycleCount; ++clock) {
      driver.drive();
      apply_cycle(simulator, circuit, stimulus, clock);
      for (const auto& [port, bus] : circuit.netlist.outputs) {
        const logic::Signal& pin = part[port];
        for (std::size_t bit = 0; bit < bus.size() && clock >= stimulus.masked_cycle_count; ++bit) {
          ASSERT_EQ(simulator[bus[bit]], pin.get_bit(bit))
              << name << " " << port << " at " << clock;
        }
      }
      driver.apply_posedge();
    }
  }
}

std::vector<bool> read_outputs(const ScalarSimulator& simulator, const faults::Circuit& circuit) {
  std::vector<bool> pins;
  for (const auto& [port, bus] : circuit.netlist.outputs) {
    for (const logic::Netlist::Net net : bus) pins.push_back(simulator[net]);
  }
  return pins;
}

// Between them these fill more than one batch.
TEST(Grade, FindsEachFaultOnTheSameClockAsOneAtATime) {
  for (const char* name : {"pn_sigmoid", "pn_constant_encoders", "pn_ladder", "pn_frame_counter"}) {
    const faults::Circuit circuit = neuron::load_part_circuit(name);
    const faults::Stimulus stimulus = faults::make_random_stimulus(circuit, 800, 2);
    Progress progress("", 1);
    const auto detections = faults::grade_stimulus(circuit, circuit.faults, stimulus, progress);

    std::vector<std::vector<bool>> fault_free;
    ScalarSimulator simulator(circuit, std::nullopt);
    for (std::size_t clock = 0; clock < stimulus.get_cycle_count(); ++clock) {
      apply_cycle(simulator, circuit, stimulus, clock);
      fault_free.push_back(read_outputs(simulator, circuit));
    }
    for (std::size_t f = 0; f < circuit.faults.size(); ++f) {
      ScalarSimulator faulty(circuit, circuit.faults[f]);
      faults::Detection detection;
      for (std::size_t clock = 0; clock < stimulus.get_cycle_count() && !detection; ++clock) {
        apply_cycle(faulty, circuit, stimulus, clock);
        if (read_outputs(faulty, circuit) != fault_free[clock]) detection = clock;
      }
      ASSERT_EQ(detections[f], detection)
          << name << " " << circuit.sites[circuit.faults[f].net].name;
    }
  }
}

TEST(Grade, KeepsEachFaultsStateWhenItRepacksBatches) {
  const faults::Circuit circuit = neuron::load_part_circuit("pn_window_decoder");
  const faults::Stimulus stimulus = faults::make_random_stimulus(circuit, 30'000, 1);
  Progress progress("", 1);
  const auto detections = faults::grade_stimulus(circuit, circuit.faults, stimulus, progress);
  std::size_t late_count = 0;
  // A single batch is never repacked.
  for (std::size_t first = 0; first < circuit.faults.size(); first += 200) {
    const std::span batch =
        std::span(circuit.faults).subspan(first, std::min(200UZ, circuit.faults.size() - first));
    for (std::size_t index = first; const faults::Detection& expected :
                                    faults::grade_stimulus(circuit, batch, stimulus, progress)) {
      ASSERT_EQ(detections[index++], expected);
      if (expected > 4096U) ++late_count;
    }
  }
  EXPECT_GT(late_count, 0U);
}

using Function = logic::Netlist::Function;

TEST(Redundancy, IsFoundExactlyForAbsorbedTerm) {
  // y = a | (a & b), which is a. So b does not matter, nor does it if a & b is always 0.
  logic::Netlist netlist;
  netlist.nets = 6;
  netlist.inputs = {{"a", {2}}, {"b", {3}}};
  netlist.gates = {{Function::kAnd, {2, 3, 0}, 4}, {Function::kOr, {2, 4, 0}, 5}};
  netlist.outputs = {{"y", {5}}};
  const faults::Circuit circuit(netlist);
  ASSERT_EQ(circuit.faults.size(), 8U);
  for (const faults::Fault& fault : circuit.faults) {
    EXPECT_EQ(faults::is_redundant(circuit, fault),
              fault.net == 3 || (fault.net == 4 && !fault.value));
  }
}

TEST(Redundancy, IsNeverClaimedForAFaultThatOneVectorDetects) {
  for (const std::size_t width : {faults::kMaxProofInputs, faults::kMaxProofInputs + 20}) {
    logic::Netlist wide_and;
    logic::Netlist::Net all = 1;
    for (std::size_t k = 0; k < width; ++k) {
      const logic::Netlist::Net pin = wide_and.nets++;
      wide_and.inputs["a"].push_back(pin);
      wide_and.gates.push_back({Function::kAnd, {all, pin, 0}, pin + 1});
      all = wide_and.nets++;
    }
    wide_and.outputs["y"] = {all};
    EXPECT_FALSE(faults::is_redundant(faults::Circuit(wide_and), {all, false}));
  }
}

TEST(Redundancy, IsNeverClaimedForAFaultThatATestDetects) {
  for (const char* name : {"pn_sigmoid", "pn_addie", "pn_frame_counter"}) {
    const faults::Circuit circuit = neuron::load_part_circuit(name);
    Progress progress("", 1);
    const auto detections = faults::grade_stimulus(
        circuit, circuit.faults, faults::make_random_stimulus(circuit, 20'000, 1), progress);
    for (std::size_t f = 0; f < detections.size(); ++f) {
      EXPECT_FALSE(detections[f] && faults::is_redundant(circuit, circuit.faults[f]))
          << name << " " << f;
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
