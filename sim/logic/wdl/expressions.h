// Compiles expressions.
#pragma once

#include "sim/logic/wdl/function_builder.h"

namespace pulsesim::wdl {

/// Leaves the expression's value on the stack.
void emit_value(FunctionBuilder& code, const Node& expression);

/// Leaves nothing on the stack.
void emit_effect(FunctionBuilder& code, const Node& expression);

/// Whether it names a pin or a signal parameter, or some bits of one.
bool is_signal(const FunctionBuilder& code, const Node& expression);

/// Leaves a reference to the signal on the stack. Throws InputError if it is not one.
void emit_signal(FunctionBuilder& code, const Node& expression);

/// Calls one of the file's functions or a built-in one, which a bare name can do too. Returns
/// whether that leaves a value.
bool emit_call(FunctionBuilder& code, const Node& call);

/// The name that stands before the brackets, or the bare name.
inline const Node& get_name_node(const Node& node) {
  return node.kind == Kind::kCall ? *node.first : node;
}
const Node& get_name_node(Node&&) = delete;

}  // namespace pulsesim::wdl
