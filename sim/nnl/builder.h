// Appends expressions, statements and variables to a program that is being compiled.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "sim/nnl/program.h"

namespace pulsesim::nnl {

/// In order of promotion.
enum class Type : std::uint8_t { kInteger, kFixed, kReal };

struct Value {
  const Expression* expression = nullptr;
  Type type = Type::kInteger;
};

class Builder {
 public:
  using Operands = std::initializer_list<const Expression*>;

  explicit Builder(Program& target) : program(target) {}

  const Expression* make_leaf(Operation operation, std::int64_t integer, double real = 0) {
    return &program.expressions.emplace_back(operation, integer, real);
  }
  const Expression* make_integer(std::int64_t value) {
    return make_leaf(Operation::kInteger, value);
  }
  std::size_t add_text(std::string text) {
    program.texts.push_back(std::move(text));
    return program.texts.size() - 1;
  }
  const Expression* make_text(std::string text) {
    return make_leaf(Operation::kText, add_text(std::move(text)));
  }
  const Expression* make_operation(Operation operation, Operands operands) {
    Expression& expression = program.expressions.emplace_back(operation);
    std::ranges::copy(operands, expression.operands.begin());
    return &expression;
  }

  const Expression* convert_value(Value value, Type type) {
    if (value.type == type) return value.expression;
    using enum Operation;
    static constexpr Operation kConversions[3][3] = {{kInteger, kIntegerToFixed, kIntegerToReal},
                                                     {kFixedToInteger, kInteger, kFixedToReal},
                                                     {kRealToInteger, kRealToFixed, kInteger}};
    return make_operation(kConversions[std::to_underlying(value.type)][std::to_underlying(type)],
                          {value.expression});
  }

  /// A local variable belongs to the current procedure.
  const Expression* add_variable(std::string name, Type type, bool is_local) {
    const bool is_real = type == Type::kReal;
    program.variables.emplace_back(std::move(name), is_real,
                                   is_local ? std::optional(procedure) : std::nullopt);
    return make_leaf(is_real ? Operation::kRealVariable : Operation::kIntegerVariable,
                     program.variables.size() - 1);
  }
  const Expression* add_temporary(Type type = Type::kInteger) {
    return add_variable("t" + std::to_string(program.variables.size()), type, true);
  }

  void emit_statement(Statement statement) {
    statement.offset = offset;
    block_.push_back(std::move(statement));
  }
  void emit_assignment(const Expression* target, const Expression* value) {
    emit_statement({Statement::Type::kAssign, target, value});
  }
  void emit_operation(Operation operation, Operands operands) {
    emit_statement({Statement::Type::kEvaluate, nullptr, make_operation(operation, operands)});
  }
  void emit_print(bool to_file, std::string text) {
    emit_operation(Operation::kPrintText, {make_integer(to_file), make_text(std::move(text))});
  }

  /// Evaluates `value` now, into a new temporary, which it returns.
  const Expression* save_value(Value value) {
    const Expression* const temporary = add_temporary(value.type);
    emit_assignment(temporary, value.expression);
    return temporary;
  }

  /// Returns the statements that `emit_body` emits.
  template <class Function>
  Block collect_block(const Function& emit_body) {
    Block outer = std::exchange(block_, {});
    const std::size_t outer_offset = offset;
    emit_body();
    offset = outer_offset;
    return std::exchange(block_, std::move(outer));
  }

  Program& program;
  std::size_t procedure = 0;  ///< the current one
  std::size_t offset = 0;     ///< of the current source statement

 private:
  Block block_;
};

}  // namespace pulsesim::nnl
