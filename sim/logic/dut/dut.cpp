#include "sim/logic/dut/dut.h"

#include <verilated_syms.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <sstream>

#include "sim/logic/dut/registry.h"
#include "sim/logic/dut/verilator_context.h"
#include "sim/logic/trace/recorder.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::logic {
namespace {

Signal::Kind get_signal_kind(const VerilatedVar& variable) {
  if (variable.vldir() == VLVD_IN) return Signal::Kind::kInput;
  return variable.vldir() == VLVD_OUT ? Signal::Kind::kOutput : Signal::Kind::kInner;
}

/// Verilator lists the pins in the scope "dut.TOP", and again, with no direction, in
/// "dut.<module>". Instances are below the latter.
std::vector<Signal> collect_signals(VerilatedContext& context) {
  std::vector<Signal> pins;
  std::vector<Signal> inner;
  for (const auto& [full_name, scope] : *context.scopeNameMap()) {
    if (scope->varsp() == nullptr) continue;
    const std::string_view path = std::string_view(full_name).substr(std::strlen("dut."));
    const std::size_t dot = path.find('.');
    const std::string instances(dot == std::string_view::npos ? "" : path.substr(dot + 1));
    for (const auto& [name, variable] : *scope->varsp()) {
      if (variable.isParam() || variable.udims() > 0) continue;
      const bool is_bus = variable.dims() > 0;
      (path == "TOP" ? pins : inner)
          .push_back({instances, name, get_signal_kind(variable), is_bus ? variable.elements(0) : 1,
                      is_bus ? variable.low(0) : 0, variable.datap()});
    }
  }
  const auto is_pin = [&pins, count = pins.size()](const Signal& signal) {
    return signal.scope.empty() &&
           std::any_of(pins.begin(), pins.begin() + count,
                       [&](const Signal& pin) { return pin.name == signal.name; });
  };
  for (const Signal& signal : inner) {
    if (!is_pin(signal)) pins.push_back(signal);
  }
  return pins;
}

/// Points all inner names of one net at the same storage, which lets a trace write the net once.
void merge_aliases(std::vector<Signal>& signals, const char* aliases) {
  std::map<std::string, std::string> first_names;
  std::istringstream pairs(aliases);
  for (std::string name, first; pairs >> name >> first;) first_names[name] = first;
  std::map<std::string, void*> storage;
  for (Signal& signal : signals) {
    const std::string& net =
        first_names.emplace(signal.get_path(), signal.get_path()).first->second;
    void* const shared = storage.emplace(net, signal.data).first->second;
    if (signal.kind == Signal::Kind::kInner) signal.data = shared;
  }
}

const RegistryEntry& get_registry_entry(const std::string& name) {
  static const Registry registry = get_module_registry();
  const auto entry = registry.find(name);
  if (entry == registry.end()) {
    throw InputError("there is no part " + quote_string(name) +
                     format_suggestion(name, Dut::get_module_names()));
  }
  return entry->second;
}

std::vector<Probe> make_probes(const std::vector<Signal>& signals, const std::string& scope,
                               Probe::View port_view) {
  std::vector<Probe> probes;
  for (const Signal& signal : signals) {
    const bool is_port = signal.kind != Signal::Kind::kInner;
    // "seed" exists only for Verilator, and "unused*" only for its lint.
    if (!is_port && (signal.name == "seed" || signal.name.starts_with("unused"))) continue;
    probes.push_back({signal.scope.empty() ? scope : scope + '.' + signal.scope, signal.name,
                      signal.width, signal.lowest_bit, signal.data,
                      is_port ? port_view : Probe::View::kHidden});
  }
  return probes;
}

}  // namespace

bool Signal::get_bit(int index) const {
  return (static_cast<const std::uint8_t*>(data)[index / 8] >> index % 8 & 1) != 0;
}

void Signal::set_bit(int index, bool value) const {
  if (get_bit(index) != value) static_cast<std::uint8_t*>(data)[index / 8] ^= 1 << index % 8;
}

Dut::Dut(const std::string& name, int power_up_seed)
    : Dut(get_registry_entry(name), power_up_seed) {}

Dut::Dut(const RegistryEntry& entry, int power_up_seed)
    : context_(std::make_unique<VerilatorContext>()), module_(entry.module) {
  VerilatedContext& context = context_->get();
  context_->run_as_current([&] {
    context.randReset(2);
    context.randSeed(power_up_seed == 0 ? -1 : power_up_seed);  // to Verilator, 0 means unseeded
    model_ = entry.make(context);
    signals_ = collect_signals(context);
    merge_aliases(signals_, entry.aliases);
    for (const Signal& signal : signals_) {
      if (signal.kind == Signal::Kind::kInput) signal.set(signal.is_active_low() ? 1 : 0);
    }
    model_();
  });
  start_recorder();
}

Dut::Dut(std::string module, std::vector<Signal> signals, std::function<void()> model)
    : model_(std::move(model)), module_(std::move(module)), signals_(std::move(signals)) {
  model_();
  start_recorder();
}

Dut::~Dut() {
  recorder_ = nullptr;
  if (context_) context_->run_as_current([&] { model_ = nullptr; });
}

void Dut::start_recorder() {
  if (!Recorder::is_requested()) return;
  const Signal* const clock = find("clk_i");
  recorder_ = std::make_unique<Recorder>(get_probes(module_.substr(0, module_.find(' '))),
                                         clock != nullptr ? clock->data : nullptr);
  recorder_->sample();
}

std::vector<std::string> Dut::get_module_names() {
  std::vector<std::string> result;
  for (const auto& entry : get_module_registry()) result.push_back(entry.first);
  return result;
}

std::string Dut::get_module_of(const std::string& name) { return get_registry_entry(name).module; }

const Signal* Dut::find(std::string_view path) const {
  const std::size_t dot = path.rfind('.');
  const std::string_view scope = dot == std::string_view::npos ? "" : path.substr(0, dot);
  const std::string_view name = path.substr(dot + 1);
  for (const Signal& signal : signals_) {
    if (signal.name == name && signal.scope == scope) return &signal;
  }
  return nullptr;
}

const Signal& Dut::operator[](std::string_view path) const {
  if (const Signal* const signal = find(path)) return *signal;
  throw std::out_of_range("the DUT has no signal " + quote_string(path));
}

std::vector<Probe> Dut::get_probes(const std::string& scope) const {
  return make_probes(signals_, scope, Probe::View::kHex);
}

std::vector<Probe> Dut::get_inner_probes(const std::string& scope) const {
  return make_probes(signals_, scope, Probe::View::kHidden);
}

void Dut::eval() {
  model_();
  if (recorder_) recorder_->sample();
}

void Dut::set(std::string_view pin, std::uint64_t value) {
  (*this)[pin].set(value);
  eval();
}

void Dut::tick(std::uint64_t cycle_count) {
  const Signal& clock = (*this)["clk_i"];
  for (std::uint64_t half = 0; half < 2 * cycle_count; ++half) {
    clock.set(half % 2);
    eval();
  }
}

void Dut::reset() {
  set("rst_ni", 0);
  set("rst_ni", 1);
}

}  // namespace pulsesim::logic
