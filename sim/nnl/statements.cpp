// Assignments and control flow.
#include <fmt/core.h>

#include "sim/nnl/compiler.h"
#include "sim/support/text.h"

namespace pulsesim::nnl {
namespace {

constexpr int kTraceListing = 1;
constexpr int kTraceComments = 2;
constexpr int kTraceExecution = 4;

}  // namespace

Block Compiler::compile_block(const Node& block) {
  return collect_block([&] { emit_statements(block); });
}

void Compiler::emit_statements(const Node& block) {
  for (const Node* statement = block.first; statement != nullptr; statement = statement->next) {
    const Node& start = statement->kind == Kind::kAssignment ? *statement->first : *statement;
    offset = tree_.get_offset(statement->kind == Kind::kFor ? start.first->token : start.token);
    if (trace_flags_ != 0) emit_trace();
    compile_statement(*statement);
  }
}

void Compiler::emit_trace() {
  const std::string_view rest = std::string_view(program.file.get_text()).substr(offset, 200);
  const std::string text = fmt::format("{}: {}", program.find_line(offset),
                                       trim_whitespace(rest.substr(0, rest.find('\n'))));
  if ((trace_flags_ & kTraceListing) != 0) program.listing.push_back(text);
  if ((trace_flags_ & kTraceComments) != 0) {
    emit_statement({.type = Statement::Type::kComment, .index = add_text(text)});
  }
  if ((trace_flags_ & kTraceExecution) != 0) emit_print(false, text + '\n');
}

void Compiler::compile_statement(const Node& node) {
  const auto emit_break = [&](const Node& condition, Operation comparison) {
    offset = tree_.get_offset(condition.token);
    emit_statement({Statement::Type::kBreakIf, nullptr,
                    make_operation(comparison, {compile_condition(condition), make_integer(0)})});
  };
  switch (node.kind) {
    case Kind::kAssignment:
      return compile_assignment(node);
    case Kind::kIndexLoop:
      return emit_index_loop(node, [&] { emit_statements(*node.first); });
    case Kind::kIf: {
      const Node* const else_block = node.get_child(2);
      return emit_statement({Statement::Type::kIf, nullptr, compile_condition(*node.first), 0,
                             compile_block(*node.get_child(1)),
                             else_block != nullptr ? compile_block(*else_block) : Block{}});
    }
    case Kind::kWhile:
    case Kind::kRepeat:
      return emit_statement(
          {.type = Statement::Type::kLoop, .body = collect_block([&] {
                                             const bool tests_first = node.kind == Kind::kWhile;
                                             if (tests_first)
                                               emit_break(*node.first, Operation::kEqual);
                                             emit_statements(*node.get_child(tests_first ? 1 : 0));
                                             if (!tests_first)
                                               emit_break(*node.first->next, Operation::kNotEqual);
                                           })});
    case Kind::kFor:
      return compile_for(node);
    case Kind::kInlineC:
      program.raw_c_offset = program.raw_c_offset.value_or(offset);
      return emit_statement(
          {.type = Statement::Type::kInlineC, .index = add_text(decode_text(*node.first))});
    case Kind::kGlobalC:
      program.raw_c_offset = program.raw_c_offset.value_or(offset);
      program.global_c.emplace_back(node.token);
      return;
    default:
      return compile_command(node);
  }
}

Value Compiler::compile_target(const Node& node) {
  if (is_index_name(node.token)) fail(node, "an index can be set only with =");
  const Value target = compile_reference(node);
  if (node.kind == Kind::kCall || target.expression == headings_[procedure].argument.expression) {
    return target;
  }
  Symbol& symbol = resolve_symbol(node.token, node.token);
  if (!symbol.is_array() && !symbol.network.empty() && networks_.at(symbol.network) != procedure) {
    fail(node, fmt::format("a size can be set only in define({})", symbol.network));
  }
  symbol.is_assigned = true;
  return target;
}

void Compiler::compile_index_assignment(const Node& target, const Node& value_node) {
  const char letter = target.token[0];
  if (loop_indices_.contains(letter)) {
    fail(target, fmt::format("index {0} cannot be set inside its loop E{0}", letter));
  }
  if (infer_type(value_node) == Type::kFixed) fail(value_node, "an index needs an integer");
  const Expression* value = compile_as(value_node, Type::kInteger);
  const Expression* const limit =
      make_index_limit(letter, headings_[procedure].network, target.token);
  if (limit != nullptr) {
    value = make_operation(Operation::kCheckIndex, {make_text({letter}), value, limit});
  }
  emit_assignment(get_index_variable(letter), value);
  if (!set_indices_.contains(letter)) set_indices_ += letter;
}

void Compiler::compile_assignment(const Node& node) {
  const Node& target_node = *node.first;
  const Node& value_node = *target_node.next;
  const std::string_view name = target_node.token;
  const bool is_plain = node.token == "=";
  if (is_plain && target_node.kind == Kind::kName) {
    if (is_index_name(name)) return compile_index_assignment(target_node, value_node);
    if (name == "seedr" || name == "seedb") {
      return emit_operation(Operation::kSetSeed, {make_integer(name == "seedb"),
                                                  compile_as(value_node, Type::kInteger)});
    }
  }
  const Value target = compile_target(target_node);
  const Expression* value = nullptr;
  if (!is_plain) {
    const Type type = std::max(target.type, infer_type(value_node));
    const Expression* const right = compile_expression(value_node, type);
    value = convert_value(
        {make_arithmetic(node.token, convert_value(target, type), right, type), type}, target.type);
  } else if (name.starts_with("chr_") &&
             (value_node.token == "inkey" || value_node.token == "infile")) {
    value = compile_read(value_node, Operation::kReadCharacter, false);
  } else {
    value = compile_as(value_node, target.type);
  }
  if (target.type == Type::kReal) value = make_operation(Operation::kRoundToFloat, {value});
  emit_assignment(target.expression, value);
}

void Compiler::compile_for(const Node& node) {
  const Nodes arguments = get_arguments(*node.first, 3, 4);
  if (!get_name(*arguments[0]).starts_with("int_")) {
    fail(*arguments[0], "expected an int_ variable");
  }
  const Expression* const counter = compile_target(*arguments[0]).expression;
  const auto evaluate_once = [&](std::size_t index) {
    if (index == arguments.size()) return make_integer(1);
    if (infer_type(*arguments[index]) == Type::kFixed)
      fail(*arguments[index], "expected an integer");
    const Expression* const value = compile_as(*arguments[index], Type::kInteger);
    return value->operation == Operation::kInteger ? value : save_value({value});
  };
  const Expression* const first = evaluate_once(1);
  const Expression* const last = evaluate_once(2);
  const Expression* const step = evaluate_once(3);
  const auto emit_if_step = [&](Operation comparison, const std::function<void()>& emit_body) {
    emit_statement({Statement::Type::kIf, nullptr,
                    make_operation(comparison, {step, make_integer(0)}), 0,
                    collect_block(emit_body)});
  };
  const Expression* is_finished = make_operation(Operation::kLess, {last, counter});
  if (step->operation != Operation::kInteger || step->integer <= 0) {
    emit_if_step(Operation::kEqual,
                 [&] { emit_operation(Operation::kFail, {make_text("the step of for is 0")}); });
    const Expression* const sign = make_operation(Operation::kBipolarThreshold, {step});
    is_finished =
        make_operation(Operation::kLess, {make_operation(Operation::kMultiply, {last, sign}),
                                          make_operation(Operation::kMultiply, {counter, sign})});
  }
  emit_assignment(counter, first);
  emit_statement({.type = Statement::Type::kLoop,
                  .body = collect_block([&] {
                    const std::size_t for_offset = offset;
                    emit_statement({Statement::Type::kBreakIf, nullptr, is_finished});
                    emit_statements(*node.first->next);
                    offset = for_offset;
                    emit_assignment(counter, make_operation(Operation::kAdd, {counter, step}));
                  })});
}

void Compiler::compile_command(const Node& call) {
  const std::string_view name = call.token;
  if (name == "define" || name == "init" || name == "run" || name == "train") {
    return compile_procedure_call(call);
  }
  if (name == "create") return compile_create(call);
  if (name == "load") return compile_load(call);
  if (name == "output" || name == "outputl") return compile_output(call);
  if (name == "filein" || name == "fileout") return compile_open(call);
  if (name == "check") return compile_check(call);
  if (name == "representation") return;  // see find_representation()
  if (name == "comment") {
    const std::string text = decode_text(*get_arguments(call, 1, 1)[0]);
    return emit_statement({.type = Statement::Type::kComment, .index = add_text(text)});
  }
  if (name == "trace") {
    trace_flags_ = get_integer_constant(*get_arguments(call, 1, 1)[0]);
    if (trace_flags_ > 7) fail(*call.first, "expected 0, 1, 2, 4 or a sum of them");
    return;
  }
  if (name == "return") {
    const Expression* const result = headings_[procedure].result;
    if (result == nullptr) fail(call, "return belongs in a function: define(name(parameter))");
    if (loop_indices_.find_first_of("mn") != std::string::npos) {
      fail(call, "return cannot leave an Em or En loop");
    }
    emit_assignment(result, compile_as(*get_arguments(call, 1, 1)[0], Type::kFixed));
    return emit_statement({Statement::Type::kReturn});
  }
  if (name == "system") fail(call, "system() is not supported; use ccode to call the C library");
  fail(call,
       "unknown statement " + quote_string(name) +
           format_suggestion(name, {"define", "init", "run", "train", "create", "load", "output",
                                    "outputl", "filein", "fileout", "check", "representation",
                                    "comment", "trace", "return", "if", "while", "for"}));
}

}  // namespace pulsesim::nnl
