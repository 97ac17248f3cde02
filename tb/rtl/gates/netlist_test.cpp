// The chips' netlists in Verilator: see scripts/test_netlist.sh.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <utility>

#include "sim/logic/dut/registry.h"
#include "sim/logic/wdl/replay.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/faults/part_coverage.h"
#include "sim/neuron/modules/dut_chip.h"
#include "sim/neuron/parts/parts.h"
#include "sim/neuron/selftest/routines.h"
#include "sim/support/error.h"
#include "tb/harness/sandbox.h"
#include "tb/neuron/chip/dut_chip.h"
#include "tb/neuron/faults/dut_driver.h"

namespace pulsesim::test {

logic::RegistryEntry pn_chip_cells(), pn_plus_cells(), pn_chip_faulty(),
    pn_plus_faulty();  // generated

/// In this program, the chip that tb/neuron/chip/selftest_test.cpp tests is the OSU netlist.
std::unique_ptr<neuron::ChipDevice> make_dut_chip(neuron::ChipKind kind, int power_up_seed) {
  if (kind == neuron::ChipKind::kDistance) {  // it has no cell model
    return std::make_unique<neuron::DutChip>(
        std::make_unique<logic::Dut>(neuron::get_descriptor(kind).module, power_up_seed));
  }
  const logic::RegistryEntry cells =
      kind == neuron::ChipKind::kPlus ? pn_plus_cells() : pn_chip_cells();
  return std::make_unique<neuron::DutChip>(std::make_unique<logic::Dut>(cells, power_up_seed));
}

namespace {

class Gates : public testing::TestWithParam<neuron::ChipKind> {
 protected:
  std::uint64_t replay_on(logic::Dut& part) const {
    const std::string name = plus_ ? "plus" : "neur";
    wdl::ReplayOptions options;
    options.in_systemc = false;
    options.warn = options.interpreter.print = [](const std::string& /*line*/) {};
    const TextFile stimulus = wdl::read_stimulus(source_path("examples/wdl/" + name + ".wdl"));
    return wdl::replay(stimulus, part, neuron::list_part_pins(part), options).expectation_count;
  }

  bool plus_ = GetParam() == neuron::ChipKind::kPlus;
  std::string module_ = neuron::get_descriptor(GetParam()).module;
  logic::RegistryEntry cells_ = plus_ ? pn_plus_cells() : pn_chip_cells();
  logic::RegistryEntry faulty_ = plus_ ? pn_plus_faulty() : pn_chip_faulty();
};

INSTANTIATE_TEST_SUITE_P(Chips, Gates,
                         testing::Values(neuron::ChipKind::kPlus, neuron::ChipKind::k1995),
                         [](const auto& one) { return neuron::get_descriptor(one.param).module; });

TEST_P(Gates, MeetTheWdlExpectationsFromAnyPowerUp) {
  for (const int seed : {1, 2, 1995}) {
    logic::Dut part(cells_, seed);
    EXPECT_GT(replay_on(part), 50U);
  }
}

TEST_P(Gates, WithThePlantedBugFailTheWdlAndTheBench) {
  logic::Dut part(cells_);
  part.set("planted_i", 1);
  EXPECT_THROW(replay_on(part), CheckFailure);

  neuron::DutChip chip(part);
  const auto readings =
      neuron::selftest::run(neuron::selftest::routines(GetParam()).front(), GetParam(), chip)
          .readings;
  EXPECT_TRUE(std::ranges::any_of(
      readings, [](const neuron::selftest::Reading& one) { return one.actual != one.expected; }));
}

/// The index in Circuit::faults of each fault that fault_i can pick, from fault_i = 1 on.
std::vector<std::size_t> read_sample(const std::string& module, const faults::Circuit& circuit) {
  std::map<std::string, logic::Netlist::Net> nets;
  for (const logic::Netlist::Gate& gate : circuit.netlist.gates) nets[gate.name] = gate.out;
  for (const logic::Netlist::Flop& flop : circuit.netlist.flops) nets[flop.name] = flop.q;

  std::vector<std::size_t> sample;
  std::ifstream commands(PULSESIM_MODELS "/" + module + ".sample.ys");
  for (std::string word, mode, cell; commands >> word >> word >> mode >> word >> cell;) {
    std::getline(commands, word);
    const auto is_meant = [&, net = nets.at(cell)](const faults::Fault& fault) {
      return fault.net == net && fault.value == (mode == "const1");
    };
    sample.push_back(std::ranges::find_if(circuit.faults, is_meant) - circuit.faults.begin());
  }
  return sample;
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

TEST_P(Gates, OneFaultAtATimeIsDetectedOnTheSameClockAsInLanes) {
  const double start = cpu_seconds();
  const faults::Coverage coverage = neuron::measure_part_coverage(module_, {});
  const double lane_seconds = cpu_seconds() - start;
  const faults::Circuit& circuit = coverage.circuit;
  const std::vector<std::size_t> sample = read_sample(module_, circuit);
  ASSERT_GT(sample.size(), 50U);

  // The full tests leave few escapes for a sample to meet. This one leaves many.
  faults::GradedTest short_test{faults::make_random_stimulus(circuit, 100, 1)};
  Progress progress("", 1);
  short_test.detections =
      faults::grade_stimulus(circuit, circuit.faults, short_test.stimulus, progress);

  std::size_t escapes = 0, clocks_run = 0, clocks_needed = 0;
  for (const faults::GradedTest* test :
       {&std::as_const(short_test), &coverage.baseline.value(), &coverage.program}) {
    const faults::Stimulus& stimulus = test->stimulus;
    std::vector<std::uint64_t> fault_free;  // the pins, as far as any fault has needed them
    logic::Dut fault_free_part(faulty_);
    DutDriver fault_free_driver(fault_free_part, circuit, stimulus);
    for (std::size_t k = 0; k < sample.size(); ++k) {
      logic::Dut part(faulty_);
      part.set("fault_i", k + 1);
      DutDriver driver(part, circuit, stimulus);
      faults::Detection detection;
      for (std::size_t clock = 0; clock < stimulus.get_cycle_count() && !detection;
           ++clock, ++clocks_run) {
        if (clock == fault_free.size()) fault_free.push_back(fault_free_driver.step());
        if (driver.step() != fault_free[clock] && clock >= stimulus.masked_cycle_count)
          detection = clock;
      }
      EXPECT_EQ(detection, test->detections[sample[k]]) << "with fault_i = " << k + 1;
      escapes += detection ? 0 : 1;
    }
    clocks_run += fault_free.size();
    if (test == &short_test) continue;
    for (const faults::Detection& clock : test->detections) {
      clocks_needed += clock ? *clock + 1 : stimulus.get_cycle_count();
    }
  }
  EXPECT_GT(escapes, 0U) << "the sample must have both verdicts";

  const double rate = static_cast<double>(clocks_run) / (cpu_seconds() - start - lane_seconds);
  const double serial_seconds = static_cast<double>(clocks_needed) / rate;
  fmt::print(
      "{}: {} faults agree. All {} take {:.1f} s of CPU time in lanes; one at a time they required "
      "{} "
      "clocks, which is {:.0f} s at Verilator's {:.0f} a second: {:.0f} times as long\n",
      module_, sample.size(), circuit.faults.size(), lane_seconds, clocks_needed, serial_seconds,
      rate, serial_seconds / lane_seconds);
}

}  // namespace
}  // namespace pulsesim::test
