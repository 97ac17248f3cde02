// The compiler from a syntax tree to a Program. Its methods are defined in the file that each
// group names.
#pragma once

#include <functional>
#include <map>

#include "sim/nnl/builder.h"
#include "sim/nnl/syntax.h"

namespace pulsesim::nnl {

class Compiler : Builder {
 public:
  Compiler(const Tree& tree, Program& target) : Builder(target), tree_(tree) {}

  void compile_file(const CompileOptions& options);

 private:
  using Nodes = std::vector<const Node*>;

  /// A user variable, a network's size or array, or a store.
  struct Symbol {
    Value value;            ///< a variable, or a kArray leaf
    std::string network{};  ///< empty for a user variable or a store
    std::string indices{};  ///< a network array's index letters, without 'c'
    bool is_store = false;
    bool is_assigned = false;
    bool is_created = false;       ///< a `create` names it
    std::string_view first_use{};  ///< a token

    [[nodiscard]] bool is_array() const { return value.expression->operation == Operation::kArray; }
  };

  struct Heading {
    const Node* node;
    std::string network{};
    const Node* parameter = nullptr;
    Value argument{};  ///< a function's parameter, or the array of `run` or `train`
    const Expression* result = nullptr;
    std::vector<std::pair<std::size_t, std::string_view>> calls{};  ///< procedure and token
  };

  // procedures.cpp
  void declare_procedure(const Node& heading);
  void find_representation();
  void compile_procedure(const Node& node, std::size_t index);
  void emit_call(std::size_t index, std::string_view token);
  void compile_procedure_call(const Node& call);
  int check_call_depth(std::size_t index, int depth, std::vector<int>& heights) const;

  // symbols.cpp
  [[noreturn]] void fail(const Node& node, std::string_view message) const;
  Nodes get_arguments(const Node& call, std::size_t min_count, std::size_t max_count) const;
  std::string_view get_name(const Node& node) const;
  std::string decode_text(const Node& node) const;
  int get_integer_constant(const Node& node) const;
  /// Splits NETWORK_name. Inside a network, a plain name belongs to it.
  std::pair<std::string, std::string_view> split_name(std::string_view name) const;
  Symbol& resolve_symbol(std::string_view name, std::string_view token);
  /// Null unless `node` is the name of an array or a store.
  Symbol* find_array(const Node& node);
  const Expression* get_index_variable(char letter);
  /// The number of values of an index, or null if `network` is empty and not implied.
  const Expression* make_index_limit(char letter, std::string network, std::string_view token);
  /// Runs `emit_body` for each value of the index that a name such as Ej gives.
  void emit_index_loop(const Node& node, const std::function<void()>& emit_body);
  [[nodiscard]] bool are_indices_set(const Symbol& array) const;
  /// A variable, an index or an element.
  Value compile_reference(const Node& node);
  void check_assignments() const;

  // expressions.cpp
  Type infer_type(const Node& node);
  /// Computes `node` in `type`, which is infer_type(node) or wider.
  const Expression* compile_expression(const Node& node, Type type);
  /// Computes `node` in `type` or its own, whichever is wider, and converts it to `type`.
  const Expression* compile_as(const Node& node, Type type);
  const Expression* compile_condition(const Node& node);
  const Expression* compile_number(const Node& node, Type type);
  const Expression* make_arithmetic(std::string_view symbol, const Expression* left,
                                    const Expression* right, Type type);
  const Expression* compile_test(const Node& node);
  Value compile_function(const Node& call, Type type);
  const Expression* compile_read(const Node& node, Operation operation, bool is_integer);

  // statements.cpp
  Block compile_block(const Node& block);
  void emit_statements(const Node& block);
  void emit_trace();
  void compile_statement(const Node& node);
  void compile_assignment(const Node& node);
  void compile_index_assignment(const Node& target, const Node& value);
  Value compile_target(const Node& node);
  void compile_for(const Node& node);
  void compile_command(const Node& call);

  // commands.cpp
  /// All of an array, or a store's current row.
  const Expression* compile_view(const Node& node);
  void emit_create(const Symbol& array, std::string_view token);
  void compile_create(const Node& call);
  void compile_load(const Node& call);
  void compile_output(const Node& call);
  void compile_open(const Node& call);
  void compile_check(const Node& call);

  const Tree& tree_;
  std::map<std::string, Symbol, std::less<>> symbols_;
  std::map<std::string, std::size_t, std::less<>> procedure_indices_;  ///< by C name
  std::vector<Heading> headings_;
  std::map<std::string, std::size_t, std::less<>> networks_;  ///< each with its `define`
  std::map<char, const Expression*> index_variables_;
  std::string set_indices_;   ///< the letters that have a value at this statement
  std::string loop_indices_;  ///< those of them that an enclosing loop counts
  int trace_flags_ = 0;
};

/// Whether `name` is i, j, k, l, m or n.
inline bool is_index_name(std::string_view name) {
  return name.size() == 1 && name[0] >= 'i' && name[0] <= 'n';
}

inline bool is_store_name(std::string_view name) {
  return name == "input" || name == "output" || name == "memory";
}

/// The index that selects a store's current row.
inline char get_row_letter(std::string_view store) { return store == "memory" ? 'm' : 'n'; }

}  // namespace pulsesim::nnl
