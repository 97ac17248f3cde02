// The names in a `set` and a `connect`.
#include "sim/para/connection.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/support/text.h"

namespace pulsesim::para {
namespace {

struct TaskName {
  std::string_view name;
  int task;
  int operation = 0;
};

// clang-format off
constexpr TaskName kNames[] = {
    {"wt1", 0}, {"wt2", 1}, {"wt3", 2}, {"vc1", 3}, {"vc2", 4}, {"input", kInput},
    {"mul", kMultiplier}, {"div", kMultiplier, 1}, {"add", kAdder}, {"sub", kAdder, 1},
    {"and", kLogic}, {"or", kLogic, 1}, {"xor", kLogic, 2}, {"gt", kLogic, 3},
    {"ftn", kFunction}, {"acu", kAccumulator}, {"cmp", kComparator}, {"output", kOutput}};
// clang-format on

const TaskName* find_task_name(std::string_view name) {
  const TaskName* const entry = std::ranges::find(kNames, name, &TaskName::name);
  return entry == std::end(kNames) ? nullptr : entry;
}

bool has_two_operands(int task) { return task >= kMultiplier && task <= kLogic; }

std::string suggest_task(std::string_view name) {
  std::vector<std::string> names;
  for (const TaskName& entry : kNames) names.emplace_back(entry.name);
  return format_suggestion(name, names);
}

}  // namespace

void ConnectionAssembler::claim_register(const Node& node, std::optional<int>& claimed,
                                         std::string_view use) const {
  if (claimed && claimed != find_register(node.token)) {
    fail(node, fmt::format("an instruction can {} only one register", use));
  }
  claimed = find_register(node.token);
}

void ConnectionAssembler::bind_gateway(Gateway& gateway, const Node& access,
                                       const Variable& variable) {
  gateway.is_enabled = true;
  gateway.base = variable.base;
  const std::uint32_t strides[] = {1, variable.get_row_stride()};
  std::string counted;
  std::vector<const Node*> fixed_indices;
  for (const Node* argument = access.first; argument != nullptr; argument = argument->next) {
    if (argument->token == "r") {
      gateway.reloads = true;
    } else if (!is_subscript_name(argument->token)) {
      fixed_indices.push_back(argument);
    } else if (counted.size() == 2 || counted == argument->token) {
      fail(*argument, "a gateway counts at most two different subscripts");
    } else {
      const std::size_t position = variable.subscripts.find(argument->token);
      gateway.counts[counted.size()] = declarations_.get_integer(*argument, 1, kMaxCount);
      gateway.strides[counted.size()] = position == std::string::npos ? 0 : strides[position];
      counted += argument->token;
    }
  }
  // The fixed indices apply, in order, to the subscripts that are not counted.
  auto next_index = fixed_indices.begin();
  for (std::size_t position = 0; position < variable.subscripts.size(); ++position) {
    if (counted.contains(variable.subscripts[position])) continue;
    if (next_index == fixed_indices.end()) {
      fail(access, fmt::format("give {} in brackets, or a register or a number in its place",
                               variable.subscripts[position]));
    }
    const Node& index = **next_index++;
    const std::uint32_t count = variable.counts[position];
    if (!find_register(index.token)) {
      gateway.base += declarations_.get_integer(index, 0, count - 1) * strides[position];
      continue;
    }
    if (gateway.index_stride != 0) fail(index, "a gateway takes one index from a register");
    claim_register(index, index_register_, "index with");
    gateway.index_stride = strides[position];
    std::uint32_t& limit = instruction_.index_limit;
    limit = limit == 0 ? count : std::min(limit, count);
  }
  if (next_index != fixed_indices.end()) {
    fail(**next_index, variable.name + " has no subscript left for this index");
  }
}

void ConnectionAssembler::apply_setting(const Node& item) {
  const bool is_binding = item.kind == Kind::kBinding;
  const Node& name = is_binding ? *item.first : item;
  const TaskName* const entry = find_task_name(name.token);
  if (entry == nullptr) {
    fail(name, "unknown task " + quote_string(name.token) + suggest_task(name.token));
  }
  const int task = entry->task;
  if (std::exchange(settings_[task], &name) != nullptr) fail(name, "this task is set twice");
  if (task < kGatewayCount) {
    if (!is_binding || name.first != nullptr) {
      fail(name, fmt::format("expected a variable, as in {}=Xi(i)", name.token));
    }
    variable_indices_[task] = declarations_.use_variable(*name.next, task >= kWeightGatewayCount);
    return bind_gateway(instruction_.gateways[task], *name.next,
                        program_.variables[variable_indices_[task]]);
  }
  std::string arguments;
  for (const Node* argument = name.first; argument != nullptr; argument = argument->next) {
    arguments += argument == name.first ? "" : ",";
    arguments += argument->token;
  }
  if (is_binding) fail(item, "only a gateway takes '='");
  if (task == kFunction) {
    constexpr std::string_view kFunctions[] = {"exp", "ln", "sig", "sqr"};
    const auto* const function = std::ranges::find(kFunctions, arguments);
    if (function == std::end(kFunctions)) fail(name, "expected ftn(exp), (ln), (sig) or (sqr)");
    instruction_.function = static_cast<Function>(function - kFunctions);
  } else if (task == kComparator) {
    instruction_.selects_least = arguments.starts_with('L');
    instruction_.sends_value = arguments.size() > 1;
    if (arguments != "G" && arguments != "L" && arguments != "G,value" && arguments != "L,value") {
      fail(name, "expected cmp(G), cmp(L), cmp(G, value) or cmp(L, value)");
    }
  } else if (task == kAccumulator || task == kInput) {
    if (name.first == nullptr) fail(name, fmt::format("expected a count, as in {}(i)", name.token));
    std::uint32_t count = 1;
    for (const Node* argument = name.first; argument != nullptr; argument = argument->next) {
      count *= declarations_.get_integer(*argument, 1, kMaxCount / count);
    }
    (task == kInput ? instruction_.input_count : instruction_.accumulator_count) = count;
  } else {
    fail(name, "this task has no setting");
  }
}

std::optional<int> ConnectionAssembler::resolve_task(const Node& node, std::string_view name) {
  const TaskName* const entry = find_task_name(name);
  if (entry == nullptr) return std::nullopt;
  if (has_two_operands(entry->task)) {
    const int unit = entry->task - kMultiplier;
    if (operations_[unit].value_or(entry->operation) != entry->operation) {
      fail(node, fmt::format("the {} task does one operation in an instruction",
                             kTaskNames[entry->task]));
    }
    operations_[unit] = instruction_.operations[unit] = entry->operation;
  } else if (settings_[entry->task] == nullptr && entry->task != kInput && entry->task != kOutput) {
    fail(node, fmt::format("{} needs a setting in the set before this connect", name));
  }
  return entry->task;
}

std::uint8_t ConnectionAssembler::resolve_source(const Node& node) {
  if (const std::optional<int> task = resolve_task(node, node.token)) {
    if (task == kOutput) fail(node, "output is not a source");
    return *task;
  }
  if (find_register(node.token)) {
    claim_register(node, read_register_, "read");
    return kRegisters;
  }
  if (node.kind != Kind::kNumber && !declarations_.has_constant(node.token)) {
    fail(node, "unknown source " + quote_string(node.token) + suggest_task(node.token));
  }
  const Word word = declarations_.get_word(node);
  std::size_t slot = 0;
  while (slot < constant_count_ && instruction_.constants[slot] != word) ++slot;
  if (slot == instruction_.constants.size()) fail(node, "an instruction has two constants at most");
  instruction_.constants[slot] = word;
  constant_count_ = std::max(constant_count_, slot + 1);
  return kFirstConstant + slot;
}

std::size_t ConnectionAssembler::resolve_destination(const Node& node) {
  const std::string_view name = node.token;
  const bool has_port = name.ends_with('A') || name.ends_with('B');
  std::optional<int> task = resolve_task(node, name.substr(0, name.size() - has_port));
  if (find_register(name)) {
    claim_register(node, write_register_, "write");
    task = kRegisters;
  }
  if (!task || task == kInput || (has_port && !has_two_operands(*task))) {
    fail(node, "unknown destination " + quote_string(name) + (task ? "" : suggest_task(name)));
  }
  if (!has_port && has_two_operands(*task)) fail(node, fmt::format("expected {0}A or {0}B", name));
  return std::ranges::find(kDestinationTasks, *task) - kDestinationTasks.begin() +
         name.ends_with('B');
}

Instruction ConnectionAssembler::assemble(const Node* set, const Node& connect) {
  instruction_.opcode = Opcode::kConnect;
  instruction_.token = connect.token;
  for (const Node* item = set != nullptr ? set->first : nullptr; item; item = item->next) {
    apply_setting(*item);
  }
  for (const Node* path = connect.first; path != nullptr; path = path->next) {
    const Node& destination = *path->first->next;
    const std::uint8_t source = resolve_source(*path->first);
    Route& route = instruction_.routes[resolve_destination(destination)];
    if (route.source != kNoSource) fail(destination, "this destination already has a source");
    route = {source, false, path->first->token, destination.token};
  }
  instruction_.index_register = index_register_.value_or(0);
  instruction_.read_register = read_register_.value_or(0);
  instruction_.write_register = write_register_.value_or(0);
  check_ports();
  infer_counts();
  check_hazards();
  return instruction_;
}

}  // namespace pulsesim::para
