// The self-test routines as SystemC testbenches, on each chip.
#include <gtest/gtest.h>

#include <algorithm>

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/chips/model_factory.h"
#include "sim/neuron/selftest/routines.h"
#include "tb/harness/statistics.h"
#include "tb/neuron/chip/dut_chip.h"
#include "tb/neuron/chip/rerun.h"
#include "tb/neuron/chip/systemc_pins.h"

namespace pulsesim::test {
namespace {

/// A line for each finding that is wrong.
std::string describe_failures(const neuron::selftest::Report& report) {
  std::ostringstream text;
  for (const auto& [description, expected, actual] : report.readings) {
    if (actual != expected) text << description << ": " << actual << ", not " << expected << "\n";
  }
  for (const auto& [description, ones, pulses, p, tolerance] : report.densities) {
    const double measured = static_cast<double>(ones) / static_cast<double>(pulses);
    const auto fit =
        fits_binomial(ones, pulses, std::clamp(measured, p - tolerance, p + tolerance));
    if (!fit) text << description << ": " << fit.message() << "\n";
  }
  return text.str();
}

struct SelftestCase {
  neuron::ChipKind kind;
  neuron::selftest::Routine routine;
};

void PrintTo(const SelftestCase& test_case, std::ostream* out) { *out << test_case.routine.name; }

std::vector<SelftestCase> list_cases(neuron::ChipKind kind) {
  std::vector<SelftestCase> cases;
  for (const neuron::selftest::Routine& routine : neuron::selftest::routines(kind))
    cases.push_back({kind, routine});
  return cases;
}

/// A chip whose outputs all stay low.
class DeadChip final : public neuron::ChipDevice {
 public:
  void seed(std::uint32_t /*state*/) override {}
  void drive(const neuron::ChipInputs& /*inputs*/) override {}
  bool apply_posedge() override { return false; }
  neuron::ChipOutputs outputs() const override { return {}; }
};

class SelftestRoutine : public testing::TestWithParam<SelftestCase> {};

TEST_P(SelftestRoutine, PassesOnTheRtlAndFailsOnADeadChip) {
  const auto& [kind, routine] = GetParam();
  EXPECT_EQ(describe_failures(
                neuron::selftest::run(routine, kind, *wrap_in_systemc(make_dut_chip(kind, 1995)))),
            "")
      << format_rerun_command();
  DeadChip dead;
  EXPECT_NE(describe_failures(neuron::selftest::run(routine, kind, dead)), "");
}

INSTANTIATE_TEST_SUITE_P(Chip1995, SelftestRoutine,
                         testing::ValuesIn(list_cases(neuron::ChipKind::k1995)));
INSTANTIATE_TEST_SUITE_P(Plus, SelftestRoutine,
                         testing::ValuesIn(list_cases(neuron::ChipKind::kPlus)));
INSTANTIATE_TEST_SUITE_P(Distance, SelftestRoutine,
                         testing::ValuesIn(list_cases(neuron::ChipKind::kDistance)));

TEST(SelftestRoutines, RecordedVectorsGiveTheSameOutputsFromAnyPowerUp) {
  for (const neuron::ChipDescriptor& chip : neuron::get_descriptors()) {
    const neuron::ChipKind kind = chip.kind;
    const auto rtl = make_dut_chip(kind, 7);
    const auto model = neuron::make_model_factory()->create_chip(kind);
    const std::vector<neuron::ChipInputs> vectors =
        neuron::selftest::record(neuron::selftest::routines(kind).back(), kind, 16);
    ASSERT_GT(vectors.size(), 1000U);
    for (int clock = 0; clock < static_cast<int>(vectors.size()); ++clock) {
      rtl->drive(vectors[clock]);
      model->drive(vectors[clock]);
      ASSERT_EQ(rtl->apply_posedge(), model->apply_posedge()) << "clock " << clock;
      if (clock < neuron::selftest::get_loading_clock_count(kind)) continue;
      ASSERT_EQ(rtl->outputs().init, model->outputs().init) << "clock " << clock;
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
