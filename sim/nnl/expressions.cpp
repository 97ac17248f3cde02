// Expressions. One type serves a whole arithmetic expression: the widest of its operands and of
// the variable that it is assigned to. Sums, function calls and reads become statements before it.
#include <fmt/core.h>

#include "sim/nnl/compiler.h"
#include "sim/support/text.h"

namespace pulsesim::nnl {
namespace {

bool is_arithmetic(std::string_view symbol) {
  return symbol.size() == 1 && std::string_view("+-*/%").contains(symbol);
}

struct Builtin {
  enum class Class {
    kElementary,  ///< computed in floating point and rounded
    kSameType,    ///< the result has the type of the arguments
    kThreshold,   ///< an integer
    kOfArrays,    ///< an integer
  };
  std::string_view name;
  Class function_class;
  Operation operation;
  std::size_t argument_count = 1;
};

constexpr Builtin kBuiltins[] = {
    {"sigmoid", Builtin::Class::kElementary, Operation::kSigmoid},
    {"exp", Builtin::Class::kElementary, Operation::kExp},
    {"ln", Builtin::Class::kElementary, Operation::kLn},
    {"sqrt", Builtin::Class::kElementary, Operation::kSqrt},
    {"random", Builtin::Class::kElementary, Operation::kRandom},
    {"sqr", Builtin::Class::kSameType, Operation::kMultiply},
    {"abs", Builtin::Class::kSameType, Operation::kAbs},
    {"qlin", Builtin::Class::kSameType, Operation::kMax},
    {"min", Builtin::Class::kSameType, Operation::kMin, 2},
    {"max", Builtin::Class::kSameType, Operation::kMax, 2},
    {"unithresh", Builtin::Class::kThreshold, Operation::kUnitThreshold},
    {"bipthresh", Builtin::Class::kThreshold, Operation::kBipolarThreshold},
    {"Hamming", Builtin::Class::kOfArrays, Operation::kHamming, 2},
    {"argmax", Builtin::Class::kOfArrays, Operation::kFindExtreme},
    {"argmin", Builtin::Class::kOfArrays, Operation::kFindExtreme}};

const Builtin* find_builtin(std::string_view name) {
  const Builtin* const builtin = std::ranges::find(kBuiltins, name, &Builtin::name);
  return builtin == std::end(kBuiltins) ? nullptr : builtin;
}

}  // namespace

Type Compiler::infer_type(const Node& node) {
  Type type = Type::kInteger;
  switch (node.kind) {
    case Kind::kNumber:
      return node.token.find_first_of(".eE") == std::string_view::npos ? type : Type::kFixed;
    case Kind::kName: {
      const Heading& heading = headings_[procedure];
      if (heading.result != nullptr && heading.parameter->token == node.token) return Type::kFixed;
      if (node.token == "infile" || node.token.starts_with("flt_")) return Type::kReal;
      return node.token.starts_with("var_") || find_array(node) != nullptr ? Type::kFixed : type;
    }
    case Kind::kCall: {
      if (procedure_indices_.contains("function_" + std::string(node.token))) return Type::kFixed;
      if (node.token == "inkey") return Type::kReal;
      const Builtin* const builtin = find_builtin(node.token);
      if (builtin == nullptr) return Type::kFixed;
      if (builtin->function_class >= Builtin::Class::kThreshold) return type;
      if (builtin->function_class == Builtin::Class::kElementary) type = Type::kFixed;
      break;
    }
    case Kind::kBinary:
      if (!is_arithmetic(node.token)) return type;
      break;
    default:
      break;
  }
  for (const Node* child = node.first; child != nullptr; child = child->next) {
    type = std::max(type, infer_type(*child));
  }
  return type;
}

const Expression* Compiler::compile_as(const Node& node, Type type) {
  if (type == Type::kInteger && (node.token == "infile" || node.token == "inkey")) {
    return convert_value({compile_read(node, Operation::kReadNumber, true), Type::kReal}, type);
  }
  const Type wider_type = std::max(type, infer_type(node));
  return convert_value({compile_expression(node, wider_type), wider_type}, type);
}

const Expression* Compiler::compile_condition(const Node& node) {
  if (node.kind == Kind::kBinary && !is_arithmetic(node.token)) return compile_test(node);
  return make_operation(Operation::kNotEqual,
                        {compile_expression(node, infer_type(node)), make_integer(0)});
}

const Expression* Compiler::compile_number(const Node& node, Type type) {
  const std::optional<double> number = parse_number(node.token);
  if (!number || *number > 3.4e38) fail(node, "expected a decimal number up to 3.4e38");
  if (type == Type::kReal) return make_leaf(Operation::kReal, 0, *number);
  const int shift = type == Type::kFixed ? program.representation.resolution : 0;
  const double scaled = std::round(std::ldexp(*number, shift));
  if (scaled >= 0x1p31) {
    fail(node, fmt::format("this does not fit 32 bits with {} fraction bits", shift));
  }
  return make_integer(static_cast<std::int64_t>(scaled));
}

const Expression* Compiler::make_arithmetic(std::string_view symbol, const Expression* left,
                                            const Expression* right, Type type) {
  using enum Operation;
  static constexpr Operation kOperations[3][5] = {
      {kAdd, kSubtract, kMultiply, kDivide, kRemainder},
      {kAdd, kSubtract, kMultiplyFixed, kDivideFixed, kRemainder},
      {kAddReal, kSubtractReal, kMultiplyReal, kDivideReal}};
  if (symbol[0] == '%' && type == Type::kReal) {
    tree_.fail(symbol, "% needs integer or fixed-point operands");
  }
  const std::size_t column = std::string_view("+-*/%").find(symbol[0]);
  return make_operation(kOperations[std::to_underlying(type)][column], {left, right});
}

const Expression* Compiler::compile_test(const Node& node) {
  const Node& left_node = *node.first;
  const Node& right_node = *left_node.next;
  if (node.token == "&&" || node.token == "||") {
    const Expression* const result = save_value({compile_condition(left_node)});
    const Operation needs_right = node.token == "&&" ? Operation::kNotEqual : Operation::kEqual;
    emit_statement(
        {Statement::Type::kIf, nullptr, make_operation(needs_right, {result, make_integer(0)}), 0,
         collect_block([&] { emit_assignment(result, compile_condition(right_node)); })});
    return result;
  }
  const Type type = std::max(infer_type(left_node), infer_type(right_node));
  const Expression* left = compile_expression(left_node, type);
  const Expression* right = compile_expression(right_node, type);
  if (node.token == "==") return make_operation(Operation::kEqual, {left, right});
  if (node.token == "!=") return make_operation(Operation::kNotEqual, {left, right});
  if (node.token[0] == '>') std::swap(left, right);
  return make_operation(node.token.size() == 1 ? Operation::kLess : Operation::kLessOrEqual,
                        {left, right});
}

const Expression* Compiler::compile_read(const Node& node, Operation operation, bool is_integer) {
  const bool from_file = node.token == "infile";
  if (node.kind == Kind::kCall) {
    for (const Node* const prompt : get_arguments(node, 0, from_file ? 0 : 1)) {
      emit_print(false, decode_text(*prompt));
    }
  }
  return save_value({make_operation(operation, {make_integer(from_file), make_integer(is_integer)}),
                     operation == Operation::kReadNumber ? Type::kReal : Type::kInteger});
}

Value Compiler::compile_function(const Node& call, Type type) {
  if (const auto found = procedure_indices_.find("function_" + std::string(call.token));
      found != procedure_indices_.end()) {
    const Heading& function = headings_[found->second];
    emit_assignment(function.argument.expression,
                    compile_as(*get_arguments(call, 1, 1)[0], Type::kFixed));
    emit_call(found->second, call.token);
    return {save_value({function.result, Type::kFixed}), Type::kFixed};
  }
  if (is_store_name(call.token)) return compile_reference(call);
  if (call.token == "inkey") {
    return {compile_read(call, Operation::kReadNumber, false), Type::kReal};
  }
  const Builtin* const builtin = find_builtin(call.token);
  if (builtin == nullptr) {
    std::vector<std::string> names;
    for (const Builtin& known : kBuiltins) names.emplace_back(known.name);
    fail(call,
         "unknown function " + quote_string(call.token) + format_suggestion(call.token, names));
  }
  const Nodes arguments = get_arguments(call, builtin->argument_count, builtin->argument_count);
  const Node& first = *arguments.front();
  const Operation operation = builtin->operation;
  switch (builtin->function_class) {
    case Builtin::Class::kElementary: {
      const Expression* const result = make_operation(
          operation, {convert_value({compile_expression(first, type), type}, Type::kReal)});
      const bool has_side_effect = operation == Operation::kRandom;
      return {has_side_effect ? save_value({result, Type::kReal}) : result, Type::kReal};
    }
    case Builtin::Class::kSameType: {
      const Expression* left = compile_expression(first, type);
      if (operation == Operation::kMultiply) {
        left = save_value({left, type});
        return {make_arithmetic("*", left, left, type), type};
      }
      const Expression* const result = make_operation(
          operation, {left, first.next ? compile_expression(*first.next, type) : make_integer(0)});
      // These operations return a double, whatever the scale of their operands.
      const bool is_real = type == Type::kReal;
      return {is_real ? result : make_operation(Operation::kRealToInteger, {result}), type};
    }
    case Builtin::Class::kThreshold:
      return {make_operation(operation, {compile_expression(first, infer_type(first))})};
    case Builtin::Class::kOfArrays:
      return {make_operation(
          operation,
          {compile_view(first), first.next ? compile_view(*first.next)
                                           : make_integer(call.token == "argmax" ? 1 : -1)})};
  }
  std::unreachable();
}

const Expression* Compiler::compile_expression(const Node& node, Type type) {
  const auto make_constant = [&](int value) { return convert_value({make_integer(value)}, type); };
  switch (node.kind) {
    case Kind::kNumber:
      return compile_number(node, type);
    case Kind::kCharacter:
    case Kind::kString: {
      const std::string text =
          node.kind == Kind::kString ? decode_text(node) : std::string{node.token[1]};
      if (text.size() != 1) fail(node, "expected a value; only one character can be a number");
      return make_constant(static_cast<unsigned char>(text[0]));
    }
    case Kind::kNegation:
      return make_arithmetic("-", make_integer(0), compile_expression(*node.first, type), type);
    case Kind::kBinary: {
      if (!is_arithmetic(node.token)) return convert_value({compile_test(node)}, type);
      const Expression* const left = compile_expression(*node.first, type);
      return make_arithmetic(node.token, left, compile_expression(*node.first->next, type), type);
    }
    case Kind::kSum: {
      const Expression* const sum = save_value({make_integer(0), type});
      emit_index_loop(node, [&] {
        emit_assignment(sum,
                        make_arithmetic("+", sum, compile_expression(*node.first, type), type));
      });
      return sum;
    }
    case Kind::kCall:
      return convert_value(compile_function(node, type), type);
    default:
      break;
  }
  if (node.token == "TRUE") return make_constant(-1);
  if (node.token == "FALSE") return make_constant(0);
  if (split_name(node.token).second == "Oc") return make_constant(1);
  if (node.token == "infile") {
    return convert_value({compile_read(node, Operation::kReadNumber, false), Type::kReal}, type);
  }
  if (node.token == "extent") return convert_value({make_index_limit('n', "", node.token)}, type);
  return convert_value(compile_reference(node), type);
}

}  // namespace pulsesim::nnl
