// The statements that create, load, check and print values, and those that open files.
#include <fmt/core.h>

#include "sim/nnl/compiler.h"

namespace pulsesim::nnl {

const Expression* Compiler::compile_view(const Node& node) {
  const Symbol* const array = find_array(node);
  if (array == nullptr) fail(node, "expected a network array, input, output or memory");
  if (!array->is_store) return make_operation(Operation::kWholeArray, {array->value.expression});
  return make_operation(Operation::kRow,
                        {array->value.expression, get_index_variable(get_row_letter(node.token))});
}

void Compiler::emit_create(const Symbol& array, std::string_view token) {
  const auto get_size = [&](char letter) { return make_index_limit(letter, array.network, token); };
  emit_operation(Operation::kCreate,
                 {array.value.expression,
                  array.indices.size() == 2 ? get_size(array.indices.front()) : make_integer(1),
                  get_size(array.indices.back())});
}

void Compiler::compile_create(const Node& call) {
  const Node& name = *get_arguments(call, 1, 3)[0];
  Symbol* const array = find_array(name);
  if (array == nullptr) fail(name, "expected a network array, input, output or memory");
  array->is_created = true;
  const std::size_t argument_count = !array->is_store ? 1 : name.token == "output" ? 2 : 3;
  const Nodes arguments = get_arguments(call, argument_count, argument_count);
  if (!array->is_store) return emit_create(*array, name.token);
  const Expression* const width = compile_as(*arguments[1], Type::kInteger);
  const Expression* const row_count = argument_count == 3
                                          ? compile_as(*arguments[2], Type::kInteger)
                                          : make_index_limit('n', "", name.token);
  emit_operation(Operation::kCreate, {array->value.expression, row_count, width});
}

void Compiler::compile_load(const Node& call) {
  const Nodes arguments = get_arguments(call, 2, 2);
  const Node& name = *arguments[0];
  const Node& source = *arguments[1];
  const Expression* view = compile_view(name);
  Symbol& array = *find_array(name);
  if (!array.is_store) {
    array.is_assigned = true;
  } else if (!set_indices_.contains(get_row_letter(name.token))) {
    view = make_operation(Operation::kWholeArray, {array.value.expression});
  }
  const auto emit_item = [&](const Expression* index, const Node& value) {
    emit_assignment(make_operation(Operation::kItem, {view, index}),
                    compile_as(value, Type::kFixed));
  };

  if (source.kind == Kind::kCall && source.token == "binary") {
    const Nodes levels = get_arguments(source, 3, 3);
    // An empty token exempts the store from check_assignments(): it need not exist.
    const Symbol& memory = resolve_symbol("memory", {});
    emit_operation(Operation::kLoadBinary,
                   {view, memory.value.expression,
                    name.token == "input" ? get_index_variable('m') : make_integer(-1),
                    compile_as(*levels[0], Type::kFixed), compile_as(*levels[1], Type::kFixed),
                    compile_as(*levels[2], Type::kInteger)});
  } else if (source.kind == Kind::kCall && source.token == "list") {
    const Nodes values = source.get_children();
    emit_operation(Operation::kCheckCount, {view, make_integer(values.size())});
    for (std::size_t index = 0; index < values.size(); ++index) {
      emit_item(make_integer(index), *values[index]);
    }
  } else if (const Symbol* const other = find_array(source);
             other != nullptr && !are_indices_set(*other)) {
    emit_operation(Operation::kCopy, {view, compile_view(source)});
  } else {
    const Expression* const index = add_temporary();
    const Expression* const count = save_value({make_operation(Operation::kItemCount, {view})});
    emit_statement({Statement::Type::kCount, index, count, 0,
                    collect_block([&] { emit_item(index, source); })});
  }
}

void Compiler::compile_output(const Node& call) {
  const Node& device = *get_arguments(call, 1, 100)[0];
  const bool to_file = device.token == "file";
  if (!to_file && device.token != "screen") fail(device, "expected screen or file");
  for (const Node* item = device.next; item != nullptr; item = item->next) {
    if (item->kind == Kind::kString) {
      // The thesis passes text to printf, so it doubles a per cent sign.
      std::string text = decode_text(*item);
      for (std::size_t at = 0; (at = text.find("%%", at)) != std::string::npos;)
        text.erase(at++, 1);
      emit_print(to_file, text);
    } else if (const Symbol* const array = find_array(*item);
               array != nullptr && !are_indices_set(*array)) {
      emit_operation(Operation::kPrintView, {make_integer(to_file), compile_view(*item)});
    } else {
      using enum Operation;
      static constexpr Operation kPrints[] = {kPrintInteger, kPrintFixed, kPrintReal};
      const Type type = infer_type(*item);
      const bool is_character = item->kind == Kind::kCharacter || item->token.starts_with("chr_");
      const Expression* const value = compile_expression(*item, type);
      emit_operation(is_character && type == Type::kInteger ? kPrintCharacter
                                                            : kPrints[std::to_underlying(type)],
                     {make_integer(to_file), value});
    }
  }
  if (call.token == "outputl") emit_print(to_file, "\n");
}

void Compiler::compile_open(const Node& call) {
  const Nodes arguments = get_arguments(call, 2, 2);
  const Expression* const is_output = make_integer(call.token == "fileout");
  if (arguments[0]->token == "name") {
    return emit_operation(Operation::kOpen, {is_output, make_text(decode_text(*arguments[1]))});
  }
  if (arguments[0]->token != "message") fail(*arguments[0], "expected name or message");
  emit_print(false, decode_text(*arguments[1]));
  emit_operation(Operation::kOpenTyped, {is_output});
}

void Compiler::compile_check(const Node& call) {
  const Nodes arguments = get_arguments(call, 2, 2);
  const Value checked = compile_reference(*arguments[0]);
  if (checked.type != Type::kFixed) fail(*arguments[0], "expected a fixed-point variable");
  if (!get_name(*arguments[1]).starts_with("int_")) {
    fail(*arguments[1], "expected an int_ variable");
  }
  const Expression* const counter = compile_target(*arguments[1]).expression;
  const Expression* const clamped = make_operation(Operation::kClamp, {checked.expression});
  emit_statement(
      {Statement::Type::kIf, nullptr,
       make_operation(Operation::kNotEqual, {clamped, checked.expression}), 0, collect_block([&] {
         emit_assignment(checked.expression, clamped);
         emit_assignment(counter, make_operation(Operation::kAdd, {counter, make_integer(1)}));
       })});
}

}  // namespace pulsesim::nnl
