#include "sim/para/declarations.h"

#include <fmt/core.h>

#include <bit>

#include "sim/support/text.h"

namespace pulsesim::para {
namespace {

template <class Map>
std::string describe_unknown(std::string_view kind, std::string_view name, const Map& known) {
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const auto& entry : known) names.push_back(entry.first);
  return fmt::format("init declares no {} {}{}", kind, quote_string(name),
                     format_suggestion(name, names));
}

}  // namespace

std::uint32_t Variable::get_row_stride() const { return std::bit_ceil(counts[0]); }

double Declarations::get_number(const Node& node) const {
  if (node.kind == Kind::kNumber) {
    const std::optional<double> number = parse_number(node.token);
    if (!number) program_.source.fail(node.token, "expected a decimal number");
    return *number;
  }
  const auto found = constants_.find(node.token);
  if (found == constants_.end() || node.first != nullptr) {
    program_.source.fail(node.token, describe_unknown("constant", node.token, constants_));
  }
  return found->second;
}

Word Declarations::encode_number(const Node& node, double value) const {
  const Format format = program_.format;
  const std::optional<Word> word = format.encode(value);
  if (!word) {
    program_.source.fail(node.token, fmt::format("{} does not fit {} bits with {} fraction bits",
                                                 value, format.width, format.fraction));
  }
  return *word;
}

Word Declarations::get_word(const Node& node) const {
  return encode_number(node, get_number(node));
}

std::uint32_t Declarations::get_integer(const Node& node, std::uint32_t min,
                                        std::uint32_t max) const {
  const double number = get_number(node);
  if (number < min || number > max || number != std::floor(number)) {
    program_.source.fail(
        node.token, fmt::format("expected an integer from {} to {}, got {}", min, max, number));
  }
  return static_cast<std::uint32_t>(number);
}

void Declarations::declare_item(const Node& item) {
  const Node& name = item.kind == Kind::kBinding ? *item.first : item;
  if (constants_.contains(name.token) || variable_indices_.contains(name.token)) {
    program_.source.fail(name.token, "this name is already declared");
  }
  if (find_register(name.token) || name.token == "R" || name.token == "r") {
    program_.source.fail(name.token, "this name is reserved");
  }
  if (item.kind != Kind::kBinding) return declare_variable(item);
  if (name.first != nullptr) program_.source.fail(name.token, "expected a plain name before '='");
  const std::string key(name.token);
  const double value = get_number(*name.next);
  const auto definition = options_.definitions.find(key);
  constants_[key] = definition == options_.definitions.end() ? value : definition->second;
  if (is_subscript_name(key)) std::ignore = get_integer(name, 1, kMaxCount);
}

void Declarations::declare_variable(const Node& item) {
  const std::string_view name = item.token;
  std::size_t stem_length = name.size();
  while (stem_length > 1 && name.size() - stem_length < 2 &&
         is_subscript_name(name.substr(stem_length - 1, 1))) {
    --stem_length;
  }
  Variable variable{std::string(name), std::string(name.substr(stem_length))};
  for (std::size_t index = 0; index < variable.subscripts.size(); ++index) {
    const Node subscript{name.substr(stem_length + index, 1), nullptr, nullptr, Kind::kName};
    variable.counts[index] = get_integer(subscript, 1, kMaxCount);
  }
  if (variable.subscripts.size() == 2 && variable.subscripts[0] == variable.subscripts[1]) {
    program_.source.fail(name, "a variable's two subscripts must differ");
  }
  const std::size_t word_count = std::size_t{variable.counts[0]} * variable.counts[1];
  declared_word_count_ += word_count;
  if (declared_word_count_ > 2 * kMemoryWordCount) {
    program_.source.fail(name, "the variables exceed the two memories of 65,536 words");
  }

  const std::vector<const Node*> arguments = item.get_children();
  std::vector<Word>& values = variable.initial_values;
  if (!arguments.empty() && arguments[0]->token == "R") {
    if (arguments.size() != 1 && arguments.size() != 3) {
      program_.source.fail(name, "expected (R) or (R, low, high)");
    }
    const double low = arguments.size() == 3 ? get_number(*arguments[1]) : -1;
    const double high = arguments.size() == 3 ? get_number(*arguments[2]) : 1;
    while (values.size() < word_count) {
      const double share = random_.next_uniform();
      values.push_back(encode_number(item, low * (1 - share) + high * share));
    }
  } else if (arguments.size() <= 1) {
    values.assign(word_count, arguments.empty() ? 0 : get_word(*arguments[0]));
  } else if (arguments.size() == word_count) {
    for (const Node* const argument : arguments) values.push_back(get_word(*argument));
  } else {
    program_.source.fail(
        name, fmt::format("expected 1 or {} initial values, got {}", word_count, arguments.size()));
  }
  variable_indices_.emplace(name, program_.variables.size());
  program_.variables.push_back(std::move(variable));
}

std::size_t Declarations::use_variable(const Node& name, int memory) {
  const auto found = variable_indices_.find(name.token);
  if (found == variable_indices_.end()) {
    program_.source.fail(name.token, describe_unknown("variable", name.token, variable_indices_));
  }
  Variable& variable = program_.variables[found->second];
  if (!variable.memory) {
    variable.memory = memory;
    variable.base = allocated_word_counts_[memory];
    allocated_word_counts_[memory] = variable.get_address(variable.initial_values.size() - 1) + 1;
    if (allocated_word_counts_[memory] > kMemoryWordCount) {
      program_.source.fail(name.token, "this variable does not fit its memory of 65,536 words");
    }
  } else if (variable.memory != memory) {
    program_.source.fail(name.token, fmt::format("{} is in the memory of the {} gateways, which "
                                                 "used it first",
                                                 variable.name, memory == 0 ? "vc" : "wt"));
  }
  return found->second;
}

}  // namespace pulsesim::para
