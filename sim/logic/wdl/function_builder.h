// The function that is being compiled: its instructions, labels and local names.
#pragma once

#include <unordered_map>
#include <vector>

#include "sim/logic/wdl/declarations.h"

namespace pulsesim::wdl {

class FunctionBuilder {
 public:
  using Label = std::uint32_t;

  FunctionBuilder(const Syntax& source, const Declarations& file_scope, Program& target);

  const Syntax& syntax;
  const Declarations& declarations;
  Program& program;

  /// A jump's operand is a label, and so are the targets in a switch's table.
  void emit(Op op, const Node& location, Value operand = 0);

  /// Nothing is on the stack between statements, which bounds its depth.
  void start_statement() { statement_start_ = program.code.size(); }

  Label new_label();
  void bind(Label label) { labels_[label] = program.code.size(); }

  /// The innermost local of this name, else the pin, global or function, else nothing.
  std::optional<Symbol> find(std::string_view name) const;
  [[noreturn]] void fail_unknown(const Node& name, std::string_view what) const;

  void open_block() { blocks_.emplace_back(); }
  void close_block();
  Symbol declare(const Node& name, Symbol::Type type);

  /// A variable that an assignment makes. It lasts for the rest of the function.
  Symbol declare_implicit(const Node& name);
  void mark_read(Symbol local) { unread_[local.index] = nullptr; }

  /// Turns the labels into addresses, and adds the function to the program.
  void finish(std::uint32_t parameters);

 private:
  struct Local {
    Symbol symbol;
    std::size_t block;
  };

  std::string format_hint(std::string_view name) const;

  std::size_t entry_;
  std::size_t statement_start_;
  std::size_t max_statement_size_ = 0;
  std::vector<std::uint32_t> labels_;
  std::unordered_map<std::string_view, std::vector<Local>> locals_;  // the innermost is the last
  std::vector<std::vector<std::string_view>> blocks_;
  std::vector<const Node*> unread_;  // for each local: its name, while it is implied and unread
};

}  // namespace pulsesim::wdl
