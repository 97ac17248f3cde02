// Gate-level simulation of a board with each of several faults, beside the fault-free board.
//
// Most of a chip does not depend on its In pins. A DeviceBank simulates that part once for all
// patterns, with a fault in each lane. DeviceKernels simulate the rest, with a pattern in each
// lane: for the fault-free board every device, and for a fault only its chip's fanout cone.
#pragma once

#include <deque>
#include <functional>

#include "sim/neuron/faults/subcircuit.h"

namespace pulsesim::neuron {

/// The counted samples are `batch_count` consecutive batches of `batch_samples`.
struct CountSchedule {
  std::uint64_t warmup = 0;
  std::uint64_t batch_samples = 0;
  std::size_t batch_count = 1;

  [[nodiscard]] std::uint64_t get_sample_count() const { return batch_samples * batch_count; }
};

class FaultyBoard {
 public:
  /// `board` and `patterns` must outlive it. It is fastest with `faults` sorted by instance.
  FaultyBoard(const BoardModel& board, const Patterns& patterns, CountSchedule schedule,
              std::span<const BoardFault> faults);

  [[nodiscard]] std::size_t get_block_size() const { return layout_.pattern_capacity; }

  /// Leaves a fault out of later blocks.
  void drop_fault(std::size_t fault) { --groups_[locations_[fault].group].live_count; }

  /// Simulates the block of patterns that starts at `first_pattern`. Calls `on_samples` with the
  /// length of each part of the run, warm-up included.
  void run_block(std::size_t first_pattern, const std::function<void(std::size_t)>& on_samples,
                 std::uint64_t flip_seed = 0);

  /// The pulses of an observed instance in each batch of the last block, in which `pattern` is an
  /// index. Without a `fault`, those of the fault-free board.
  [[nodiscard]] std::span<const std::uint64_t> get_counts(std::optional<std::size_t> fault,
                                                          std::size_t pattern,
                                                          std::size_t instance) const;

 private:
  /// Faults of one chip that share a word.
  struct Group {
    std::size_t device = 0;
    std::vector<faults::Fault> faults{};
    std::size_t live_count = 0;
    std::optional<DeviceKernel> kernel{};
    std::optional<Subcircuit> cone{};
  };

  struct FaultLocation {
    std::size_t group = 0, slot = 0;
  };

  void build_kernels(std::span<const BoardFault> faults);
  Subcircuit wire_devices(const std::vector<std::size_t>& devices,
                          const DeviceKernel* faulty_kernel);
  void run_samples(std::uint64_t sample_count, bool is_counted,
                   const std::function<void(std::size_t)>& on_samples);

  const BoardModel& board_;
  const Patterns& patterns_;
  CountSchedule schedule_;
  LaneLayout layout_;
  std::size_t chunk_samples_;  // the samples that the buffers hold
  lanes::Executable pulse_counter_;
  std::deque<DeviceBank> banks_;
  std::map<std::size_t, DeviceKernel> kernels_;                            // fault-free, by device
  std::map<std::size_t, lanes::Words> fault_free_pulses_, faulty_pulses_;  // by device
  std::deque<Group> groups_;
  std::vector<FaultLocation> locations_;  // by fault
  std::optional<Subcircuit> fault_free_;
};

}  // namespace pulsesim::neuron
