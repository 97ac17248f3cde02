// The statements of a program, its labels and its branches.
#include "sim/para/connection.h"
#include "sim/support/text.h"

namespace pulsesim::para {
namespace {

/// branch LABEL [if|unless end|train|REGISTER], without its target.
Instruction assemble_branch(const syntax::Source& source, const Node& statement) {
  Instruction instruction{.opcode = Opcode::kBranch, .token = statement.token};
  const std::vector<const Node*> words = statement.get_children();
  if (words.size() == 1) return instruction;
  instruction.inverts_condition = words[1]->token == "unless";
  if (words.size() != 3 || (words[1]->token != "if" && !instruction.inverts_condition)) {
    source.fail(words[1]->token, "expected if or unless, and then one condition");
  }
  const std::string_view condition = words[2]->token;
  if (const std::optional<int> number = find_register(condition)) {
    instruction.condition = Condition::kRegister;
    instruction.read_register = *number;
  } else if (condition == "end" || condition == "train") {
    instruction.condition = condition == "end" ? Condition::kEnd : Condition::kTrain;
  } else {
    source.fail(condition, "expected end, train or a register from R0 to R3");
  }
  return instruction;
}

}  // namespace

Program assemble_program(const TextFile& file, const AssemblyOptions& options) {
  const Tree tree = parse_program(file);
  Program program{{file}, options.format};
  std::vector<Instruction>& instructions = program.instructions;
  Declarations declarations(program, options);
  std::map<std::string_view, std::uint32_t> labels;
  std::vector<std::pair<std::size_t, std::string_view>> branch_targets;

  const Node* set = nullptr;
  for (const Node* node = tree.get_root().first; node != nullptr; node = node->next) {
    const std::string_view token = node->token;
    if (node->kind == Kind::kLabel) {
      if (!labels.emplace(token, instructions.size()).second) {
        tree.fail(token, "this label is already defined");
      }
    } else if (token == "init") {
      if (!instructions.empty() || !labels.empty()) {
        tree.fail(token, "init must come before every label and instruction");
      }
      for (const Node* const item : node->get_children()) declarations.declare_item(*item);
    } else if (token == "set") {
      set = node;
      if (!node->next || node->next->kind == Kind::kLabel || node->next->token != "connect") {
        tree.fail(token, "a connect must follow this set");
      }
    } else if (instructions.size() + 1 == kMaxInstructionCount) {
      tree.fail(token, "the program store holds 1,023 instructions and a final halt");
    } else if (token == "connect") {
      instructions.push_back(ConnectionAssembler(program, declarations).assemble(set, *node));
      set = nullptr;
    } else if (token == "branch") {
      branch_targets.emplace_back(instructions.size(), node->first->token);
      instructions.push_back(assemble_branch(tree, *node));
    } else {
      instructions.push_back({.token = token});
    }
  }
  if (instructions.empty()) tree.fail(file.get_text(), "the program has no instruction");
  instructions.push_back(
      {.token = std::string_view(file.get_text()).substr(file.get_text().size())});

  for (const auto& [index, label] : branch_targets) {
    if (!labels.contains(label)) tree.fail(label, "there is no label " + quote_string(label));
    instructions[index].target = labels.at(label);
  }
  for (const auto& [name, value] : options.definitions) {
    if (!declarations.has_constant(name)) {
      throw file.make_error("init declares no constant " + quote_string(name) + " to redefine");
    }
  }
  return program;
}

}  // namespace pulsesim::para
