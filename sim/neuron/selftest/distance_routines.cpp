// Three routines in the thesis's manner for what only the distance chip has.
#include "sim/neuron/chip/distance_registers.h"
#include "sim/neuron/selftest/chip_host.h"

namespace pulsesim::neuron::selftest {
namespace {

namespace registers = distance_registers;

/// The frames after which Out reflects a change, at the shortest window.
constexpr int kDistanceSettlingFrames = 16;

/// All 16 inputs, with their centers at density 0 and a table that is 1 - u / 8.
Neuron make_linear_neuron(Metric metric, double width) {
  Neuron neuron = make_uniform_neuron(kMinWeight);
  neuron.activation.window = Activation::kMinWindow;
  for (int k = 0; k < Activation::kPoints; ++k) {
    neuron.activation.table[k] = quantize_table_point(1 - k / 16.0);
  }
  neuron.distance = {metric, std::vector(kFanIn, width)};
  return neuron;
}

void expect_distance(ChipHost& host, double u, const std::string& description) {
  constexpr double kPositionTolerance = 1.0 / 256;
  const PulseCounts counts =
      host.count_pulses(kFrameClocks, kDistanceSettlingFrames, host.get_run_length() / 4);
  host.report.densities.push_back(
      {"Out with " + description, counts.out, counts.pulse_count, 1 - u / 8, kPositionTolerance});
}

}  // namespace

void test_entries(ChipHost& host) {
  constexpr std::array kMasks = {0xfff, 0xf, 0x1f, 0xfff, 0x3f};
  for (const int flip : {0, 0xfff}) {
    host.write(registers::kIndex, 0);
    for (int index = 0; index < 64; ++index) {
      host.write(registers::kEntry, get_test_word(index) ^ flip);
    }
    for (int index = 0; index < 64; ++index) {
      host.write(registers::kIndex, index);
      host.expect_read(registers::kEntry,
                       index < registers::kEntryCount ? get_test_word(index) ^ flip : 0,
                       "at index " + std::to_string(index));
    }
    check_setting_masks(host, kMasks, flip);
  }
}

void test_distance_sum(ChipHost& host) {
  for (const Metric metric : {Metric::kSquaredEuclidean, Metric::kManhattan}) {
    host.load(make_linear_neuron(metric, 2));
    for (int high_count = 0; high_count <= kFanIn; ++high_count) {
      host.set_in((1U << high_count) - 1);
      expect_distance(host, high_count / 2.0, std::to_string(high_count) + " inputs high");
    }
  }
}

void test_widths(ChipHost& host) {
  // In is high and the center is 1/2, so a term averages 1/4 if squared and 1/2 if not.
  for (int pin = 0; pin < kFanIn; ++pin) {
    const Metric metric = pin % 2 == 0 ? Metric::kSquaredEuclidean : Metric::kManhattan;
    Neuron neuron = make_linear_neuron(metric, 0.125);
    neuron.weights[pin] = 0;
    neuron.distance.widths[pin] = 0.125 * (1 + pin / 8.0);
    host.load(neuron);
    host.set_in(1U << pin);
    expect_distance(host, (pin % 2 == 0 ? 0.25 : 0.5) / neuron.distance.widths[pin],
                    "only In " + std::to_string(pin) + " off center");
  }
}

}  // namespace pulsesim::neuron::selftest
