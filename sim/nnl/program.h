// A compiled NNL program, which the interpreter runs and the C emitter prints.
//
//   const Program program = compile_program(TextFile::read("mlp.nnl", kProgramLimitMib), {});
//   run_program(program, host);  // or emit_c(program)
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "sim/nnl/operations.h"
#include "sim/support/text_file.h"

namespace pulsesim::nnl {

constexpr std::size_t kProgramLimitMib = 4;
constexpr std::size_t kMaxNameLength = 40;
constexpr std::size_t kMaxTextLength = 500;  ///< C89 guarantees string literals of 509 bytes
constexpr int kMaxCallDepth = 16;
constexpr std::int64_t kMaxElementCount = 100'000'000;  ///< in all arrays

/// A fixed-point value counts steps of 2^-resolution, and `check` holds it to `width` bits.
struct Representation {
  int width = 16;
  int resolution = 10;

  static constexpr std::string_view kLimits =
      "a width from 2 to 32 bits, and a resolution from 0 to the width less 2";
  [[nodiscard]] bool is_valid() const {
    return width >= 2 && width <= 32 && resolution >= 0 && resolution <= width - 2;
  }
};

/// An operation with a side effect is the whole expression of its statement, or is converted there,
/// so the order in which operands are evaluated does not matter.
struct Expression {
  Operation operation = Operation::kInteger;
  std::int64_t integer = 0;  ///< a constant, or an index into Program's variables, arrays or texts
  double real = 0;
  std::array<const Expression*, 6> operands{};
};

struct Statement {
  enum class Type : std::uint8_t {
    kEvaluate,  ///< value
    kAssign,    ///< target = value
    kIf,        ///< if (value) body else else_body
    kCount,     ///< for (target = 0; target < value; ++target) body
    kLoop,      ///< for (;;) body
    kBreakIf,   ///< if (value) break; directly in the body of a kLoop
    kCall,      ///< procedures[index]
    kReturn,
    kComment,  ///< texts[index]
    kInlineC,  ///< texts[index]
  };

  Type type = Type::kEvaluate;
  const Expression* target = nullptr;
  const Expression* value = nullptr;
  std::size_t index = 0;
  std::vector<Statement> body{};
  std::vector<Statement> else_body{};
  std::size_t offset = 0;  ///< of the source statement, in the file
};

using Block = std::vector<Statement>;

struct Variable {
  std::string name;  ///< in C
  bool is_real = false;
  std::optional<std::size_t> procedure{};  ///< the procedure to which it is local
};

struct Procedure {
  std::string name;  ///< in C
  Block body{};
};

struct Program {
  const TextFile& file;
  Representation representation{};
  std::uint32_t seed = 0;
  std::string name{};
  std::vector<Procedure> procedures{};  ///< the first is `program`
  std::vector<Variable> variables{};
  std::vector<std::string> arrays{};  ///< their names
  std::vector<std::string> texts{};
  std::deque<Expression> expressions{};
  std::vector<std::string> global_c{};        ///< from `cvar`
  std::optional<std::size_t> raw_c_offset{};  ///< of the first `ccode` or `cvar`
  std::vector<std::string> listing{};         ///< the source lines under trace(1)
  std::vector<std::size_t> line_offsets{};    ///< where each line of the file starts

  /// The line, counted from 1, of a file offset.
  [[nodiscard]] std::size_t find_line(std::size_t offset) const;
};

struct CompileOptions {
  std::optional<Representation> representation{};  ///< overrides the program's
  std::uint32_t seed = 0;                          ///< varies every random sequence
};

/// Throws InputError, with a caret, at the first error. The file must outlive the program.
[[nodiscard]] Program compile_program(const TextFile& file, const CompileOptions& options = {});

}  // namespace pulsesim::nnl
