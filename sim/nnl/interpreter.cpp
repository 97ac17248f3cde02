#include "sim/nnl/interpreter.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace pulsesim::nnl {
namespace {

/// The C run time that emit_c() prints, with its globals as members.
struct Runtime {
  using nnl_int = std::int64_t;
  Host* host;

  [[noreturn, gnu::cold, gnu::noinline]] static void nnl_fail(const char* message) {
    throw InputError(message);
  }
  void nnl_open(nnl_int is_output, const char* path) { host->open_file(is_output != 0, path); }
  int nnl_read_byte(nnl_int from_file) { return host->read_byte(from_file != 0); }
  void nnl_write(nnl_int to_file, const char* text) { host->write_text(to_file != 0, text); }

#include "sim/nnl/runtime/arithmetic.inc"
#include "sim/nnl/runtime/arrays.inc"
#include "sim/nnl/runtime/io.inc"
};

#define I0 get_integer(*expression.operands[0])
#define I1 get_integer(*expression.operands[1])
#define I2 get_integer(*expression.operands[2])
#define I3 get_integer(*expression.operands[3])
#define I4 get_integer(*expression.operands[4])
#define I5 get_integer(*expression.operands[5])
#define F0 evaluate_real(*expression.operands[0])
#define F1 evaluate_real(*expression.operands[1])
#define V0 evaluate_view(*expression.operands[0])
#define V1 evaluate_view(*expression.operands[1])
#define A0 (&arrays_[expression.operands[0]->integer])
#define A1 (&arrays_[expression.operands[1]->integer])
#define T0 program_.texts[expression.operands[0]->integer].c_str()
#define T1 program_.texts[expression.operands[1]->integer].c_str()
#define NNL_CASE(name, code) \
  case Operation::name:      \
    return code;

class Interpreter : Runtime {
 public:
  Interpreter(const Program& program, Host& io_host, const RunLimits& limits)
      : Runtime{},
        program_(program),
        remaining_step_count_(limits.max_step_count),
        integers_(program.variables.size()),
        reals_(program.variables.size()) {
    host = &io_host;
    nnl_free_element_count = limits.max_element_count;
    nnl_start(program.representation.width, program.representation.resolution, program.seed);
    for (const std::string& name : program.arrays) arrays_.push_back({name.c_str(), nullptr, 0, 0});
  }
  ~Interpreter() {
    for (const nnl_array& array : arrays_) std::free(array.data);
  }
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  void run() {
    try {
      execute_block(program_.procedures.front().body);
    } catch (const InputError& error) {
      throw InputError(program_.file.format_diagnostic(offset_, error.what()));
    }
  }

 private:
  enum class Exit { kEnd, kBreak, kReturn };

  /// Reads a variable or a constant without a call.
  [[gnu::always_inline]] nnl_int get_integer(const Expression& expression) {
    if (expression.operation == Operation::kIntegerVariable) return integers_[expression.integer];
    if (expression.operation == Operation::kInteger) return expression.integer;
    return evaluate_integer(expression);
  }

  nnl_int evaluate_integer(const Expression& expression) {
    switch (expression.operation) {
      NNL_INTEGER_OPERATIONS(NNL_CASE)
      default:
        std::unreachable();
    }
  }

  double evaluate_real(const Expression& expression) {
    switch (expression.operation) {
      NNL_REAL_OPERATIONS(NNL_CASE)
      NNL_CASE(kReal, expression.real)
      NNL_CASE(kRealVariable, reals_[expression.integer])
      default:
        return static_cast<double>(get_integer(expression));
    }
  }

  nnl_view evaluate_view(const Expression& expression) {
    switch (expression.operation) {
      NNL_VIEW_OPERATIONS(NNL_CASE)
      default:
        std::unreachable();
    }
  }

  [[gnu::noinline]] void evaluate_void(const Expression& expression) {
    switch (expression.operation) {
      NNL_VOID_OPERATIONS(NNL_CASE)
      default:
        std::unreachable();
    }
  }

  void assign_value(const Expression& expression, const Expression& value) {
    switch (expression.operation) {
      case Operation::kRealVariable:
        reals_[expression.integer] = evaluate_real(value);
        break;
      case Operation::kElement:
        *nnl_element(A0, I1, I2) = get_integer(value);
        break;
      case Operation::kItem:
        *nnl_item(V0, I1) = get_integer(value);
        break;
      default:
        integers_[expression.integer] = get_integer(value);
    }
  }

  Exit execute_block(const Block& block) {
    if (remaining_step_count_-- == 0) nnl_fail("the program exceeded its limit on steps");
    if (remaining_step_count_ % 4096 == 0) throw_if_interrupted();
    for (const Statement& statement : block) {
      offset_ = statement.offset;
      Exit exit = Exit::kEnd;
      switch (statement.type) {
        using enum Statement::Type;
        case kEvaluate:
          evaluate_void(*statement.value);
          break;
        case kAssign:
          assign_value(*statement.target, *statement.value);
          break;
        case kIf:
          exit = execute_block(get_integer(*statement.value) != 0 ? statement.body
                                                                  : statement.else_body);
          break;
        case kCount:
          for (nnl_int& index = integers_[statement.target->integer] = 0;
               index < get_integer(*statement.value); ++index) {
            if (execute_block(statement.body) == Exit::kReturn) return Exit::kReturn;
          }
          break;
        case kLoop:
          while (exit == Exit::kEnd) exit = execute_block(statement.body);
          if (exit == Exit::kBreak) exit = Exit::kEnd;
          break;
        case kBreakIf:
          if (get_integer(*statement.value) != 0) return Exit::kBreak;
          break;
        case kCall:
          execute_block(program_.procedures[statement.index].body);
          break;
        case kReturn:
          return Exit::kReturn;
        case kComment:
        case kInlineC:
          break;
      }
      if (exit != Exit::kEnd) return exit;
    }
    return Exit::kEnd;
  }

  const Program& program_;
  std::uint64_t remaining_step_count_;
  std::size_t offset_ = 0;  ///< of the running statement
  std::vector<nnl_int> integers_;
  std::vector<double> reals_;
  std::vector<nnl_array> arrays_;
};

}  // namespace

void run_program(const Program& program, Host& host, const RunLimits& limits) {
  if (program.raw_c_offset) {
    throw InputError(
        program.file.format_diagnostic(*program.raw_c_offset, "raw C needs a C compiler to run"));
  }
  Interpreter(program, host, limits).run();
}

}  // namespace pulsesim::nnl
