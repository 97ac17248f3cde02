#include "sim/logic/wdl/pinout.h"

#include <algorithm>

#include "sim/support/text.h"

namespace pulsesim::wdl {
namespace {

Pin make_pin(const logic::Signal& signal) {
  using Kind = logic::Signal::Kind;
  const Direction direction = signal.kind == Kind::kInput    ? Direction::kInput
                              : signal.kind == Kind::kOutput ? Direction::kOutput
                                                             : Direction::kInner;
  const char* const meaning = signal.name == "clk_i"   ? "rising edge"
                              : signal.is_active_low() ? "active low"
                                                       : "";
  return {{to_lower_case(signal.get_path())},
          signal.get_path(),
          direction,
          signal.width,
          signal.lowest_bit,
          meaning};
}

Pin make_aliased_pin(const logic::Dut& dut, const PinAlias& alias) {
  const logic::Signal* const port = dut.find(alias.port);
  const bool is_inout = port == nullptr || port->kind == logic::Signal::Kind::kInner;
  Pin pin = make_pin(is_inout ? dut[alias.port + std::string("_i")] : *port);
  pin.names.insert(pin.names.begin(), alias.name);
  pin.port = alias.port;
  pin.meaning = alias.meaning;
  if (is_inout) pin.direction = Direction::kInout;
  if (is_inout) pin.names.pop_back();
  if (alias.lowest_bit >= 0) pin.lowest_bit = alias.lowest_bit;
  return pin;
}

std::string get_port_stem(const Pin& pin) {
  for (const std::string_view suffix : {"_i", "_ni", "_o", "_no"}) {
    if (pin.port.ends_with(suffix)) return to_lower_case(pin.port.substr(0, pin.port.rfind('_')));
  }
  return to_lower_case(pin.port);
}

void add_short_names(std::vector<Pin>& pins) {
  for (Pin& pin : pins) {
    const std::string stem = get_port_stem(pin);
    const auto conflicts = [&](const Pin& other) {
      return other.names.front() == stem || (&other != &pin && get_port_stem(other) == stem);
    };
    if (std::ranges::none_of(pins, conflicts)) pin.names.push_back(stem);
  }
}

}  // namespace

std::vector<Pin> list_pins(const logic::Dut& dut, std::span<const PinAlias> aliases) {
  std::vector<Pin> pins;
  for (const PinAlias& alias : aliases) pins.push_back(make_aliased_pin(dut, alias));
  for (const logic::Signal& signal : dut.get_signals()) {
    if (signal.kind == logic::Signal::Kind::kInner) continue;
    if (std::ranges::contains(pins, signal.name, &Pin::port)) continue;
    pins.push_back(make_pin(signal));
    pins.back().optional = !aliases.empty();
  }
  add_short_names(pins);
  for (const logic::Signal& signal : dut.get_signals()) {
    if (signal.kind == logic::Signal::Kind::kInner) pins.push_back(make_pin(signal));
  }
  return pins;
}

}  // namespace pulsesim::wdl
