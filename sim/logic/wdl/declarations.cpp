#include "sim/logic/wdl/declarations.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/support/text.h"

namespace pulsesim::wdl {

Declarations::Declarations(const Syntax& syntax, const std::vector<Pin>& pins, Program& program)
    : syntax_(syntax), pins_(pins), program_(program), constants_(syntax) {
  for (const Node* node = syntax.get_root().first; node != nullptr; node = node->next) {
    if (node->kind == Kind::kFunction && node->get_child(1) != nullptr) {
      add(*node, {Symbol::Type::kFunction, static_cast<std::uint32_t>(functions_.size())});
      functions_.push_back(node);
    }
    if (node->kind != Kind::kVariables) continue;
    for (const Node* variable = node->first; variable != nullptr; variable = variable->next) {
      add_global(*variable);
    }
  }
  add_pins_below(syntax.get_root());
  warn_of_undriven_inputs();
}

const Symbol* Declarations::find(std::string_view name) const {
  const auto entry = symbols_.find(name);
  return entry == symbols_.end() ? nullptr : &entry->second;
}

void Declarations::add(const Node& name, Symbol symbol) {
  if (!symbols_.emplace(name.token, symbol).second) {
    syntax_.fail(name.token, quote_string(name.token) + " is declared twice");
  }
}

void Declarations::add_global(const Node& variable) {
  add(variable, {Symbol::Type::kGlobal, static_cast<std::uint32_t>(program_.globals++)});
  if (variable.first != nullptr) constants_.define(variable.token, *variable.first);
}

void Declarations::add_pins_below(const Node& node) {
  for (const Node* child = node.first; child != nullptr; child = child->next) {
    if (node.kind == Kind::kPins) {
      add_pin(node.token, *child);
    } else if (child->kind >= Kind::kBlock) {
      add_pins_below(*child);
    }
  }
}

const Pin* Declarations::find_pin(std::string_view name) const {
  // Verilog is case-sensitive, so two ports may differ only in letter case.
  for (const Pin& pin : pins_) {
    if (pin.direction == Direction::kInner) continue;
    if (pin.port == name && pin.names.front() == to_lower_case(name)) return &pin;
  }
  const std::string lower = to_lower_case(name);
  for (const Pin& pin : pins_) {
    if (std::ranges::find(pin.names, lower) != pin.names.end()) return &pin;
  }
  return nullptr;
}

void Declarations::add_pin(std::string_view keyword, const Node& signal) {
  const std::string name = quote_string(signal.token);
  const Pin* const pin = find_pin(signal.token);
  if (pin == nullptr) {
    std::vector<std::string> all;
    std::vector<std::string> listed;
    for (const Pin& other : pins_) {
      all.insert(all.end(), other.names.begin(), other.names.end());
      if (other.direction == Direction::kInner || other.optional) continue;
      listed.push_back(other.names.front() + format_range(other.width, other.lowest_bit));
    }
    syntax_.fail(signal.token,
                 fmt::format("the part has no pin {}, only {}{}", name, fmt::join(listed, ", "),
                             format_suggestion(signal.token, all)));
  }
  add(signal, {Symbol::Type::kPin, static_cast<std::uint32_t>(program_.pins.size())});
  for (const DeclaredPin& earlier : program_.pins) {
    if (earlier.pin.port != pin->port && !drive_same_port(earlier.pin, *pin)) continue;
    syntax_.fail(signal.token, name + " is the same pin as " + quote_string(earlier.name));
  }
  const std::string_view actual = pin->is_driven() ? "Input" : "Output";
  if (pin->direction != Direction::kInout && keyword != actual) {
    warn(signal.token, fmt::format("{} is declared {}, but it is an {} of the part", name, keyword,
                                   to_lower_case(actual)));
  }
  program_.pins.push_back({std::string(signal.token), *pin, make_slice(signal, *pin)});
}

BitSlice Declarations::make_slice(const Node& signal, const Pin& pin) const {
  if (pin.width > PinValue::kMaxBits) {
    syntax_.fail(signal.token, fmt::format("a pin can have {} bits at most", PinValue::kMaxBits));
  }
  const BitSlice whole{0, 0, static_cast<std::uint16_t>(pin.width),
                       static_cast<std::uint16_t>(pin.lowest_bit)};
  BitSlice slice = signal.first == nullptr ? whole : constants_.range(*signal.first);
  slice.pin = program_.pins.size();
  if (slice.width == whole.width) return slice;
  if (slice.lowest < whole.lowest || slice.highest() > whole.highest()) {
    syntax_.fail(
        signal.token,
        fmt::format("the part's pin is {}{}", escape_control_characters(signal.token),
                    pin.width == 1 ? ", one wire" : format_range(pin.width, pin.lowest_bit)));
  }
  slice.offset = slice.lowest - whole.lowest;
  return slice;
}

void Declarations::warn_of_undriven_inputs() const {
  std::vector<std::string> names;
  for (const Pin& pin : pins_) {
    const auto drives = [&](const DeclaredPin& declared) {
      return drive_same_port(declared.pin, pin);
    };
    if (pin.direction == Direction::kInput && !pin.optional &&
        std::ranges::none_of(program_.pins, drives)) {
      names.push_back(pin.names.front());
    }
  }
  if (names.empty()) return;
  program_.warnings.push_back(fmt::format("{}: warning: no Input is declared for {}",
                                          escape_control_characters(syntax_.file.get_name()),
                                          fmt::join(names, ", ")));
}

std::string Declarations::format_hint(std::string_view name,
                                      std::vector<std::string> other_names) const {
  const Pin* const pin = find_pin(name);
  for (const auto& entry : symbols_) other_names.emplace_back(entry.first);
  const auto equals_ignoring_case = [&](const std::string& other) {
    return to_lower_case(other) == to_lower_case(name);
  };
  if (pin != nullptr && std::ranges::none_of(other_names, equals_ignoring_case)) {
    return fmt::format("; for the pin, declare '{} {};'", pin->is_driven() ? "Input" : "Output",
                       name);
  }
  std::ranges::sort(other_names);
  return format_suggestion(name, other_names);
}

bool Declarations::can_warn() const { return program_.warnings.size() < 10; }

void Declarations::warn(std::string_view token, std::string_view message) const {
  if (!can_warn()) return;
  program_.warnings.push_back(syntax_.describe(token, fmt::format("warning: {}", message)));
}

}  // namespace pulsesim::wdl
