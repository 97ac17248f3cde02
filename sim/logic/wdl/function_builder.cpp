#include "sim/logic/wdl/function_builder.h"

#include <algorithm>

#include "sim/support/text.h"

namespace pulsesim::wdl {

FunctionBuilder::FunctionBuilder(const Syntax& source, const Declarations& file_scope,
                                 Program& target)
    : syntax(source),
      declarations(file_scope),
      program(target),
      entry_(target.code.size()),
      statement_start_(entry_) {
  open_block();
}

void FunctionBuilder::emit(Op op, const Node& location, Value operand) {
  program.code.push_back(
      {op, static_cast<std::uint32_t>(syntax.get_offset(location.token)), operand});
  max_statement_size_ = std::max(max_statement_size_, program.code.size() - statement_start_);
}

FunctionBuilder::Label FunctionBuilder::new_label() {
  labels_.push_back(0);
  return labels_.size() - 1;
}

std::optional<Symbol> FunctionBuilder::find(std::string_view name) const {
  if (const auto local = locals_.find(name); local != locals_.end()) {
    return local->second.back().symbol;
  }
  const Symbol* const symbol = declarations.find(name);
  return symbol == nullptr ? std::nullopt : std::optional(*symbol);
}

std::string FunctionBuilder::format_hint(std::string_view name) const {
  std::vector<std::string> names = {"Simulate", "Set_Cycle", "Toggle", "clkPulse",
                                    "Expect",   "Print",     "Time"};
  for (const auto& entry : locals_) {
    if (entry.first != name) names.emplace_back(entry.first);
  }
  return declarations.format_hint(name, std::move(names));
}

void FunctionBuilder::fail_unknown(const Node& name, std::string_view what) const {
  syntax.fail(name.token, "there is no " + std::string(what) + ' ' + quote_string(name.token) +
                              " here" + format_hint(name.token));
}

void FunctionBuilder::close_block() {
  for (const std::string_view name : blocks_.back()) {
    std::vector<Local>& bindings = locals_[name];
    bindings.pop_back();
    if (bindings.empty()) locals_.erase(name);
  }
  blocks_.pop_back();
}

Symbol FunctionBuilder::declare(const Node& name, Symbol::Type type) {
  std::vector<Local>& bindings = locals_[name.token];
  if (!bindings.empty() && bindings.back().block == blocks_.size()) {
    syntax.fail(name.token, quote_string(name.token) + " is declared twice");
  }
  bindings.push_back({{type, static_cast<std::uint32_t>(unread_.size())}, blocks_.size()});
  blocks_.back().push_back(name.token);
  unread_.push_back(nullptr);
  return bindings.back().symbol;
}

Symbol FunctionBuilder::declare_implicit(const Node& name) {
  const Symbol symbol{Symbol::Type::kLocal, static_cast<std::uint32_t>(unread_.size())};
  locals_[name.token].push_back({symbol, 0});
  unread_.push_back(&name);
  return symbol;
}

void FunctionBuilder::finish(std::uint32_t parameters) {
  // Such a variable is nearly always a pin that is misspelt or was not declared.
  for (const Node* const name : unread_) {
    if (name == nullptr || !declarations.can_warn()) continue;
    declarations.warn(name->token, quote_string(name->token) +
                                       " declares a variable that is never read" +
                                       format_hint(name->token));
  }
  for (std::size_t at = entry_; at < program.code.size(); ++at) {
    Instruction& instruction = program.code[at];
    const Op op = instruction.op;
    if (op == Op::kJump || op == Op::kJumpIfZero || op == Op::kJumpIfNotZero) {
      instruction.operand = labels_[instruction.operand];
      if (instruction.operand <= static_cast<Value>(at)) instruction.op = Op::kLoop;
    } else if (op == Op::kSwitch) {
      SwitchTable& table = program.tables[instruction.operand];
      table.otherwise = labels_[table.otherwise];
      for (auto& entry : table.cases) entry.second = labels_[entry.second];
    }
  }
  const auto locals = static_cast<std::uint32_t>(unread_.size());
  program.functions.push_back({static_cast<std::uint32_t>(entry_),
                               static_cast<std::uint32_t>(program.code.size() - entry_), parameters,
                               locals, static_cast<std::uint32_t>(locals + max_statement_size_)});
}

}  // namespace pulsesim::wdl
