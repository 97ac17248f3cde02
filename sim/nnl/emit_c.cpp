#include "sim/nnl/emit_c.h"

#include <fmt/core.h>

#include <algorithm>

namespace pulsesim::nnl {
namespace {

// clang-format off
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wc++26-extensions"
#pragma GCC diagnostic ignored "-Wc23-extensions"
constexpr char kRuntimeSource[] = {
#embed "runtime/prologue.inc" suffix(, '\n',)
#embed "runtime/arithmetic.inc" suffix(, '\n',)
#embed "runtime/arrays.inc" suffix(, '\n',)
#embed "runtime/io.inc" suffix(, '\n', 0)
};
#pragma GCC diagnostic pop

#define NNL_CODE(name, code) #code,
constexpr std::string_view kOperationCodes[] = {NNL_OPERATIONS(NNL_CODE)};
#undef NNL_CODE
// clang-format on

/// Text as the inside of a C string literal. It has no trigraph, and can neither start nor end a
/// comment, so it is safe inside one too.
std::string escape_c_text(std::string_view text) {
  std::string escaped;
  char previous = 0;
  for (const char byte : text) {
    const bool completes_pair = (previous == '?' && byte == '?') ||
                                (previous == '/' && byte == '*') ||
                                (previous == '*' && byte == '/');
    if (byte == '\n') {
      escaped += "\\n";
    } else if (byte == '"' || byte == '\\') {
      escaped += {'\\', byte};
    } else if (byte < ' ' || byte > '~' || completes_pair) {
      escaped += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    } else {
      escaped += byte;
    }
    previous = byte;
  }
  return escaped;
}

class CEmitter {
 public:
  explicit CEmitter(const Program& program) : program_(program) {}

  std::string emit_file() {
    code_ = fmt::format("/* The NNL program {}, translated by pulsesim. */\n\n{}", program_.name,
                        kRuntimeSource);
    code_ += "/* The program. */\n\n";
    std::vector<std::string> locals(program_.procedures.size());
    for (const Variable& variable : program_.variables) {
      const char* const type = variable.is_real ? "double" : "nnl_int";
      (variable.procedure ? locals[*variable.procedure] : code_) +=
          fmt::format("{}{} {};\n", variable.procedure ? "  static " : "", type, variable.name);
    }
    for (const std::string& name : program_.arrays) {
      code_ += fmt::format("struct nnl_array array_{0} = {{\"{0}\", 0, 0, 0}};\n", name);
    }
    for (const Procedure& procedure : program_.procedures) {
      code_ += fmt::format("void {}(void);\n", procedure.name);
    }
    for (const std::string& text : program_.global_c) code_ += text + '\n';
    for (std::size_t index = 0; index < locals.size(); ++index) {
      const Procedure& procedure = program_.procedures[index];
      code_ += fmt::format("\nvoid {}(void) {{\n{}", procedure.name, locals[index]);
      emit_block(procedure.body, 1);
      code_ += "}\n";
    }
    code_ += fmt::format(R"(
int main(void) {{
  nnl_free_element_count = {}L;
  nnl_start({}, {}, {}UL);
  {}();
  nnl_close_output();
  if (fflush(stdout) || ferror(stdout)) nnl_fail("cannot write to standard output");
  return 0;
}}
)",
                         kMaxElementCount, program_.representation.width,
                         program_.representation.resolution, program_.seed,
                         program_.procedures.front().name);
    return std::move(code_);
  }

 private:
  void emit_expression(const Expression& expression) {
    switch (expression.operation) {
      case Operation::kInteger:
        code_ += std::to_string(expression.integer);
        return;
      case Operation::kReal:
        code_ += fmt::format("{:#}", expression.real);
        return;
      case Operation::kIntegerVariable:
      case Operation::kRealVariable:
        code_ += program_.variables[expression.integer].name;
        return;
      case Operation::kArray:
        code_ += "&array_" + program_.arrays[expression.integer];
        return;
      case Operation::kText:
        code_ += '"' + escape_c_text(program_.texts[expression.integer]) + '"';
        return;
      default:
        break;
    }
    const std::string_view code = kOperationCodes[static_cast<int>(expression.operation)];
    for (std::size_t index = 0; index < code.size(); ++index) {
      const bool is_placeholder = code[index] >= 'A' && code[index] <= 'Z';
      if (is_placeholder) {
        emit_expression(*expression.operands[code[++index] - '0']);
      } else {
        code_ += code[index];
      }
    }
  }

  /// In `pattern`, '@' stands for the statement's target and '$' for its value.
  void emit_line(int depth, std::string_view pattern, const Statement& statement = {}) {
    code_.append(2 * std::min(depth, 30), ' ');
    for (const char byte : pattern) {
      if (byte == '@' && statement.target != nullptr) {
        emit_expression(*statement.target);
      } else if (byte == '$' && statement.value != nullptr) {
        emit_expression(*statement.value);
      } else {
        code_ += byte;
      }
    }
    code_ += '\n';
  }

  void emit_block(const Block& block, int depth) {
    std::size_t current_line = 0;  // nnl_line's value, where it is known
    for (const Statement& statement : block) {
      const std::size_t line = program_.find_line(statement.offset);
      if (statement.value != nullptr && line != current_line) {
        emit_line(depth, fmt::format("nnl_line = {};", line));
        current_line = line;
      }
      if (!statement.body.empty() || statement.value == nullptr) current_line = 0;
      emit_statement(statement, depth);
    }
  }

  void emit_statement(const Statement& statement, int depth) {
    switch (statement.type) {
      using enum Statement::Type;
      case kEvaluate:
        return emit_line(depth, "$;", statement);
      case kAssign:
        return emit_line(depth, "@ = $;", statement);
      case kBreakIf:
        return emit_line(depth, "if ($) break;", statement);
      case kCall:
        return emit_line(depth, program_.procedures[statement.index].name + "();");
      case kReturn:
        return emit_line(depth, "return;");
      case kComment:
        return emit_line(depth, "/* " + escape_c_text(program_.texts[statement.index]) + " */");
      case kInlineC:
        return emit_line(depth, program_.texts[statement.index]);
      case kIf:
        emit_line(depth, "if ($) {", statement);
        break;
      case kCount:
        emit_line(depth, "for (@ = 0; @ < $; ++@) {", statement);
        break;
      case kLoop:
        emit_line(depth, "for (;;) {");
        break;
    }
    emit_block(statement.body, depth + 1);
    if (!statement.else_body.empty()) {
      emit_line(depth, "} else {");
      emit_block(statement.else_body, depth + 1);
    }
    emit_line(depth, "}");
  }

  const Program& program_;
  std::string code_;
};

}  // namespace

std::string emit_c(const Program& program) { return CEmitter(program).emit_file(); }

}  // namespace pulsesim::nnl
