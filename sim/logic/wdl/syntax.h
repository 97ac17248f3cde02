// A WDL file as a tree.
#pragma once

#include <cstdint>

#include "sim/support/syntax/syntax_tree.h"

namespace pulsesim::wdl {

constexpr std::size_t kMaxFileMib = 16;

/// Each with its children. A child in brackets may be absent.
enum class Kind : std::uint8_t {
  kEmpty,
  kNumber,
  kString,
  kName,
  kCall,         // name, argument...; a bit select looks the same
  kRange,        // one end, the other
  kUnary,        // operand
  kPrefixStep,   // operand
  kPostfixStep,  // operand
  kBinary,       // left, right
  kConditional,  // condition, if true, if false
  kAssignment,   // target, value
  kBlock,        // statement...
  kIf,           // condition, statement, [statement]
  kWhile,        // condition, statement
  kDo,           // statement, condition
  kFor,          // start, condition, step, statement
  kSwitch,       // value, statement
  kCase,         // [value], statement
  kBreak,
  kContinue,
  kReturn,      // [value]
  kGoto,        // name
  kLabel,       // statement
  kVariables,   // variable...
  kVariable,    // [value]
  kPins,        // signal...
  kSignal,      // [range or bit]
  kParameters,  // variable or signal...
  kFunction,    // parameters, [block]
};

using Node = syntax::Node<Kind>;
using Syntax = syntax::Tree<Kind>;  ///< the root is a block of the file's definitions
using syntax::kMaxNestingDepth;

/// Throws InputError at the first syntax error.
Syntax parse(const TextFile& file);

}  // namespace pulsesim::wdl
