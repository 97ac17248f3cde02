// Partial evaluation: turns an operation list back into gates, with some inputs constant.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "sim/logic/lanes/logic_block.h"

namespace pulsesim::lanes {

/// A block with a graph of its own. All its inputs are variables.
class Logic {
 public:
  /// The variable for the word at `address`, which is added to the block on first use.
  Lit get_input(WordAddress address);

  /// Builds the gates of `program`, and returns its stores. `read` gives the value of each load.
  /// The program comes from two-input mapping, so no load follows a store to its address.
  std::vector<LogicBlock::Port> import_program(const Program& program,
                                               const std::function<Lit(WordAddress)>& read);

  Graph graph;
  LogicBlock block;

 private:
  std::map<WordAddress, Lit> variables_;
};

/// The value that a word has in all lanes, if it is known.
using KnownWords = std::function<std::optional<bool>(WordAddress)>;

[[nodiscard]] Logic specialize_program(const Program& program, const KnownWords& known = {});

}  // namespace pulsesim::lanes
