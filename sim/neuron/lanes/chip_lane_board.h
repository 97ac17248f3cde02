// Copies of a board with one chip in each lane. Between periods, a gather moves each pulse from the
// lane that produced it to the lanes that read it.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/neuron/board/job.h"
#include "sim/neuron/lanes/config_loader.h"
#include "sim/neuron/lanes/open_loop_stream.h"

namespace pulsesim::neuron {

/// One pattern of a job with one set of seeds, and where its counts go.
struct BoardCopy {
  const Seeds* seeds = nullptr;
  std::size_t pattern = 0;
  Counts* counts = nullptr;
};

class ChipLaneBoard {
 public:
  /// The job and the copies' pointers must outlive the board.
  ChipLaneBoard(const Job& job, const BoardTopology& topology, std::span<const BoardCopy> copies,
                lanes::InstructionSet set);
  ~ChipLaneBoard();

  /// Runs `period_count` periods. Bit i of `sample_mask` enables counting their sample i.
  void run_periods(std::uint64_t period_count, unsigned sample_mask);

  /// Adds the pulse counters to batch `batch` of each copy, and clears them. Call it before they
  /// overflow lanes::kPulseCounterBits.
  void collect_counts(std::size_t batch);

  /// Stores sample `sample` of the last period as batch `batch`, in place of collect_counts().
  void collect_sample(std::size_t sample, std::size_t batch);

 private:
  struct EncoderGroup;
  struct ChipGroup;

  /// An encoder or chip of one copy, numbered as ChipInstance::sources.
  struct Device {
    std::size_t copy;
    std::size_t source;
  };

  std::size_t allocate_pulses(std::span<const Device> devices, std::size_t width);
  void add_encoder_group(std::span<const Device> devices, const SliceLayout& layout);
  void add_chip_group(std::span<const Device> devices, const SliceLayout& layout);
  void connect_group(ChipGroup& group) const;
  void scatter_outputs(const std::uint8_t* outputs, std::size_t first_pulse, std::size_t width);
  void gather_sources(ChipGroup& group) const;

  const Job& job_;
  std::span<const BoardCopy> copies_;
  lanes::InstructionSet set_;
  const lanes::StagedDesign& design_;  // of the board's chip, for the timing
  std::size_t source_count_;           // of one copy
  lanes::Words masks_, sources_;
  std::vector<std::unique_ptr<EncoderGroup>> encoder_groups_;
  std::vector<std::unique_ptr<ChipGroup>> chip_groups_;
  std::vector<std::uint8_t>
      pulses_;  // a byte for each device: bit i is its pulse at sample point i
  std::vector<std::uint32_t> pulse_indices_;  // [copy * source_count_ + source]
};

}  // namespace pulsesim::neuron
