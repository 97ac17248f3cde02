// The seven routines that exercise the weight counters and their port.
#include "sim/neuron/selftest/chip_host.h"

namespace pulsesim::neuron::selftest {
namespace {

/// Some clocks in one direction (negative is down), and the value that they must leave.
struct Segment {
  int clocks;
  int final_value;
};

/// Takes each counter in turn along the segments, while all the others count the opposite way. The
/// first clock of each segment reads what the last segment left.
void drive_counters(ChipHost& host, int start, std::initializer_list<Segment> segments) {
  for (int j = 0; j < kWeightCount; ++j) {
    host.write(j, start);
    int expected = start;
    std::string context = "after loading " + std::to_string(start);
    for (const Segment& segment : segments) {
      host.set_ud(segment.clocks > 0 ? 1U << j : kAllWeights ^ 1U << j);
      host.expect_read(j, expected, context);
      host.clock(std::abs(segment.clocks) - 1);
      expected = segment.final_value;
      context +=
          (segment.clocks > 0 ? ", up " : ", down ") + std::to_string(std::abs(segment.clocks));
    }
    host.expect_read(j, expected, context);
  }
}

}  // namespace

void test_weights(ChipHost& host) {
  host.set_ud(kAllWeights);
  for (const int sign : {1, -1}) {
    const auto preset = [sign](int j) { return sign * (239 * j - 1900); };
    for (int j = 0; j < kWeightCount; ++j) host.write(j, preset(j));
    for (int j = 0; j < kWeightCount; ++j)
      host.expect_read(j, preset(j) + 16, "16 clocks after loading");
  }
}

void test_count_up(ChipHost& host) {
  drive_counters(host, 1000, {{50, 1050}});
  drive_counters(host, -1050, {{50, -1000}});
}

void test_count_down(ChipHost& host) {
  drive_counters(host, 1050, {{-50, 1000}});
  drive_counters(host, -1000, {{-50, -1050}});
}

void test_zero_cross(ChipHost& host) {
  drive_counters(host, -5, {{12, 7}});
  host.load(make_uniform_neuron(0));
  drive_counters(host, 5, {{-12, -7}});
}

void test_direction_change(ChipHost& host) {
  drive_counters(host, 760, {{20, 780}, {-33, 747}, {7, 754}});
  drive_counters(host, -1290, {{20, -1270}, {-33, -1303}, {7, -1296}});
}

void test_max_limit(ChipHost& host) {
  drive_counters(host, 2040, {{6, 2046}, {1, 2047}, {9, 2047}, {-1, 2046}, {-4, 2042}});
}

void test_min_limit(ChipHost& host) {
  drive_counters(host, -2041, {{-6, -2047}, {-1, -2048}, {-9, -2048}, {1, -2047}, {4, -2043}});
}

}  // namespace pulsesim::neuron::selftest
