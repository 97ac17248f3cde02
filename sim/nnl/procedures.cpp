// Procedures: their headings, their calls, and the passes over a whole file.
#include <fmt/core.h>

#include "sim/nnl/compiler.h"
#include "sim/support/text.h"

namespace pulsesim::nnl {

void Compiler::declare_procedure(const Node& node) {
  const std::string_view verb = node.token;
  if ((verb == "program") != headings_.empty()) {
    fail(node, "a file has one program(name, \"text\"), which is its first procedure");
  }
  const bool takes_array = verb == "run" || verb == "train";
  if (!takes_array && verb != "program" && verb != "define" && verb != "init") {
    fail(node, "expected a heading: define, init, run or train; is there an extra end above?");
  }
  const Nodes arguments = get_arguments(node, 1, takes_array || verb == "program" ? 2 : 1);
  const Node& subject = *arguments[0];
  Heading heading{&node};
  std::string name = fmt::format("{}_{}", verb, subject.token);
  if (verb == "program") {
    program.name = get_name(subject);
  } else if (verb == "define" && subject.kind == Kind::kCall) {
    name = fmt::format("function_{}", subject.token);
    heading.parameter = get_arguments(subject, 1, 1)[0];
    const std::string_view parameter = get_name(*heading.parameter);
    if (is_index_name(parameter) || is_store_name(parameter)) {
      fail(*heading.parameter, "a parameter cannot have the name of an index or a store");
    }
    heading.argument = {add_variable("argument_" + name, Type::kFixed, false), Type::kFixed};
    heading.result = add_variable("result_" + name, Type::kFixed, false);
  } else if (get_name(subject) != "system") {
    heading.network = subject.token;
    heading.parameter = subject.next;
    if (heading.network.contains('_') || heading.network == "int" || heading.network == "var" ||
        heading.network == "flt" || heading.network == "chr") {
      fail(subject, "a network's name has no underscore, and is not int, var, flt or chr");
    }
    if (verb == "define") networks_.emplace(heading.network, headings_.size());
  } else if (subject.next != nullptr) {
    fail(*subject.next, "the system takes no array");
  }
  if (!procedure_indices_.emplace(name, headings_.size()).second) {
    fail(node, "this procedure is defined twice; is there an extra end above?");
  }
  headings_.push_back(heading);
  program.procedures.emplace_back(name);
}

void Compiler::find_representation() {
  bool is_found = false;
  for (const Node& node : tree_.nodes) {
    if (node.kind != Kind::kCall || node.token != "representation") continue;
    if (std::exchange(is_found, true)) fail(node, "a program has one representation");
    const Nodes arguments = get_arguments(node, 2, 2);
    program.representation = {get_integer_constant(*arguments[0]),
                              get_integer_constant(*arguments[1])};
    if (!program.representation.is_valid()) {
      fail(node, fmt::format("expected {}", Representation::kLimits));
    }
  }
}

void Compiler::emit_call(std::size_t index, std::string_view token) {
  headings_[procedure].calls.emplace_back(index, token);
  emit_statement({.type = Statement::Type::kCall, .index = index});
}

void Compiler::compile_procedure_call(const Node& call) {
  const std::string_view subject = get_name(*get_arguments(call, 1, 2)[0]);
  const auto found = procedure_indices_.find(fmt::format("{}_{}", call.token, subject));
  if (found == procedure_indices_.end()) {
    fail(call, fmt::format("there is no procedure {}({})", call.token, subject));
  }
  const Heading& heading = headings_[found->second];
  const std::size_t argument_count = heading.parameter != nullptr ? 2 : 1;
  const Nodes arguments = get_arguments(call, argument_count, argument_count);
  if (heading.parameter != nullptr) {
    emit_operation(Operation::kCopy, {heading.argument.expression, compile_view(*arguments[1])});
  }
  emit_call(found->second, call.token);
}

void Compiler::compile_procedure(const Node& node, std::size_t index) {
  procedure = index;
  offset = tree_.get_offset(node.first->token);
  set_indices_.clear();
  std::erase_if(index_variables_, [](const auto& entry) { return entry.first < 'm'; });
  program.procedures[index].body = collect_block([&] {
    if (index == 0) {
      const Node* const purpose = node.first->get_child(1);
      emit_print(false, program.name + (purpose != nullptr ? ": " : "\n"));
      if (purpose != nullptr) emit_print(false, decode_text(*purpose) + '\n');
    }
    emit_statements(*node.first->next);
    if (headings_[index].result != nullptr) {
      offset = tree_.get_offset(node.first->token);
      emit_operation(Operation::kFail, {make_text("the function ended without return")});
    }
  });
}

/// Returns the length of the longest chain of calls from procedure `index`, itself included.
/// `heights` caches it: 0 is unknown, and -1 marks a procedure in the present chain.
int Compiler::check_call_depth(std::size_t index, int depth, std::vector<int>& heights) const {
  if (heights[index] > 0) return heights[index];
  heights[index] = -1;
  int height = 1;
  for (const auto& [callee, token] : headings_[index].calls) {
    if (heights[callee] < 0) tree_.fail(token, "this call is recursive; is an end missing above?");
    if (depth < kMaxCallDepth) {
      height = std::max(height, 1 + check_call_depth(callee, depth + 1, heights));
    }
    if (depth >= kMaxCallDepth || height > kMaxCallDepth) {
      tree_.fail(token, fmt::format("calls are nested more than {} deep", kMaxCallDepth));
    }
  }
  return heights[index] = height;
}

void Compiler::compile_file(const CompileOptions& options) {
  const Nodes nodes = tree_.get_root().get_children();
  if (nodes.empty()) tree_.fail(program.file.get_text(), "expected program(name, \"text\")");
  for (const Node* const node : nodes) declare_procedure(*node->first);
  find_representation();
  program.representation = options.representation.value_or(program.representation);

  for (procedure = 0; procedure < headings_.size(); ++procedure) {
    Heading& heading = headings_[procedure];
    if (heading.network.empty()) continue;
    if (!networks_.contains(heading.network)) {
      fail(*heading.node->first, fmt::format("there is no define({})", heading.network));
    }
    if (heading.parameter == nullptr) continue;
    Symbol* const array = find_array(*heading.parameter);
    if (array == nullptr || array->is_store) {
      fail(*heading.parameter, "expected a network array, such as Xi");
    }
    array->is_assigned = true;
    heading.argument = {compile_view(*heading.parameter)};
  }
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    compile_procedure(*nodes[index], index);
  }

  // An array that no `create` names is created at the end of its network's `define`.
  for (const auto& [name, symbol] : symbols_) {
    if (symbol.indices.empty() || symbol.is_created) continue;
    procedure = networks_.at(symbol.network);
    offset = tree_.get_offset(symbol.first_use);
    Block creation = collect_block([&] { emit_create(symbol, symbol.first_use); });
    program.procedures[procedure].body.push_back(std::move(creation.front()));
  }
  check_assignments();
  std::vector<int> heights(headings_.size());
  for (std::size_t index = 0; index < heights.size(); ++index) check_call_depth(index, 1, heights);
}

std::size_t Program::find_line(std::size_t offset) const {
  return std::ranges::upper_bound(line_offsets, offset) - line_offsets.begin();
}

Program compile_program(const TextFile& file, const CompileOptions& options) {
  Program program{.file = file, .seed = options.seed, .line_offsets = {0}};
  for (std::size_t offset = 0; offset < file.get_text().size(); ++offset) {
    if (file.get_text()[offset] == '\n') program.line_offsets.push_back(offset + 1);
  }
  const Tree tree = parse_program(file);
  Compiler(tree, program).compile_file(options);
  return program;
}

}  // namespace pulsesim::nnl
