#include "sim/logic/lanes/register_allocation.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <queue>
#include <unordered_map>

namespace pulsesim::lanes {
namespace {

class RegisterAllocator {
 public:
  RegisterAllocator(const Program& program, unsigned register_count,
                    std::span<const BufferLayout> layouts)
      : operations_(program.operations),
        layouts_(layouts),
        values_(operations_.size()),
        next_uses_(operations_.size()),
        occupants_(register_count, kNone) {
    forward_memory();
    for (Value now = operations_.size(); now-- > 0;) {
      const std::span<const Value> operands = operations_[now].get_operands();
      for (std::size_t k = 0; k < operands.size(); ++k) {
        next_uses_[now][k] = values_[operands[k]].next_use;
      }
      for (const Value operand : operands) values_[operand].next_use = now;
    }
  }

  Allocation allocate() {
    result_.instructions.reserve(operations_.size());
    for (now_ = 0; now_ < operations_.size(); ++now_) {
      const Operation& operation = operations_[now_];
      const std::span<const Value> operands = operation.get_operands();
      for (std::size_t k = 0; k < operands.size(); ++k) {
        values_[operands[k]].next_use = next_uses_[now_][k];
      }
      locked_ = 0;
      for (const Value operand : operands) {
        if (is_in_register(operand)) locked_ |= 1U << values_[operand].reg;
      }
      if (operation.opcode == Opcode::kStore) {
        emit_store(operation);
      } else if (operation.opcode == Opcode::kTernary) {
        emit_ternary(operation);
      } else if (!operands.empty()) {
        emit_arithmetic(operation);
      }
    }
    return std::move(result_);
  }

 private:
  static constexpr Value kNone = ~Value{0};
  static constexpr std::uint8_t kMemory = Instruction::kMemory;

  struct ValueState {
    std::optional<WordAddress> home;  // a word of memory that holds it
    Value next_use = kNone;
    std::uint8_t reg = kMemory;
  };

  /// Replaces each load by the value that its word is known to hold, and sets operands[1] of each
  /// store to the value that it overwrites.
  void forward_memory() {
    std::unordered_map<std::uint64_t, Value> contents;
    std::vector<Value> aliases(operations_.size());
    for (Value value = 0; value < operations_.size(); ++value) {
      Operation& operation = operations_[value];
      aliases[value] = value;
      for (Value& operand : operation.get_operands()) operand = aliases[operand];
      if (operation.opcode > Opcode::kStore) continue;
      if (operation.opcode == Opcode::kConstant) {
        std::vector<std::uint64_t>& pool = result_.constants;
        const auto index = std::ranges::find(pool, operation.immediate) - pool.begin();
        if (index == std::ssize(pool)) pool.push_back(operation.immediate);
        operation.address = {kConstantPool, static_cast<std::uint32_t>(index)};
      }
      const auto key = std::bit_cast<std::uint64_t>(operation.address);
      Value& content = contents.try_emplace(key, kNone).first->second;
      if (operation.opcode == Opcode::kStore) {
        operation.operands[1] = std::exchange(content, operation.operands[0]);
      } else if (content != kNone) {
        aliases[value] = content;
      } else {
        content = value;
        values_[value].home = operation.address;
      }
    }
  }

  bool is_in_register(Value value) const { return values_[value].reg != kMemory; }
  bool is_dead(Value value) const { return values_[value].next_use == kNone; }

  /// Whether `value` is better read as a memory operand than loaded.
  bool should_fold(Value value) const {
    if (is_in_register(value)) return false;
    const BufferId buffer = values_[value].home->buffer;
    return buffer >= layouts_.size() || !layouts_[buffer].is_broadcast;
  }

  /// Of two operands in memory, the one that is needed again sooner is loaded.
  bool is_better_folded(Value value, Value other) const {
    return should_fold(value) &&
           (!should_fold(other) || values_[value].next_use > values_[other].next_use);
  }

  std::uint8_t take_register() {
    std::uint8_t victim = 0;
    std::uint64_t best_score = 0;
    for (std::size_t reg = 0; reg < occupants_.size(); ++reg) {
      if ((locked_ >> reg & 1) != 0) continue;
      if (occupants_[reg] == kNone) {
        victim = reg;
        break;
      }
      const ValueState& state = values_[occupants_[reg]];
      // A value that is in memory already needs no store.
      const std::uint64_t score = std::uint64_t{state.next_use - now_} * (state.home ? 4 : 1);
      if (score <= best_score) continue;
      best_score = score;
      victim = reg;
    }
    evict(victim);
    locked_ |= 1U << victim;
    return victim;
  }

  void evict(std::uint8_t reg) {
    if (occupants_[reg] == kNone) return;
    ValueState& state = values_[std::exchange(occupants_[reg], kNone)];
    state.reg = kMemory;
    if (state.home) return;
    if (free_spill_words_.empty()) free_spill_words_.push(result_.spill_word_count++);
    state.home = {kSpillBuffer, free_spill_words_.top()};
    free_spill_words_.pop();
    result_.instructions.push_back({Opcode::kStore, 0, {reg}, 0, *state.home});
  }

  void assign(Value value, std::uint8_t reg) {
    occupants_[reg] = value;
    values_[value].reg = reg;
  }

  std::uint8_t load(Value value) {
    if (!is_in_register(value)) {
      assign(value, take_register());
      result_.instructions.push_back(
          {Opcode::kLoad, values_[value].reg, {}, 0, *values_[value].home});
    }
    return values_[value].reg;
  }

  void set_last_source(Instruction& instruction, std::size_t index, Value value) {
    instruction.sources[index] = should_fold(value) ? kMemory : load(value);
    if (instruction.sources[index] == kMemory) instruction.address = *values_[value].home;
  }

  void release_register(Value value) {
    if (is_in_register(value) && is_dead(value)) {
      occupants_[std::exchange(values_[value].reg, kMemory)] = kNone;
    }
  }

  /// Call it after the last instruction that reads `value` has been emitted.
  void release(Value value) {
    release_register(value);
    std::optional<WordAddress>& home = values_[value].home;
    if (!is_dead(value) || !home) return;
    if (home->buffer == kSpillBuffer) free_spill_words_.push(home->index);
    home.reset();
  }

  void finish(const Operation& operation, const Instruction& instruction) {
    result_.instructions.push_back(instruction);
    for (const Value operand : operation.get_operands()) release(operand);
    assign(now_, instruction.destination);
    release(now_);
  }

  void emit_store(const Operation& operation) {
    const Value value = operation.operands[0];
    const Value overwritten = operation.operands[1];
    if (value != overwritten) {
      const std::uint8_t reg = load(value);
      if (overwritten != kNone && values_[overwritten].home == operation.address) {
        if (!is_dead(overwritten)) load(overwritten);
        values_[overwritten].home.reset();
      }
      result_.instructions.push_back({Opcode::kStore, 0, {reg}, 0, operation.address});
      if (!values_[value].home) values_[value].home = operation.address;
    }
    release(value);
  }

  void emit_arithmetic(const Operation& operation) {
    Instruction instruction{operation.opcode};
    instruction.immediate = static_cast<std::uint8_t>(operation.immediate);
    Value first = operation.operands[0];
    Value second = operation.operands[1];
    const bool is_binary = operation.count_operands() == 2;
    if (operation.opcode == Opcode::kAndNot ||
        (is_binary && operation.opcode != Opcode::kSubtract && is_better_folded(first, second))) {
      std::swap(first, second);
    }
    instruction.sources[0] = load(first);
    if (is_binary) set_last_source(instruction, 1, second);
    for (const Value operand : operation.get_operands()) release_register(operand);
    locked_ = 0;
    instruction.destination = take_register();
    finish(operation, instruction);
  }

  void emit_ternary(const Operation& operation) {
    const std::array<Value, 3>& operands = operation.operands;
    std::array<std::size_t, 3> order{0, 1, 2};  // the operand for each source
    const auto can_overwrite = [&](Value v) { return is_dead(v) && is_in_register(v); };
    std::iter_swap(order.begin(), std::ranges::max_element(order, {}, [&](std::size_t k) {
                     const Value v = operands[k];
                     return std::tuple(can_overwrite(v), !is_in_register(v), values_[v].next_use);
                   }));
    if (is_better_folded(operands[order[1]], operands[order[2]])) std::swap(order[1], order[2]);

    Instruction instruction{Opcode::kTernary};
    std::array<unsigned, 3> tables{};
    for (std::size_t k = 0; k < 3; ++k) tables[order[k]] = kOperandTruthTables[2 - k];
    instruction.immediate = apply_truth_table(operation.immediate, tables[0], tables[1], tables[2]);
    const Value first = operands[order[0]];
    const std::uint8_t reg = load(first);
    instruction.sources[1] = load(operands[order[1]]);
    set_last_source(instruction, 2, operands[order[2]]);
    if (is_dead(first) || values_[first].home) {
      instruction.destination = reg;
      occupants_[std::exchange(values_[first].reg, kMemory)] = kNone;
    } else {
      instruction.destination = take_register();
      result_.instructions.push_back({Opcode::kOr, instruction.destination, {reg, reg}});
    }
    instruction.sources[0] = instruction.destination;
    finish(operation, instruction);
  }

  std::vector<Operation> operations_;
  std::span<const BufferLayout> layouts_;
  std::vector<ValueState> values_;
  std::vector<std::array<Value, 3>> next_uses_;  // by operation and operand
  std::vector<Value> occupants_;                 // by register
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> free_spill_words_;
  std::uint32_t locked_ = 0;  // a bit for each register that the current instruction reads
  Value now_ = 0;
  Allocation result_;
};

}  // namespace

Allocation allocate_registers(const Program& program, unsigned register_count,
                              std::span<const BufferLayout> layouts) {
  return RegisterAllocator(program, register_count, layouts).allocate();
}

}  // namespace pulsesim::lanes
