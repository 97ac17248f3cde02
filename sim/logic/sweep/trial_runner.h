// Runs one word of trials at a time: generates their stimulus and passes it through an engine.
// Trial t of point p is in lane p * trial_count + t, counted through all words.
#pragma once

#include <memory>
#include <vector>

#include "sim/logic/sweep/engine.h"
#include "sim/logic/sweep/generators.h"

namespace pulsesim::sweep {

class TrialRunner {
 public:
  TrialRunner(const Testbench& testbench, const Engine& engine);

  [[nodiscard]] static std::uint64_t count_words(const Stimulus& stimulus, const Engine& engine);

  /// Initializes the trials of a word and applies the resets. Returns the number of reset cycles,
  /// whose outputs are then available.
  std::size_t start_word(std::uint64_t word_index);

  /// Simulates a chunk of at most `cycle_count` cycles, and returns its length. The length is a
  /// multiple of 16 if the cycles that remain are more.
  std::size_t run_chunk(std::uint64_t cycle_count);

  /// Simulates the warm-up cycles.
  void warm_up();

  /// The blocks of the current word that hold trials.
  [[nodiscard]] std::size_t get_block_count() const { return used_block_count_; }
  [[nodiscard]] const std::vector<Segment>& get_segments(std::size_t block) const {
    return blocks_[block].segments;
  }

  /// The observed nets in the last chunk.
  [[nodiscard]] BlockView get_outputs(std::size_t block) {
    return make_view(outputs_, engine_.output_count, block);
  }

 private:
  struct BlockStimulus {
    std::vector<Segment> segments;
    std::vector<Threshold> thresholds;  ///< by port
    std::vector<std::unique_ptr<Generator>> generators;
  };

  BlockView make_view(std::vector<Block>& buffer, std::size_t slot_count, std::size_t block) const {
    return {buffer.data() + block, slot_count * engine_.block_count, engine_.block_count};
  }
  void create_generators(BlockStimulus& block) const;
  void start_block(std::size_t block, std::uint64_t block_index);

  const Testbench& testbench_;
  const Stimulus& stimulus_;
  const Engine& engine_;
  lanes::InstructionSet set_ = lanes::select_instruction_set();
  unsigned lfsr_width_ = 0;  ///< 0 for the other sources
  std::size_t max_chunk_length_;
  std::unique_ptr<Simulator> simulator_;
  std::vector<BlockStimulus> blocks_;
  std::size_t used_block_count_ = 0;
  std::vector<Block> constants_;
  std::vector<Block> inputs_;
  std::vector<Block> outputs_;
};

}  // namespace pulsesim::sweep
