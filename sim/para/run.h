// Runs a program on the core, with the memories and the external bus around it.
#pragma once

#include "sim/logic/trace/trace_file.h"
#include "sim/para/core.h"
#include "sim/para/program.h"

namespace pulsesim::para {

/// What the external bus supplies: `training_words` for each epoch, and then `test_words`.
struct InputData {
  std::vector<Word> training_words{};
  std::uint64_t epoch_count = 1;
  std::vector<Word> test_words{};
};

struct RunOptions {
  std::uint64_t max_cycle_count = 1'000'000'000;
  logic::TraceRequest trace{};
  std::string trace_advice{};  ///< ends the message that rejects a trace for its size
};

struct OutputWord {
  Word value;
  std::uint64_t input_count;  ///< the words that had been read by the end of its instruction
};

struct RunResult {
  std::vector<OutputWord> outputs;
  std::vector<std::vector<Word>> variables;  ///< the final values, by Program::variables
  std::uint64_t input_count = 0;             ///< the words that were read
  std::uint64_t cycle_count = 0;
  std::uint64_t instruction_count = 0;
  std::array<std::uint64_t, kTaskCount> busy_cycle_counts{};

  /// The cycles of a machine that runs one task's operation at a time, with the same latencies, and
  /// spends one cycle on each instruction.
  [[nodiscard]] std::uint64_t get_sequential_cycle_count() const;
};

/// Runs from reset until a halt, or until an instruction needs its first input after the data has
/// ended. Throws CheckFailure, with a caret at the instruction, for a deadlock, an index that is
/// out of range, or the cycle limit. Throws InputError if the data ends within an instruction.
[[nodiscard]] RunResult run_program(const Program& program, Core& core, const InputData& data,
                                    const RunOptions& options = {});

}  // namespace pulsesim::para
