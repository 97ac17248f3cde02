// Names: user variables, indices, stores, and network variables with their indices in their names.
#include <fmt/core.h>

#include "sim/nnl/compiler.h"
#include "sim/support/text.h"

namespace pulsesim::nnl {
namespace {

constexpr std::string_view kLayerLetters = "ijkl";

std::optional<Type> find_prefix_type(std::string_view name) {
  if (name.starts_with("int_") || name.starts_with("chr_")) return Type::kInteger;
  if (name.starts_with("var_")) return Type::kFixed;
  if (name.starts_with("flt_")) return Type::kReal;
  return std::nullopt;
}

bool is_size_name(std::string_view name) {
  return name.size() == 2 && name[0] == 'N' && kLayerLetters.contains(name[1]);
}

/// Up to two final letters from i, j, k, l and c, after a stem of one or more characters.
std::string get_index_suffix(std::string_view name) {
  std::size_t length = 0;
  while (length < 2 && length + 1 < name.size() &&
         std::string_view("ijklc").contains(name[name.size() - length - 1])) {
    ++length;
  }
  std::string indices(name.substr(name.size() - length));
  std::erase(indices, 'c');
  return indices;
}

}  // namespace

void Compiler::fail(const Node& node, std::string_view message) const {
  tree_.fail(node.token, message);
}

Compiler::Nodes Compiler::get_arguments(const Node& call, std::size_t min_count,
                                        std::size_t max_count) const {
  Nodes arguments = call.get_children();
  const std::size_t count = arguments.size();
  if (count >= min_count && count <= max_count) return arguments;
  const std::size_t bound = count < min_count ? min_count : max_count;
  const char* const relation = count < min_count ? "at least " : "at most ";
  fail(call,
       fmt::format("{} takes {}{} argument{}, got {}", call.token,
                   min_count == max_count ? "" : relation, bound, bound == 1 ? "" : "s", count));
}

std::string_view Compiler::get_name(const Node& node) const {
  if (node.kind != Kind::kName) fail(node, "expected a name");
  if (node.token.size() > kMaxNameLength) {
    fail(node, fmt::format("a name may have {} characters at most", kMaxNameLength));
  }
  return node.token;
}

std::string Compiler::decode_text(const Node& node) const {
  if (node.kind != Kind::kString) fail(node, "expected text in double quotes");
  std::string text;
  for (std::size_t index = 1; index + 1 < node.token.size(); ++index) {
    if (node.token[index] != '\\') {
      text += node.token[index];
      continue;
    }
    const std::size_t escape = std::string_view("nt\"\\").find(node.token[++index]);
    if (escape == std::string_view::npos) {
      tree_.fail(node.token.substr(index - 1), R"(expected \n, \t, \" or \\)");
    }
    text += "\n\t\"\\"[escape];
  }
  if (text.size() > kMaxTextLength) {
    fail(node, fmt::format("text may have {} bytes at most", kMaxTextLength));
  }
  return text;
}

int Compiler::get_integer_constant(const Node& node) const {
  const double value = parse_number(node.token).value_or(-1);
  if (value < 0 || value > 1e6 || value != static_cast<int>(value)) {
    fail(node, "expected a small integer constant");
  }
  return static_cast<int>(value);
}

std::pair<std::string, std::string_view> Compiler::split_name(std::string_view name) const {
  const std::size_t separator = name.find('_');
  if (separator != std::string_view::npos && networks_.contains(name.substr(0, separator))) {
    return {std::string(name.substr(0, separator)), name.substr(separator + 1)};
  }
  return {headings_[procedure].network, name};
}

Compiler::Symbol& Compiler::resolve_symbol(std::string_view name, std::string_view token) {
  const std::optional<Type> prefix_type = find_prefix_type(name);
  const bool is_global = prefix_type || is_store_name(name);
  const auto [network, member] = split_name(name);
  const std::string key = is_global ? std::string(name) : fmt::format("{}_{}", network, member);
  if (const auto found = symbols_.find(key); found != symbols_.end()) return found->second;

  Symbol symbol{.value = {}, .network = is_global ? "" : network, .first_use = token};
  const std::string indices = member.contains('_') ? "" : get_index_suffix(member);
  if (prefix_type) {
    symbol.value = {add_variable(key, *prefix_type, false), *prefix_type};
  } else if (!is_global && (indices.empty() || network.empty())) {
    tree_.fail(token, fmt::format("unknown name {}; a user variable starts with int_, var_, flt_ "
                                  "or chr_, and a network variable {}",
                                  quote_string(name),
                                  indices.empty() ? "ends with its indices, as Wij does"
                                                  : "outside its network is NETWORK_name"));
  } else if (is_size_name(member)) {
    symbol.value = {add_variable("size_" + key, Type::kInteger, false), Type::kInteger};
  } else {
    symbol.is_store = is_global;
    if (!is_global) symbol.indices = indices;
    program.arrays.push_back(key);
    symbol.value = {make_leaf(Operation::kArray, program.arrays.size() - 1), Type::kFixed};
  }
  return symbols_.emplace(key, std::move(symbol)).first->second;
}

Compiler::Symbol* Compiler::find_array(const Node& node) {
  if (node.kind != Kind::kName || find_prefix_type(node.token)) return nullptr;
  const Heading& heading = headings_[procedure];
  if (heading.result != nullptr && heading.parameter->token == node.token) return nullptr;
  const std::string_view member = split_name(node.token).second;
  if (!is_store_name(node.token) && (is_size_name(member) || get_index_suffix(member).empty())) {
    return nullptr;
  }
  return &resolve_symbol(get_name(node), node.token);
}

const Expression* Compiler::get_index_variable(char letter) {
  const Expression*& variable = index_variables_[letter];
  if (variable == nullptr) {
    variable = add_variable({letter}, Type::kInteger, kLayerLetters.contains(letter));
  }
  return variable;
}

const Expression* Compiler::make_index_limit(char letter, std::string network,
                                             std::string_view token) {
  if (!kLayerLetters.contains(letter)) {
    const Symbol& store = resolve_symbol(letter == 'm' ? "memory" : "input", token);
    return make_operation(Operation::kRowCount, {store.value.expression});
  }
  if (network.empty() && networks_.size() == 1) network = networks_.begin()->first;
  if (network.empty()) return nullptr;
  return resolve_symbol(network + "_N" + letter, token).value.expression;
}

void Compiler::emit_index_loop(const Node& node, const std::function<void()>& emit_body) {
  const auto [network, name] = split_name(node.token);
  if (name.size() != 2 || name[0] != 'E' || !is_index_name(name.substr(1))) {
    fail(node, "expected Ei, Ej, Ek, El, Em or En");
  }
  const char letter = name[1];
  const Expression* const limit = make_index_limit(letter, network, node.token);
  if (limit == nullptr) fail(node, fmt::format("name the network here, as in NETWORK_{}", name));

  // An index that has a value keeps it. A caller's loop may be counting m or n.
  const Expression* const index = get_index_variable(letter);
  const bool is_live = set_indices_.contains(letter) || !kLayerLetters.contains(letter);
  const Expression* const saved = is_live ? save_value({index}) : nullptr;
  const std::size_t set_count = set_indices_.size();
  set_indices_ += letter;
  loop_indices_ += letter;
  emit_statement({Statement::Type::kCount, index, limit, 0, collect_block(emit_body)});
  loop_indices_.pop_back();
  set_indices_.resize(set_count);
  if (is_live) emit_assignment(index, saved);
}

bool Compiler::are_indices_set(const Symbol& array) const {
  return !array.is_store && std::ranges::all_of(array.indices, [&](char letter) {
    return set_indices_.contains(letter);
  });
}

Value Compiler::compile_reference(const Node& node) {
  if (node.kind == Kind::kCall) {
    if (!is_store_name(node.token)) fail(node, "expected a variable");
    const Expression* const column = compile_as(*get_arguments(node, 1, 1)[0], Type::kInteger);
    const Expression* const store = resolve_symbol(node.token, node.token).value.expression;
    const Expression* const row = get_index_variable(get_row_letter(node.token));
    return {make_operation(Operation::kElement, {store, row, column}), Type::kFixed};
  }
  const std::string_view name = get_name(node);
  const Heading& heading = headings_[procedure];
  if (heading.result != nullptr && heading.parameter->token == name) return heading.argument;
  const auto get_index = [&](char letter) {
    if (kLayerLetters.contains(letter) && !set_indices_.contains(letter)) {
      fail(node,
           fmt::format("index {0} has no value here; use E{0}{{ }}, E{0}[ ] or {0} = ...", letter));
    }
    return get_index_variable(letter);
  };
  if (is_index_name(name)) return {get_index(name[0]), Type::kInteger};
  const Symbol& symbol = resolve_symbol(name, name);
  if (!symbol.is_array()) return symbol.value;
  if (symbol.is_store) fail(node, fmt::format("select one element, as in {}(i)", name));
  const Expression* const row =
      symbol.indices.size() == 2 ? get_index(symbol.indices.front()) : make_integer(0);
  return {make_operation(Operation::kElement,
                         {symbol.value.expression, row, get_index(symbol.indices.back())}),
          Type::kFixed};
}

void Compiler::check_assignments() const {
  if (program.raw_c_offset) return;  // raw C may assign anything
  std::vector<std::string> assigned_names;
  const std::pair<const std::string, Symbol>* first = nullptr;
  for (const auto& entry : symbols_) {
    const Symbol& symbol = entry.second;
    if (symbol.is_assigned || symbol.is_created) {
      assigned_names.push_back(entry.first);
    } else if (!symbol.first_use.empty() &&
               (first == nullptr || symbol.first_use.data() < first->second.first_use.data())) {
      first = &entry;
    }
  }
  if (first == nullptr) return;
  tree_.fail(first->second.first_use,
             fmt::format("{} is never {}{}", first->first,
                         first->second.is_store ? "created" : "given a value",
                         format_suggestion(first->first, assigned_names)));
}

}  // namespace pulsesim::nnl
