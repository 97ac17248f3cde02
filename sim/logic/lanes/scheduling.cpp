#include "sim/logic/lanes/scheduling.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "sim/logic/lanes/register_allocation.h"

namespace pulsesim::lanes {
namespace {

constexpr Value kNoValue = ~Value{0};

/// Above this size only the first order is tried.
constexpr std::size_t kMaxSearchedOperationCount = 100'000;

/// Def-use chains of the live operations, and the anti-dependence of each store on a load.
struct Dependences {
  explicit Dependences(const std::vector<Operation>& operations)
      : first_user(operations.size() + 1),
        depths(operations.size()),
        partners(operations.size(), kNoValue) {
    std::map<WordAddress, Value> store_addresses;
    for (Value value = operations.size(); value-- > 0;) {
      const Operation& operation = operations[value];
      if (operation.opcode == Opcode::kStore) {
        store_addresses[operation.address] = value;
        stores.push_back(value);
      } else if (first_user[value] == 0) {
        continue;
      } else if (operation.opcode == Opcode::kLoad && store_addresses.contains(operation.address)) {
        partners[value] = store_addresses[operation.address];
        partners[partners[value]] = value;
      }
      live.push_back(value);
      for (const Value operand : operation.get_operands()) ++first_user[operand];
    }
    std::ranges::reverse(stores);
    std::ranges::reverse(live);
    std::partial_sum(first_user.begin(), first_user.end(), first_user.begin());
    users.resize(first_user.back());
    for (const Value value : live) {
      for (const Value operand : operations[value].get_operands()) {
        users[--first_user[operand]] = value;
        depths[value] = std::max(depths[value], depths[operand] + 1);
      }
    }
  }

  std::span<const Value> get_users(Value value) const {
    return {users.data() + first_user[value], users.data() + first_user[value + 1]};
  }

  std::vector<std::uint32_t> first_user, depths;
  std::vector<Value> users, live, stores;
  std::vector<Value> partners;  // for a load, the store to its address, and the reverse
};

/// Emits the cone of each root depth first. In between it emits every ready operation that is the
/// last use of a register, and every store whose old value is dead.
class Scheduler {
 public:
  Scheduler(const std::vector<Operation>& operations, const Dependences& dependences)
      : operations_(operations),
        dependences_(dependences),
        renamed_(operations.size(), kNoValue),
        use_counts_(operations.size()) {
    for (const Value value : dependences.live) {
      use_counts_[value] = dependences.get_users(value).size();
    }
    result_.operations.reserve(dependences.live.size());
  }

  Program schedule(const std::vector<Value>& roots) {
    for (const Value root : roots) {
      emit_cone(is_store(root) ? operations_[root].operands[0] : root);
      candidates_.push_back(root);
      emit_candidates();
    }
    for (const Value store : dependences_.stores) {  // what remains is cycles of register moves
      if (is_emitted(store)) continue;
      if (!is_emitted(dependences_.partners[store])) emit(dependences_.partners[store]);
      emit(store);
      emit_candidates();
    }
    return std::move(result_);
  }

 private:
  bool is_emitted(Value value) const { return renamed_[value] != kNoValue; }
  bool is_store(Value value) const { return operations_[value].opcode == Opcode::kStore; }
  bool is_leaf(Value value) const { return operations_[value].count_operands() == 0; }
  bool is_available(Value value) const { return is_emitted(value) || is_leaf(value); }

  void emit_cone(Value root) {
    for (stack_.push_back(root); !stack_.empty();) {
      const Value value = stack_.back();
      Value deepest = kNoValue;
      for (const Value operand : operations_[value].get_operands()) {
        if (is_available(operand)) continue;
        if (deepest == kNoValue || dependences_.depths[operand] > dependences_.depths[deepest]) {
          deepest = operand;
        }
      }
      if (deepest != kNoValue) {
        stack_.push_back(deepest);
        continue;
      }
      stack_.pop_back();
      if (!is_available(value)) emit(value);
      emit_candidates();
    }
  }

  bool is_profitable(Value value) const {
    const std::span<const Value> operands = operations_[value].get_operands();
    if (is_emitted(value)) return false;
    if (!std::ranges::all_of(operands, [&](Value v) { return is_available(v); })) return false;
    if (is_store(value)) {
      return dependences_.partners[value] == kNoValue ||
             use_counts_[dependences_.partners[value]] == 0;
    }
    return std::ranges::any_of(operands,
                               [&](Value v) { return !is_leaf(v) && use_counts_[v] == 1; });
  }

  void emit_candidates() {
    while (!candidates_.empty()) {
      const Value value = candidates_.back();
      candidates_.pop_back();
      if (is_profitable(value)) emit(value);
    }
  }

  void emit(Value value) {
    Operation operation = operations_[value];
    for (Value& operand : operation.get_operands()) {
      if (!is_emitted(operand)) renamed_[operand] = result_.add(operations_[operand]);
      const std::uint32_t use_count = --use_counts_[operand];
      if (use_count == 1 && !is_leaf(operand)) {
        candidates_.append_range(dependences_.get_users(operand));
      } else if (use_count == 0 && dependences_.partners[operand] != kNoValue) {
        candidates_.push_back(dependences_.partners[operand]);
      }
      operand = renamed_[operand];
    }
    renamed_[value] = result_.add(operation);
    candidates_.append_range(dependences_.get_users(value));
  }

  const std::vector<Operation>& operations_;
  const Dependences& dependences_;
  std::vector<Value> renamed_;
  std::vector<std::uint32_t> use_counts_;  // by operations that are not yet emitted
  std::vector<Value> stack_, candidates_;
  Program result_;
};

Program schedule_oldest_first(const std::vector<Operation>& operations,
                              const Dependences& dependences) {
  std::vector<Value> roots = dependences.stores;
  std::ranges::stable_sort(roots, {}, [&](Value v) { return operations[v].operands[0]; });
  return Scheduler(operations, dependences).schedule(roots);
}

}  // namespace

Program schedule_operations(const Program& program) {
  return schedule_oldest_first(program.operations, Dependences(program.operations));
}

Program search_schedules(const Program& program, unsigned register_count) {
  const std::vector<Operation>& operations = program.operations;
  const Dependences dependences(operations);
  Program best = schedule_oldest_first(operations, dependences);
  if (dependences.live.size() > kMaxSearchedOperationCount) return best;

  const auto count_instructions = [&](const Program& candidate) {
    return allocate_registers(candidate, register_count, {}).instructions.size();
  };
  std::size_t best_count = count_instructions(best);
  for (const std::vector<Value>* roots : {&dependences.live, &dependences.stores}) {
    Program candidate = Scheduler(operations, dependences).schedule(*roots);
    const std::size_t count = count_instructions(candidate);
    if (count >= best_count) continue;
    best_count = count;
    best = std::move(candidate);
  }
  return best;
}

}  // namespace pulsesim::lanes
