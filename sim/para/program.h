// An assembled PARA program.
//
//   const Program program = assemble_program(TextFile::read("rbf.para", kProgramLimitMib), {});
//   const RunResult result = run_program(program, *create_core(program.format), data, {});
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/para/machine.h"
#include "sim/support/syntax/syntax_tree.h"

namespace pulsesim::para {

constexpr std::size_t kProgramLimitMib = 4;

struct Variable {
  std::string name;
  std::string subscripts;                     ///< up to two letters
  std::array<std::uint32_t, 2> counts{1, 1};  ///< of each subscript
  std::vector<Word> initial_values{};         ///< the first subscript runs faster
  std::optional<int> memory{};                ///< 0 weights, 1 vectors; nothing if it is unused
  std::uint32_t base = 0;

  /// The distance between rows: a power of two, so that an index needs only a shift.
  [[nodiscard]] std::uint32_t get_row_stride() const;
  /// The address of an element of `initial_values`.
  [[nodiscard]] std::uint32_t get_address(std::size_t index) const {
    return base + index % counts[0] + index / counts[0] * get_row_stride();
  }
};

struct Program {
  syntax::Source source;
  Format format;
  std::vector<Variable> variables{};
  std::vector<Instruction> instructions{};  ///< the last is a halt
};

struct AssemblyOptions {
  Format format{};
  std::uint64_t seed = 0;                       ///< of the random initial values
  std::map<std::string, double> definitions{};  ///< replace the values that `init` gives to names
};

/// Throws InputError, with a caret, at the first error. The file must outlive the program.
[[nodiscard]] Program assemble_program(const TextFile& file, const AssemblyOptions& options);

}  // namespace pulsesim::para
