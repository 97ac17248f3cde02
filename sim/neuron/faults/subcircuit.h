// Some devices of a board, wired together, with counters on the observed ones: the whole fault-free
// board, or the fanout cone of a faulty chip.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/logic/faults/bit_flipper.h"
#include "sim/neuron/faults/device_kernel.h"

namespace pulsesim::neuron {

/// Lane pattern * fault_capacity + slot of a word simulates that pattern with that slot's fault.
struct LaneLayout {
  explicit LaneLayout(std::size_t pattern_count);

  std::size_t pattern_capacity;  ///< the patterns of a block
  std::size_t fault_capacity;
};

class Subcircuit {
 public:
  /// `board` must outlive it. `pulse_counter` is from compile_pulse_counter().
  Subcircuit(const BoardModel& board, LaneLayout layout, lanes::Executable pulse_counter,
             std::size_t batch_count)
      : board_(&board),
        layout_(layout),
        pulse_counter_(std::move(pulse_counter)),
        batch_count_(batch_count) {}

  /// Adds the pulses of a run of samples to a counter in each lane, of up to `max_count`.
  [[nodiscard]] static lanes::Executable compile_pulse_counter(const BoardModel& board,
                                                               std::uint64_t max_count);

  /// Devices are added in evaluation order. `kernel` and the buffers must outlive the subcircuit.
  void add_device(std::size_t device, const DeviceKernel& kernel,
                  const DeviceKernel::PulseBuffers& buffers);

  /// Returns to clock 0, with the block of patterns that starts at `first_pattern`.
  void restart(const Patterns& patterns, std::size_t first_pattern, std::uint64_t flip_seed);

  /// Simulates the samples for which the kernels have read their cut nets.
  void run_samples(std::size_t sample_count, bool is_counted);

  /// Stores and clears the counters.
  void finish_batch(std::size_t batch);

  /// The pulses of each batch, or an empty span if `instance` is not an observed one of these.
  [[nodiscard]] std::span<const std::uint64_t> get_counts(std::size_t instance, std::size_t pattern,
                                                          std::size_t slot) const;

 private:
  struct Member {
    std::size_t device;
    const DeviceKernel* kernel;
    DeviceKernel::PulseBuffers buffers;
    lanes::Words state;
    std::optional<faults::BitFlipper> flipper{};
  };

  struct Counter {
    lanes::Limb* pulses;
    lanes::Words bits;
    std::vector<std::uint64_t> counts;  // by lane, then by batch
  };

  void run_member(Member& member, std::size_t first_period, std::size_t period_count) const;

  const BoardModel* board_;
  LaneLayout layout_;
  lanes::Executable pulse_counter_;
  std::size_t batch_count_;
  std::vector<Member> members_;
  std::map<std::size_t, Counter> counters_;  // by instance
};

}  // namespace pulsesim::neuron
