// The syntax tree of an NNL program.
#pragma once

#include "sim/support/syntax/syntax_tree.h"

namespace pulsesim::nnl {

/// Each with its children. A child in brackets may be absent.
enum class Kind : std::uint8_t {
  kNumber,
  kString,
  kCharacter,
  kName,
  kCall,        // argument...; the token is the name
  kSum,         // expression; the token is such as Ej
  kNegation,    // operand
  kBinary,      // left, right
  kAssignment,  // target, value
  kIndexLoop,   // block; the token is such as Ej
  kIf,          // condition, block, [block]
  kWhile,       // condition, block
  kRepeat,      // block, condition
  kFor,         // call, block
  kInlineC,     // string
  kGlobalC,     // the token is the C text
  kBlock,       // statement... or, at the root, procedure...
  kProcedure,   // heading (a call), block
};

using Node = syntax::Node<Kind>;
using Tree = syntax::Tree<Kind>;

/// Throws InputError at the first syntax error.
[[nodiscard]] Tree parse_program(const TextFile& file);

}  // namespace pulsesim::nnl
