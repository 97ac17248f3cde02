// The host of a SystemC board: it drives the clock, loads and holds the weights, and counts pulses.
#pragma once

#include <array>
#include <systemc>
#include <vector>

#include "sim/neuron/board/job.h"
#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

/// The signals between a host and its board.
struct HostBus {
  template <class Value>
  using Signals = sc_core::sc_vector<sc_core::sc_signal<Value>>;

  explicit HostBus(const Board& board);

  /// The rising clock edge. Nothing happens on the falling edge, so it is not simulated.
  sc_core::sc_event posedge;
  sc_core::sc_signal<bool> rst_n{"rst_n"};
  /// One bus for the pins that the host drives on all chips: an array with an element for each.
  sc_core::sc_signal<const ChipInputs*> chip_pins{"chip_pins"};
  Signals<std::uint32_t> level;  ///< for each encoder
  Signals<bool> pulse;           ///< for each chip, after its inverter
};

/// Runs the job's patterns in sequence, and then leaves the kernel idle. In each clock period the
/// host drives the pins and reads the pulses, and the rising edge follows a delta cycle later.
class HostModule : public sc_core::sc_module {
 public:
  static constexpr int kClockPeriodNs = 10;

  HostModule(const sc_core::sc_module_name& name, const Job& job, HostBus& bus);

  [[nodiscard]] bool is_finished() const { return pattern_index_ == job_.patterns.count; }

  /// The clocks so far, over all patterns, without those of loading.
  [[nodiscard]] std::uint64_t get_cycle_count() const { return cycle_count_; }

  [[nodiscard]] const Counts& get_counts() const { return counts_; }

 private:
  SC_HAS_PROCESS(HostModule);

  void run_cycle();
  void start_pattern();
  void drive_pins();
  void sample_pulses();

  const Job& job_;
  HostBus& bus_;
  const sc_core::sc_time period_{kClockPeriodNs, sc_core::SC_NS};
  sc_core::sc_event timer_;
  std::array<std::vector<ChipInputs>, 2> pins_;  // on even and odd clocks
  Counts counts_;
  std::size_t pattern_index_ = 0;
  std::int64_t clock_ = 0;
  std::int64_t next_count_clock_ = 0;
  std::uint64_t cycle_count_ = 0;
};

}  // namespace pulsesim::neuron
