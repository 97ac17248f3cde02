#include "sim/para/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace pulsesim::para {
namespace {

/// One line for each task that holds or expects a word, and cannot proceed.
std::string describe_stalled_tasks(const Instruction& instruction, const Ports& ports) {
  const auto& routes = instruction.routes;
  std::string text;
  for (int task = 0; task < kTaskCount; ++task) {
    const bool is_unfinished = (ports.unfinished_o >> task & 1) != 0;
    const Route* held = nullptr;
    const Route* missing = nullptr;
    for (std::size_t destination = 0; destination < routes.size(); ++destination) {
      const Route& route = routes[destination];
      if (kDestinationTasks[destination] != task || route.source == kNoSource) continue;
      ((ports.occupied_o >> destination & 1) != 0 ? held : missing) = &route;
    }
    if (!is_unfinished && held == nullptr) continue;
    const Route* const output = std::ranges::find(routes, task, &Route::source);
    if (missing != nullptr) {
      text += fmt::format("\n  {} waits for a word from {}", missing->destination_token,
                          missing->source_token);
    } else if (task == kAccumulator && held != nullptr) {
      text += fmt::format("\n  acu has begun a sum of {} words from {}, and cannot end it",
                          instruction.accumulator_count, held->source_token);
    } else if (output != routes.end()) {
      text += fmt::format("\n  {} waits until its receivers take a word", output->source_token);
    } else if (held != nullptr && held->is_finite) {
      text += fmt::format("\n  {} has reached its count, but {} sends more",
                          held->destination_token, held->source_token);
    }
  }
  return text;
}

std::vector<logic::Probe> make_probes(const Ports& ports, const Core& core, Format format) {
  const int W = format.width;
  std::vector<logic::Probe> probes;
  const auto add_probe = [&](const char* name, int width, const void* data) {
    probes.push_back({"para_core", name, width, 0, data, logic::Probe::View::kHex});
  };
  add_probe("clk_i", 1, &ports.clk_i);
#define PARA_ADD_PROBE(name, width) add_probe(#name, width, &ports.name);
  PARA_INPUT_PORTS(PARA_ADD_PROBE)
  PARA_OUTPUT_PORTS(PARA_ADD_PROBE)
  add_probe("instruction_i", 2 * W + 592, &ports.instruction_i);
  for (logic::Probe& probe : core.get_inner_probes()) probes.push_back(std::move(probe));
  return probes;
}

/// The core's surroundings: the program store, the memories, the ROM and the external bus.
class Board {
 public:
  Board(const Program& program, const InputData& data)
      : program_(program),
        data_(data),
        training_count_(data.training_words.size() * data.epoch_count),
        total_count_(training_count_ + data.test_words.size()) {
    for (const Instruction& instruction : program.instructions) {
      store_.push_back(encode_instruction(instruction, program.format));
    }
    for (std::uint32_t address = 0; address < kRomWordCount; ++address) {
      rom_.push_back(compute_rom_word(address, program.format));
    }
    for (const Variable& variable : program.variables) {
      for (std::size_t index = 0; variable.memory && index < variable.initial_values.size();
           ++index) {
        memories_[*variable.memory][variable.get_address(index)] = variable.initial_values[index];
      }
    }
    ports.instruction_i = store_.front();
    ports.output_ready_i = 1;
    present_input();
  }

  /// Responds to the outputs of a cycle, and sets the inputs of the next. Returns false at the end.
  bool apply_posedge() {
    const Instruction& instruction = program_.instructions[address_];
    if (ports.halted_o != 0) return false;
    if (ports.deadlock_o != 0) {
      fail(fmt::format("deadlock in cycle {}", result_.cycle_count),
           describe_stalled_tasks(instruction, ports));
    }
    if (ports.index_fault_o != 0) {
      fail(fmt::format("index R{} is outside 0 to {}", instruction.index_register,
                       instruction.index_limit - 1));
    }
    if (ports.input_ready_o != 0 && ports.input_valid_i == 0) {
      if (total_count_ > 0 && instruction_input_count_ == total_count_) return false;
      throw InputError(program_.source.describe(
          instruction.token, total_count_ == 0
                                 ? "this instruction reads input, but there is no data"
                                 : "the data ends within this instruction"));
    }

    const Format format = program_.format;
    ++result_.cycle_count;
    for (std::uint64_t busy = ports.busy_o; busy != 0; busy &= busy - 1) {
      ++result_.busy_cycle_counts[std::countr_zero(busy)];
    }
    Word read_words[2];
    for (int memory = 0; memory < 2; ++memory) {
      Word& word = memories_[memory][ports.memory_address_o >> 16 * memory & 0xffff];
      read_words[memory] = word;
      if ((ports.memory_write_o >> memory & 1) != 0) {
        word = unpack_word(ports.memory_data_o >> format.width * memory, format);
      }
    }
    ports.memory_data_i = pack_words(read_words[0], read_words[1], format);
    if (ports.rom_read_o != 0) ports.rom_data_i = rom_[ports.rom_address_o];
    if (ports.input_ready_o != 0) {
      ++result_.input_count;
      present_input();
    }
    if (ports.output_valid_o != 0) {
      if (result_.outputs.size() == kMaxOutputCount) fail("more than 10,000,000 outputs");
      result_.outputs.emplace_back(unpack_word(ports.output_data_o, format),
                                   instruction_input_count_ + instruction.input_count);
    }
    if (ports.program_address_o != address_) {
      address_ = ports.program_address_o;
      ports.instruction_i = store_.at(address_);
      instruction_input_count_ = result_.input_count;
      ++result_.instruction_count;
    }
    return true;
  }

  [[noreturn]] void fail(const std::string& message, const std::string& details = "") const {
    throw CheckFailure(program_.source.describe(program_.instructions[address_].token, message) +
                       details);
  }

  RunResult take_result() {
    for (const Variable& variable : program_.variables) {
      std::vector<Word>& values = result_.variables.emplace_back(variable.initial_values);
      for (std::size_t index = 0; variable.memory && index < values.size(); ++index) {
        values[index] = memories_[*variable.memory][variable.get_address(index)];
      }
    }
    return std::move(result_);
  }

  Ports ports;

 private:
  static constexpr std::size_t kMaxOutputCount = 10'000'000;

  /// The signal `train` describes the last word that was read, or else the first.
  void present_input() {
    const std::uint64_t position = result_.input_count;
    const bool is_end = position == total_count_;
    const bool is_training = std::max<std::uint64_t>(position, 1) <= training_count_;
    ports.signals_i = (is_end ? 1 : 0) | (is_training ? 2 : 0);
    ports.input_valid_i = !is_end;
    if (is_end) return;
    const Word word = position < training_count_
                          ? data_.training_words[position % data_.training_words.size()]
                          : data_.test_words[position - training_count_];
    ports.input_data_i = pack_words(word, 0, program_.format);
  }

  const Program& program_;
  const InputData& data_;
  std::uint64_t training_count_, total_count_;  ///< of input words
  std::vector<InstructionWord> store_;
  std::vector<std::uint64_t> rom_;
  std::array<std::vector<Word>, 2> memories_{std::vector<Word>(kMemoryWordCount),
                                             std::vector<Word>(kMemoryWordCount)};
  std::size_t address_ = 0;
  std::uint64_t instruction_input_count_ = 0;  ///< the words read before this instruction
  RunResult result_;
};

}  // namespace

std::uint64_t RunResult::get_sequential_cycle_count() const {
  return std::accumulate(busy_cycle_counts.begin(), busy_cycle_counts.end(), instruction_count);
}

RunResult run_program(const Program& program, Core& core, const InputData& data,
                      const RunOptions& options) {
  Board board(program, data);
  Ports& ports = board.ports;
  std::optional<logic::TraceFile> trace;
  if (!options.trace.path.empty()) {
    trace.emplace(options.trace, make_probes(ports, core, program.format), options.trace_advice);
  }
  const logic::Window window = options.trace.window.value_or(logic::Window{});
  core.run_cycle(ports);  // the first of two cycles in reset
  for (std::uint64_t cycle = 0;; ++cycle) {
    ports.rst_ni = cycle > 0;
    core.run_cycle(ports);
    for (int half = 0; half < 2 && trace && cycle >= window.from && cycle < window.to; ++half) {
      ports.clk_i = 1 - half;
      trace->sample(cycle * logic::kTraceClockNs + half * logic::kTraceClockNs / 2);
    }
    if (ports.deadlock_o != 0 || ports.index_fault_o != 0 || cycle > options.max_cycle_count) {
      if (trace) trace->finish();  // the trace of a failure is a result
      trace.reset();
    }
    if (cycle > 0 && !board.apply_posedge()) break;
    if (cycle > options.max_cycle_count) {
      board.fail(fmt::format("still running at the limit of {} cycles", options.max_cycle_count));
    }
    if (cycle % 1024 == 0) throw_if_interrupted();
  }
  if (trace) trace->finish();
  return board.take_result();
}

}  // namespace pulsesim::para
