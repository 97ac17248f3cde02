// The syntax tree of a PARA program.
#pragma once

#include "sim/support/syntax/syntax_tree.h"

namespace pulsesim::para {

/// Each with its children.
enum class Kind : std::uint8_t {
  kNumber,
  kName,       // argument...
  kBinding,    // name = number or name
  kPath,       // source -> destination
  kLabel,      // the token is its name
  kStatement,  // item...; the token is the keyword
  kFile,       // label or statement...
};

using Node = syntax::Node<Kind>;
using Tree = syntax::Tree<Kind>;

/// Throws InputError at the first syntax error.
[[nodiscard]] Tree parse_program(const TextFile& file);

}  // namespace pulsesim::para
