// A host at one chip's pins, and the self-test routines that use it.
#pragma once

#include <array>
#include <span>

#include "sim/neuron/board/board.h"
#include "sim/neuron/chip/plus_registers.h"
#include "sim/neuron/selftest/routines.h"

namespace pulsesim::neuron::selftest {

constexpr std::uint32_t kAllWeights = (1U << kWeightCount) - 1;
constexpr std::uint16_t kAllInputs = 0xffff;

/// All 16 inputs in use, with this for every weight and for the bias.
Neuron make_uniform_neuron(int weight);
ChipInstance make_single_instance(ChipKind kind, const Neuron& neuron);

/// How often each output was high.
struct PulseCounts {
  std::uint64_t pulse_count = 0;
  std::uint64_t out = 0;
  std::uint64_t sum = 0;
  std::array<std::uint64_t, kWeightCount> wght{};
};

class ChipHost {
 public:
  ChipHost(ChipKind kind, ChipDevice& chip, int run_length)
      : kind_(kind), chip_(chip), run_length_(run_length) {}

  /// Resets the chip and loads it as a board's host does. UD then toggles, to hold the weights.
  void load(const Neuron& neuron);

  /// From now on UD stays at this.
  void set_ud(std::uint32_t ud);
  void set_in(std::uint16_t in) { pins_.in = in; }
  void clock(int clocks = 1);

  /// Each takes one clock. A read gives the word as it was before that clock.
  void write(int addr, int value);
  int read(int addr);

  /// Reads an address and reports it. A weight is expected with its sign.
  void expect_read(int addr, int expected, const std::string& context);

  /// Lets `settling_periods` pass, then reads the outputs once in each of `pulse_count` periods.
  PulseCounts count_pulses(int period, int settling_periods, int pulse_count);

  const ChipDescriptor& get_chip() const { return get_descriptor(kind_); }
  int get_run_length() const { return run_length_; }

  Report report;

 private:
  ChipKind kind_;
  ChipDevice& chip_;
  int run_length_;
  ChipInputs pins_;
  std::uint32_t toggling_ = 0;
};

void test_weights(ChipHost& host);
void test_count_up(ChipHost& host);
void test_count_down(ChipHost& host);
void test_zero_cross(ChipHost& host);
void test_direction_change(ChipHost& host);
void test_max_limit(ChipHost& host);
void test_min_limit(ChipHost& host);

void test_weight_encode(ChipHost& host);
void test_pulse_divider(ChipHost& host);
void test_summer(ChipHost& host);
void test_sigmoid(ChipHost& host);

/// Holds the products whose bits are set high, and the others low. A low bias is not quite
/// constant: it is high in one frame of 4,096.
void hold_products(ChipHost& host, std::uint32_t high);

/// A 12-bit word that differs for each `index`.
[[nodiscard]] constexpr int get_test_word(int index) { return (0x5a5 + 0x3b7 * index) % 4096; }

/// Writes get_test_word() XOR `flip` to every address above the weights but the indexed one, and
/// expects to read the bits of `masks`, which starts at address 17.
void check_setting_masks(ChipHost& host, std::span<const int> masks, int flip);

void test_entries(ChipHost& host);
void test_distance_sum(ChipHost& host);
void test_widths(ChipHost& host);

void test_settings(ChipHost& host);
void test_counted_sum(ChipHost& host);
void test_activation(ChipHost& host);

}  // namespace pulsesim::neuron::selftest
