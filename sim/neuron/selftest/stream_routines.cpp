// The four routines that count pulses: the weight streams, the ladder, the sum and the sigmoid.
#include <bit>

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/selftest/chip_host.h"

namespace pulsesim::neuron::selftest {
namespace {

/// A new weight waits for the end of its frame, and is then compared for one more.
constexpr int kEncoderFrames = 2;

/// Rounding the ladder's constants to 12 bits moves no sum of its outputs further than this from
/// a multiple of 1/17.
constexpr double kLadderTolerance = 0.002;

void expect_sum(ChipHost& host, std::uint32_t high, const std::string& description) {
  hold_products(host, high);
  const PulseCounts counts = host.count_pulses(kFrameClocks, kEncoderFrames, host.get_run_length());
  host.report.densities.push_back({"SumOut with " + description, counts.sum, counts.pulse_count,
                                   std::popcount(high) / 17.0,
                                   high == kAllWeights ? 0 : kLadderTolerance});
}

}  // namespace

void hold_products(ChipHost& host, std::uint32_t high) {
  // The thesis makes a product low from a low input and the weight -2048. XNOR makes that high.
  const bool bias = (high >> kFanIn) != 0;
  host.set_ud(high | kAllInputs);
  host.set_in(high & kAllInputs);
  for (int j = 0; j < kFanIn; ++j) host.write(j, kMaxWeight);
  host.write(kFanIn, bias ? kMaxWeight : kMinWeight);
}

void test_weight_encode(ChipHost& host) {
  for (const auto& [weight, p] : {std::pair{-1024, 0.25}, {0, 0.5}, {1024, 0.75}}) {
    host.load(make_uniform_neuron(weight));
    const PulseCounts counts =
        host.count_pulses(kFrameClocks, kEncoderFrames, host.get_run_length());
    for (int j = 0; j < kWeightCount; ++j) {
      host.report.densities.push_back(
          {"OutWght " + std::to_string(j) + " at " + std::to_string(weight), counts.wght[j],
           counts.pulse_count, p, 1.0 / 4096});
    }
  }
}

void test_pulse_divider(ChipHost& host) {
  for (int j = 0; j < kWeightCount; ++j) {
    expect_sum(host, 1U << j, "only product " + std::to_string(j) + " high");
  }
}

void test_summer(ChipHost& host) {
  for (int n = 0; n <= kWeightCount; ++n) {
    expect_sum(host, (1U << n) - 1, std::to_string(n) + " products high");
  }
}

void test_sigmoid(ChipHost& host) {
  // Silicon showed a straight line. Only a walk that ends within 1 of a limit departs from it.
  constexpr double kTolerance = kLadderTolerance + 0.001;
  for (int n = 0; n <= kWeightCount; ++n) {
    hold_products(host, (1U << n) - 1);
    const PulseCounts counts =
        host.count_pulses(host.get_chip().sample_clocks, 2, host.get_run_length() / 4);
    host.report.densities.push_back({"Out with " + std::to_string(n) + " products high", counts.out,
                                     counts.pulse_count, 1 - n / 17.0,
                                     n == kWeightCount ? 0 : kTolerance});
  }
}

}  // namespace pulsesim::neuron::selftest
