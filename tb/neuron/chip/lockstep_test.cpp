// The RTL of each chip against the reference model.
#include "sim/neuron/selftest/lockstep.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <charconv>
#include <cstring>
#include <functional>

#include "sim/logic/trace/recorder.h"
#include "tb/harness/sandbox.h"
#include "tb/neuron/chip/dut_chip.h"
#include "tb/neuron/chip/rerun.h"
#include "tb/neuron/chip/systemc_pins.h"

namespace pulsesim::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// The test suite runs seeds 1 to this on each chip.
constexpr int kEpisodes = 100;
static_assert(kEpisodes * neuron::selftest::kEpisodeClocks >= 10'000'000);

/// The waves of a rerun start this many clocks before the mismatch.
constexpr std::uint64_t kLeadIn = 1000;

std::optional<int> read_environment_integer(const char* name) {
  const char* const text = std::getenv(name);
  if (text == nullptr) return std::nullopt;
  int number = 0;
  const char* const end = text + std::strlen(text);
  if (std::from_chars(text, end, number).ptr == end && number >= 1 && number <= 1'000'000'000) {
    return number;
  }
  throw std::invalid_argument(fmt::format("{} must be an integer from 1 to 1000000000", name));
}

using ChipFactory =
    std::function<std::unique_ptr<neuron::ChipDevice>(neuron::ChipKind, int power_up_seed)>;

/// The report of the first mismatch, or nothing. PULSESIM_SEED picks one episode, or the first of
/// PULSESIM_EPISODES.
std::string find_first_mismatch(neuron::ChipKind kind, const ChipFactory& make_chip,
                                int episodes = kEpisodes) {
  const std::optional<int> chosen = read_environment_integer("PULSESIM_SEED");
  const int first = chosen.value_or(1);
  const int end =
      first + read_environment_integer("PULSESIM_EPISODES").value_or(chosen ? 1 : episodes);
  for (int seed = first; seed < end; ++seed) {
    if (const auto mismatch = neuron::selftest::run_lockstep(kind, *make_chip(kind, seed), seed)) {
      const std::uint64_t from = mismatch->clock - std::min(mismatch->clock, kLeadIn);
      return mismatch->describe() +
             format_rerun_command(fmt::format(
                 "PULSESIM_SEED={} PULSESIM_EPISODES=1 PULSESIM_WAVES_WINDOW={}: ", seed, from));
    }
  }
  return "";
}

void expect_lockstep(neuron::ChipKind kind, const ChipFactory& make_chip,
                     int episodes = kEpisodes) {
  const std::string report = find_first_mismatch(kind, make_chip, episodes);
  if (!report.empty()) ADD_FAILURE() << report;
}

std::unique_ptr<neuron::ChipDevice> make_systemc_chip(neuron::ChipKind kind, int power_up_seed) {
  return wrap_in_systemc(make_dut_chip(kind, power_up_seed));
}

TEST(Lockstep, Chip1995) { expect_lockstep(neuron::ChipKind::k1995, make_dut_chip); }
TEST(Lockstep, Plus) { expect_lockstep(neuron::ChipKind::kPlus, make_dut_chip); }
TEST(Lockstep, Distance) { expect_lockstep(neuron::ChipKind::kDistance, make_dut_chip); }
TEST(Lockstep, DistanceInSystemc) {
  expect_lockstep(neuron::ChipKind::kDistance, make_systemc_chip, 1);
}
TEST(Lockstep, Chip1995InSystemc) {
  expect_lockstep(neuron::ChipKind::k1995, make_systemc_chip, 1);
}
TEST(Lockstep, PlusInSystemc) { expect_lockstep(neuron::ChipKind::kPlus, make_systemc_chip, 1); }

/// The RTL, with a fault that shows only for seed 2: Out is inverted from the edge of clock 4321.
class LateFault final : public neuron::ChipDevice {
 public:
  LateFault(neuron::ChipKind kind, int seed)
      : chip_(make_dut_chip(kind, seed)), faulty_(seed == 2) {}

  void seed(std::uint32_t state) override { chip_->seed(state); }
  void drive(const neuron::ChipInputs& inputs) override { chip_->drive(inputs); }
  bool apply_posedge() override {
    chip_->apply_posedge();
    ++edges_;
    return outputs().out;
  }
  neuron::ChipOutputs outputs() const override {
    neuron::ChipOutputs now = chip_->outputs();
    now.out = now.out != (faulty_ && edges_ > 4321);
    return now;
  }

 private:
  std::unique_ptr<neuron::ChipDevice> chip_;
  bool faulty_;
  int edges_ = 0;
};

TEST(Lockstep, ReportsFirstMismatchAndTraceCommand) {
  const std::string report = find_first_mismatch(
      neuron::ChipKind::k1995,
      [](neuron::ChipKind kind, int seed) { return std::make_unique<LateFault>(kind, seed); });
  ASSERT_THAT(report, StartsWith("seed 2, clock 4321, after its rising edge: out_o is "));
  if (logic::Recorder::is_requested()) {  // this is the rerun
    std::puts(report.c_str());
    return;
  }

  const Sandbox sandbox;
  EXPECT_THAT(sandbox.shell(report.substr(report.rfind('\n'))).out, HasSubstr(report));
  EXPECT_THAT(sandbox.read("rerun.gtkw"), HasSubstr("pn_chip.out_o"));
  // A clock takes 100 ns and rises half way. The waves run from the lead-in to the mismatch.
  const CommandResult times =
      sandbox.shell("fst2vcd rerun.fst | grep '^#' | sed -n '1p; /^#432150$/p'");
  EXPECT_EQ(times.out, "#332100\n#432150\n") << times.err;
}

}  // namespace
}  // namespace pulsesim::test
