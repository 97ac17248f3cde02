#include "sim/logic/wdl/expressions.h"

#include <fmt/format.h>

#include "sim/support/text.h"

namespace pulsesim::wdl {
namespace {

/// What a name, with or without brackets after it, stands for.
std::optional<Symbol> find_symbol(const FunctionBuilder& code, const Node& node) {
  const Node& name = get_name_node(node);
  return name.kind == Kind::kName ? code.find(name.token) : std::nullopt;
}

bool is_call(const FunctionBuilder& code, const Node& node) {
  if (get_name_node(node).kind != Kind::kName) return false;
  const std::optional<Symbol> symbol = find_symbol(code, node);
  return !symbol || symbol->type == Symbol::Type::kFunction;
}

/// Leaves both ends of the range in a select's brackets.
void emit_range_bounds(FunctionBuilder& code, const Node& select) {
  const Node* const bits = select.get_child(1);
  if (bits == nullptr || bits->next != nullptr) {
    code.syntax.fail(select.token, fmt::format("{} is not a function; select its bits as {}(3) or "
                                               "{}(7:0)",
                                               quote_string(select.first->token),
                                               select.first->token, select.first->token));
  }
  if (bits->kind != Kind::kRange) {
    emit_value(code, *bits);
    return code.emit(Op::kDuplicate, select);
  }
  emit_value(code, *bits->first);
  emit_value(code, *bits->get_child(1));
}

void emit_load(FunctionBuilder& code, const Node& name, Symbol variable) {
  const bool is_global = variable.type == Symbol::Type::kGlobal;
  if (!is_global) code.mark_read(variable);
  code.emit(is_global ? Op::kLoadGlobal : Op::kLoadLocal, name, variable.index);
}

void emit_operation(FunctionBuilder& code, const Node& location, std::pair<Op, Value> operation) {
  code.emit(Op::kPush, location, operation.second);
  code.emit(operation.first, location);
}

/// Turns the target's old value, which is on the stack, into its new one.
void emit_update(FunctionBuilder& code, const Node& change) {
  if (change.kind != Kind::kAssignment) {
    return emit_operation(code, change, {Op::kAdd, change.token == "++" ? 1 : -1});
  }
  emit_value(code, *change.get_child(1));
  code.emit(get_binary_operator(change.token.substr(0, change.token.size() - 1)).op, change);
}

void warn_if_truncated(FunctionBuilder& code, const Node& target, const Node& value) {
  const std::optional<Symbol> symbol = find_symbol(code, target);
  if (value.kind != Kind::kNumber || target.kind != Kind::kName || !symbol ||
      symbol->type != Symbol::Type::kPin) {
    return;
  }
  const int width = code.program.pins[symbol->index].slice.width;
  if (width >= 64 || parse_number_literal(code.syntax, value) >> width <= 0) return;
  code.declarations.warn(
      value.token,
      fmt::format("truncated to the lowest {} of {}",
                  width == 1 ? "bit" : fmt::format("{} bits", width), quote_string(target.token)));
}

void emit_signal_assignment(FunctionBuilder& code, const Node& change, bool keep) {
  const Node& target = *change.first;
  emit_signal(code, target);
  if (change.token == "=") {
    warn_if_truncated(code, target, *target.next);
    emit_value(code, *target.next);
  } else {
    code.emit(Op::kDuplicate, change);
    code.emit(Op::kRead, get_name_node(target));
    emit_update(code, change);
  }
  code.emit(Op::kWrite, get_name_node(target), keep ? 1 : 0);
  const Value undo = change.kind != Kind::kPostfixStep ? 0 : change.token == "++" ? -1 : 1;
  if (keep) code.emit(Op::kRead, get_name_node(target), undo);
}

/// An assignment, ++ or --.
void emit_assignment(FunctionBuilder& code, const Node& change, bool keep) {
  const Node& target = *change.first;
  if (is_signal(code, target)) return emit_signal_assignment(code, change, keep);
  std::optional<Symbol> variable = find_symbol(code, target);
  const bool is_plain = change.token == "=";
  if (!variable && get_name_node(target).kind == Kind::kName &&
      (!is_plain || target.first != nullptr)) {
    code.fail_unknown(get_name_node(target), "pin or variable");
  }
  if (target.kind != Kind::kName || (variable && variable->type == Symbol::Type::kFunction)) {
    code.syntax.fail(change.token, "only a signal, its bits or a whole variable can be set");
  }
  if (is_plain) {
    emit_value(code, *target.next);
    variable = code.find(target.token);
    if (!variable) variable = code.declare_implicit(target);
  } else {
    emit_load(code, target, *variable);
    if (keep && change.kind == Kind::kPostfixStep) code.emit(Op::kDuplicate, change);
    emit_update(code, change);
  }
  if (keep && change.kind != Kind::kPostfixStep) code.emit(Op::kDuplicate, change);
  code.emit(variable->type == Symbol::Type::kGlobal ? Op::kStoreGlobal : Op::kStoreLocal, change,
            variable->index);
}

void emit_named(FunctionBuilder& code, const Node& node) {
  const Node& name = get_name_node(node);
  const std::optional<Symbol> symbol = code.find(name.token);
  if (!symbol || symbol->type == Symbol::Type::kFunction) {
    if (emit_call(code, node)) return;
    code.syntax.fail(name.token, quote_string(name.token) + " has no value");
  }
  if (symbol->is_signal()) {
    emit_signal(code, node);
    return code.emit(Op::kRead, name);
  }
  emit_load(code, name, *symbol);
  if (node.kind != Kind::kCall) return;
  emit_range_bounds(code, node);
  code.emit(Op::kBits, name);
}

void emit_binary(FunctionBuilder& code, const Node& node) {
  const Op op = get_binary_operator(node.token).op;
  const Node& left = *node.first;
  if (op == Op::kPop) {
    emit_effect(code, left);
    return emit_value(code, *left.next);
  }
  emit_value(code, left);
  if (is_arithmetic(op)) {
    emit_value(code, *left.next);
    return code.emit(op, node);
  }
  const FunctionBuilder::Label decided = code.new_label();
  code.emit(Op::kDuplicate, node);
  code.emit(op, node, decided);
  code.emit(Op::kPop, node);
  emit_value(code, *left.next);
  code.bind(decided);
  emit_operation(code, node, {Op::kNotEqual, 0});
}

void emit_conditional(FunctionBuilder& code, const Node& node,
                      void (*emit_branch)(FunctionBuilder&, const Node&)) {
  const FunctionBuilder::Label otherwise = code.new_label();
  const FunctionBuilder::Label end = code.new_label();
  emit_value(code, *node.first);
  code.emit(Op::kJumpIfZero, node, otherwise);
  emit_branch(code, *node.get_child(1));
  code.emit(Op::kJump, node, end);
  code.bind(otherwise);
  emit_branch(code, *node.get_child(2));
  code.bind(end);
}

bool is_assignment(const Node& node) {
  return node.kind == Kind::kAssignment || node.kind == Kind::kPrefixStep ||
         node.kind == Kind::kPostfixStep;
}

}  // namespace

bool is_signal(const FunctionBuilder& code, const Node& expression) {
  const std::optional<Symbol> symbol = find_symbol(code, expression);
  return symbol && symbol->is_signal();
}

void emit_signal(FunctionBuilder& code, const Node& expression) {
  const Node& name = get_name_node(expression);
  const std::optional<Symbol> symbol = find_symbol(code, expression);
  if (!symbol && name.kind == Kind::kName) code.fail_unknown(name, "signal");
  if (!symbol || !symbol->is_signal()) {
    code.syntax.fail(name.token, "this must be a signal: a pin or a 'signal' parameter");
  }
  if (symbol->type == Symbol::Type::kPin) {
    code.emit(Op::kPush, name, code.program.pins[symbol->index].slice.pack());
  } else {
    code.emit(Op::kLoadLocal, name, symbol->index);
  }
  if (expression.kind != Kind::kCall) return;
  emit_range_bounds(code, expression);
  code.emit(Op::kSelect, name);
}

void emit_value(FunctionBuilder& code, const Node& expression) {
  if (is_assignment(expression)) return emit_assignment(code, expression, true);
  switch (expression.kind) {
    case Kind::kNumber:
      return code.emit(Op::kPush, expression, parse_number_literal(code.syntax, expression));
    case Kind::kName:
    case Kind::kCall:
      return emit_named(code, expression);
    case Kind::kUnary:
      emit_value(code, *expression.first);
      return emit_operation(code, expression, lower_unary_operator(expression.token));
    case Kind::kBinary:
      return emit_binary(code, expression);
    case Kind::kConditional:
      return emit_conditional(code, expression, emit_value);
    case Kind::kString:
      code.syntax.fail(expression.token, "only Print takes a string");
    default:
      code.syntax.fail(expression.token, "only a signal or a variable takes a range");
  }
}

void emit_effect(FunctionBuilder& code, const Node& expression) {
  if (is_assignment(expression)) return emit_assignment(code, expression, false);
  if (expression.kind == Kind::kConditional) return emit_conditional(code, expression, emit_effect);
  if (expression.kind == Kind::kBinary && expression.token == ",") {
    emit_effect(code, *expression.first);
    return emit_effect(code, *expression.get_child(1));
  }
  if (is_call(code, expression)) {
    if (emit_call(code, expression)) code.emit(Op::kPop, expression);
    return;
  }
  emit_value(code, expression);
  code.emit(Op::kPop, expression);
  if (expression.token == "==" || expression.token == "<=")
    code.declarations.warn(expression.token, "this has no effect");
}

}  // namespace pulsesim::wdl
