// Compiles statements, functions and the file.
#include <map>
#include <utility>

#include "sim/logic/wdl/expressions.h"
#include "sim/support/text.h"

namespace pulsesim::wdl {
namespace {

class StatementCompiler {
 public:
  explicit StatementCompiler(FunctionBuilder& code) : code_(code) {}

  void emit_function(const Node& definition) {
    std::uint32_t parameters = 0;
    for (const Node* node = definition.first->first; node != nullptr; node = node->next) {
      code_.declare(*node, node->kind == Kind::kSignal ? Symbol::Type::kSignalParameter
                                                       : Symbol::Type::kLocal);
      ++parameters;
    }
    emit_statements(definition.get_child(1)->first);
    code_.emit(Op::kPush, definition, 0);
    code_.emit(Op::kReturn, definition);
    for (const auto& [name, target] : targets_) {
      if (!target.bound) code_.syntax.fail(name, "there is no label " + quote_string(name));
    }
    code_.finish(parameters);
  }

 private:
  using Label = FunctionBuilder::Label;

  struct Exit {
    Label label;
    bool used = false;
  };
  struct Switch {
    SwitchTable table;
    bool has_default = false;
  };
  struct Target {
    Label label;
    bool bound = false;
  };

  void emit_statements(const Node* first) {
    for (const Node* node = first; node != nullptr; node = node->next) emit_statement(*node);
  }

  void emit_statement(const Node& node) {
    code_.start_statement();
    switch (node.kind) {
      case Kind::kEmpty:
      case Kind::kPins:
        return;
      case Kind::kBlock:
        code_.open_block();
        emit_statements(node.first);
        return code_.close_block();
      case Kind::kVariables:
        return emit_variables(node);
      case Kind::kIf:
        return emit_if(node);
      case Kind::kWhile:
        return emit_loop(node, node.first, *node.get_child(1), nullptr);
      case Kind::kDo:
        return emit_loop(node, node.get_child(1), *node.first, nullptr);
      case Kind::kFor:
        code_.open_block();
        emit_statement(*node.first);
        emit_loop(node, node.get_child(1), *node.get_child(3), node.get_child(2));
        return code_.close_block();
      case Kind::kSwitch:
        return emit_switch(node);
      case Kind::kCase:
        return emit_case_label(node);
      case Kind::kLabel:
        return emit_goto_label(node);
      case Kind::kBreak:
        return emit_exit(node, break_);
      case Kind::kContinue:
        return emit_exit(node, continue_);
      case Kind::kGoto:
        ++exit_count_;
        return code_.emit(Op::kJump, node, get_target(node.first->token).label);
      case Kind::kReturn:
        ++exit_count_;
        emit_value_or_zero(node);
        return code_.emit(Op::kReturn, node);
      default:
        return emit_effect(code_, node);
    }
  }

  void emit_value_or_zero(const Node& parent) {
    if (parent.first == nullptr) return code_.emit(Op::kPush, parent, 0);
    emit_value(code_, *parent.first);
  }

  void emit_variables(const Node& node) {
    for (const Node* variable = node.first; variable != nullptr; variable = variable->next) {
      emit_value_or_zero(*variable);
      code_.emit(Op::kStoreLocal, *variable, code_.declare(*variable, Symbol::Type::kLocal).index);
    }
  }

  void emit_if(const Node& node) {
    const Label otherwise = code_.new_label();
    const Label end = code_.new_label();
    emit_value(code_, *node.first);
    code_.emit(Op::kJumpIfZero, node, otherwise);
    emit_statement(*node.get_child(1));
    if (node.get_child(2) != nullptr) code_.emit(Op::kJump, node, end);
    code_.bind(otherwise);
    emit_statements(node.get_child(2));
    code_.bind(end);
  }

  void emit_loop(const Node& node, const Node* condition, const Node& body, const Node* step) {
    Exit end{code_.new_label()};
    Exit next{code_.new_label()};
    Exit* const outer_break = std::exchange(break_, &end);
    Exit* const outer_continue = std::exchange(continue_, &next);
    const std::size_t earlier_exit_count = exit_count_;
    const auto test = [&] {
      if (condition->kind == Kind::kEmpty) return;
      if (condition->kind == Kind::kNumber && parse_number_literal(code_.syntax, *condition) != 0)
        return;
      emit_value(code_, *condition);
      code_.emit(Op::kJumpIfZero, node, end.label);
      end.used = true;
    };
    const Label top = code_.new_label();
    code_.bind(top);
    if (node.kind != Kind::kDo) test();
    emit_statement(body);
    code_.bind(next.label);
    if (step != nullptr) emit_statement(*step);
    if (node.kind == Kind::kDo) test();
    code_.emit(end.used || exit_count_ > earlier_exit_count ? Op::kJump : Op::kInfiniteLoop, node,
               top);
    code_.bind(end.label);
    break_ = outer_break;
    continue_ = outer_continue;
  }

  void emit_exit(const Node& node, Exit* exit) {
    if (exit == nullptr)
      code_.syntax.fail(node.token, quote_string(node.token) + " is not in a loop");
    exit->used = true;
    code_.emit(Op::kJump, node, exit->label);
  }

  void emit_switch(const Node& node) {
    Exit end{code_.new_label()};
    Switch cases{{{}, end.label}};
    Exit* const outer_break = std::exchange(break_, &end);
    Switch* const outer_switch = std::exchange(switch_, &cases);
    const std::size_t table = code_.program.tables.size();
    code_.program.tables.emplace_back();
    emit_value(code_, *node.first);
    code_.emit(Op::kSwitch, node, static_cast<Value>(table));
    emit_statement(*node.get_child(1));
    code_.bind(end.label);
    code_.program.tables[table] = std::move(cases.table);
    break_ = outer_break;
    switch_ = outer_switch;
  }

  void emit_case_label(const Node& node) {
    if (switch_ == nullptr) code_.syntax.fail(node.token, "this is not in a switch");
    const Label label = code_.new_label();
    code_.bind(label);
    bool is_new = false;
    if (node.first->kind == Kind::kEmpty) {
      is_new = !std::exchange(switch_->has_default, true);
      switch_->table.otherwise = label;
    } else {
      const Value value = code_.declarations.constants().value(*node.first);
      is_new = switch_->table.cases.emplace(value, label).second;
    }
    if (!is_new) code_.syntax.fail(node.token, "the switch has this case twice");
    emit_statements(node.get_child(1));
  }

  Target& get_target(std::string_view name) {
    return targets_.try_emplace(name, Target{code_.new_label()}).first->second;
  }

  void emit_goto_label(const Node& node) {
    Target& here = get_target(node.token);
    if (std::exchange(here.bound, true)) code_.syntax.fail(node.token, "this label is used twice");
    code_.bind(here.label);
    emit_statements(node.first);
  }

  FunctionBuilder& code_;
  Exit* break_ = nullptr;
  Exit* continue_ = nullptr;
  Switch* switch_ = nullptr;
  std::size_t exit_count_ = 0;  // the returns and gotos so far
  std::map<std::string_view, Target> targets_;
};

void compile_start(FunctionBuilder& code) {
  const Symbol* const main = code.declarations.find("main");
  if (main == nullptr || main->type != Symbol::Type::kFunction) {
    code.syntax.fail(code.syntax.get_root().token, "the file has no function main()");
  }
  const Node& definition = *code.declarations.functions()[main->index];
  if (definition.first->first != nullptr) {
    code.syntax.fail(definition.token, "main() takes no parameters");
  }
  for (const Node* node = code.syntax.get_root().first; node != nullptr; node = node->next) {
    if (node->kind != Kind::kVariables) continue;
    for (const Node* global = node->first; global != nullptr; global = global->next) {
      if (global->first == nullptr) continue;
      code.start_statement();
      emit_value(code, *global->first);
      code.emit(Op::kStoreGlobal, *global, code.declarations.find(global->token)->index);
    }
  }
  code.emit(Op::kCall, definition, main->index);
  code.emit(Op::kHalt, definition);
  code.finish(0);
}

}  // namespace

Program compile(const TextFile& file, const std::vector<Pin>& pins) {
  const Syntax syntax = parse(file);
  Program program;
  program.file = &file;
  const Declarations declarations(syntax, pins, program);
  for (const Node* const definition : declarations.functions()) {
    FunctionBuilder code(syntax, declarations, program);
    StatementCompiler(code).emit_function(*definition);
  }
  FunctionBuilder start(syntax, declarations, program);
  compile_start(start);
  return program;
}

}  // namespace pulsesim::wdl
