// Compiles calls of the file's functions and of the built-in ones.
#include <fmt/format.h>

#include "sim/logic/wdl/expressions.h"
#include "sim/support/text.h"

namespace pulsesim::wdl {
namespace {

std::size_t count_siblings(const Node* node) {
  std::size_t count = 0;
  for (; node != nullptr; node = node->next) ++count;
  return count;
}

void check_arguments(const FunctionBuilder& code, const Node& call, std::size_t expected_count) {
  const std::size_t argument_count = count_siblings(call.get_child(1));
  if (argument_count == expected_count) return;
  const std::string_view name = get_name_node(call).token;
  code.syntax.fail(name,
                   fmt::format("{} takes {} argument{}, not {}", quote_string(name), expected_count,
                               expected_count == 1 ? "" : "s", argument_count));
}

void emit_user_call(FunctionBuilder& code, const Node& call, std::uint32_t function) {
  if (call.kind != Kind::kCall) {
    code.syntax.fail(call.token, quote_string(call.token) + " is a function; call it with ()");
  }
  const Node* parameter = code.declarations.functions()[function]->first->first;
  check_arguments(code, call, count_siblings(parameter));
  for (const Node* argument = call.get_child(1); argument != nullptr; argument = argument->next) {
    if (parameter->kind == Kind::kSignal) {
      emit_signal(code, *argument);
    } else {
      emit_value(code, *argument);
    }
    if (parameter->first != nullptr) {
      code.emit(Op::kRenumber, get_name_node(*argument),
                code.declarations.constants().range(*parameter->first).pack());
    }
    parameter = parameter->next;
  }
  code.emit(Op::kCall, *call.first, function);
}

void emit_expect(FunctionBuilder& code, const Node& call) {
  const Node* const highest = call.get_child(3);
  check_arguments(code, call, highest == nullptr ? 2 : 3);
  const Node& actual = *call.get_child(1);
  const bool of_signal = is_signal(code, actual);
  (of_signal ? emit_signal : emit_value)(code, actual);
  emit_value(code, *actual.next);
  if (highest == nullptr) {
    code.emit(Op::kDuplicate, call);
  } else {
    emit_value(code, *highest);
  }
  code.emit(of_signal ? Op::kExpectSignal : Op::kExpect, *call.first);
}

void emit_print(FunctionBuilder& code, const Node& call) {
  PrintedLine line;
  for (const Node* item = call.get_child(1); item != nullptr; item = item->next) {
    line.push_back(item->kind == Kind::kString ? std::optional(parse_string_literal(*item))
                                               : std::nullopt);
    if (!line.back()) emit_value(code, *item);
  }
  code.emit(Op::kPrint, get_name_node(call), static_cast<Value>(code.program.lines.size()));
  code.program.lines.push_back(std::move(line));
}

}  // namespace

bool emit_call(FunctionBuilder& code, const Node& call) {
  const Node& name = get_name_node(call);
  if (const std::optional<Symbol> function = code.find(name.token)) {
    emit_user_call(code, call, function->index);
    return true;
  }
  if (name.token == "Simulate" || name.token == "Time") {
    check_arguments(code, call, 0);
    code.emit(name.token == "Time" ? Op::kTime : Op::kSimulate, name);
  } else if (name.token == "Set_Cycle") {
    check_arguments(code, call, 1);
    emit_value(code, *call.get_child(1));
    code.emit(Op::kSetCycle, name);
  } else if (name.token == "Toggle" || name.token == "clkPulse") {
    check_arguments(code, call, 1);
    emit_signal(code, *call.get_child(1));
    const bool is_pulse = name.token == "clkPulse";
    for (int more = is_pulse ? 1 : 0; more >= 0; --more) {
      code.emit(Op::kToggle, get_name_node(*call.get_child(1)), more);
      if (is_pulse) code.emit(Op::kSimulate, name);
    }
  } else if (name.token == "Expect") {
    emit_expect(code, call);
  } else if (name.token == "Print") {
    emit_print(code, call);
  } else {
    code.fail_unknown(name, call.kind == Kind::kCall ? "function or bus" : "pin or variable");
  }
  return name.token == "Time";
}

}  // namespace pulsesim::wdl
