// A stimulus, compiled for the pins of one DUT.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/logic/wdl/operators.h"
#include "sim/logic/wdl/pin.h"
#include "sim/support/text_file.h"

namespace pulsesim::wdl {

struct Instruction {
  Op op = Op::kHalt;
  std::uint32_t location = 0;  ///< the offset in the file at which a message points
  Value operand = 0;
};

struct Function {
  std::uint32_t entry = 0;
  std::uint32_t size = 0;  ///< instructions
  std::uint32_t parameters = 0;
  std::uint32_t locals = 0;  ///< the parameters are the first
  std::uint32_t stack = 0;   ///< an upper bound on its stack depth, locals included
};

struct SwitchTable {
  std::map<Value, std::uint32_t> cases;
  std::uint32_t otherwise = 0;

  std::uint32_t get_target(Value value) const {
    const auto entry = cases.find(value);
    return entry == cases.end() ? otherwise : entry->second;
  }
};

/// What Print writes: string literals, with nullopt for each value.
using PrintedLine = std::vector<std::optional<std::string>>;

struct DeclaredPin {
  std::string name;  ///< as the stimulus writes it
  Pin pin;
  BitSlice slice;
};

/// The file must outlive it.
struct Program {
  const TextFile* file = nullptr;
  std::vector<Instruction> code;
  std::vector<Function> functions;  ///< the last sets the globals, calls main and halts
  std::vector<SwitchTable> tables;
  std::vector<PrintedLine> lines;
  std::vector<DeclaredPin> pins;
  std::size_t globals = 0;
  std::vector<std::string> warnings;
};

/// Throws InputError, with the line and a caret, unless the file is a stimulus for these pins.
Program compile(const TextFile& file, const std::vector<Pin>& pins);

}  // namespace pulsesim::wdl
