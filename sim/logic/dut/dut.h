// Any RTL module, Verilated, with every pin and inner signal reachable by name.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/logic/trace/probe.h"

namespace pulsesim::logic {

struct RegistryEntry;
class Recorder;
class VerilatorContext;

/// A pin, net or register of a Dut, which it must not outlive.
struct Signal {
  enum class Kind { kInput, kOutput, kInner };

  std::string scope;  ///< the instances above it, such as "u_bank.u_counter"; empty at the top
  std::string name;
  Kind kind = Kind::kInner;
  int width = 1;
  int lowest_bit = 0;  ///< 2 for a bus declared [17:2]
  void* data = nullptr;

  std::string get_path() const { return scope.empty() ? name : scope + '.' + name; }
  bool is_active_low() const { return name.size() > 3 && name.substr(name.size() - 3) == "_ni"; }

  /// The lowest 64 bits. Verilator keeps a signal in the smallest integer that holds it, or in an
  /// array, lowest byte first on the processors that it supports.
  std::uint64_t get() const {
    if (width <= 8) return *static_cast<const std::uint8_t*>(data);
    if (width <= 16) return *static_cast<const std::uint16_t*>(data);
    if (width <= 32) return *static_cast<const std::uint32_t*>(data);
    std::uint64_t value = 0;
    std::memcpy(&value, data, sizeof value);
    return value;
  }

  void set(std::uint64_t value) const {
    if (width < 64) value &= (std::uint64_t{1} << width) - 1;
    if (width <= 8) {
      *static_cast<std::uint8_t*>(data) = value;
    } else if (width <= 16) {
      *static_cast<std::uint16_t*>(data) = value;
    } else if (width <= 32) {
      *static_cast<std::uint32_t*>(data) = value;
    } else {
      std::memcpy(data, &value, sizeof value);
      if (width > 64) std::memset(static_cast<char*>(data) + 8, 0, (width + 7) / 8 - 8);
    }
  }

  /// Any bit, counting from 0 whatever the bus's declared range.
  bool get_bit(int index) const;
  void set_bit(int index, bool value) const;
};

/// A design under test. It writes a trace when the environment variable PULSESIM_WAVES names a
/// file: see Recorder.
class Dut {
 public:
  /// Every register starts at a random value that depends on `power_up_seed`. Inputs start low,
  /// except the active-low ones. Throws InputError for an unknown name.
  explicit Dut(const std::string& name, int power_up_seed = 1);

  /// A model that is not in the registry, Verilated with --public-flat-rw, such as a gate netlist:
  /// Dut({make_dut_model<Vgates>, "top"}).
  explicit Dut(const RegistryEntry& entry, int power_up_seed = 1);

  /// A model that is not Verilated. `model` evaluates it, and owns the signals' storage. The inputs
  /// keep their values.
  Dut(std::string module, std::vector<Signal> signals, std::function<void()> model);
  ~Dut();
  Dut(const Dut&) = delete;
  Dut& operator=(const Dut&) = delete;

  static std::vector<std::string> get_module_names();

  /// As Verilog instantiates it, such as "pn_frame_counter #(.LENGTH(80))".
  const std::string& get_module() const { return module_; }
  static std::string get_module_of(const std::string& name);

  /// The signals as a trace shows them under `scope`, with the pins in the save file's view. Every
  /// instance has all of its ports, so that another simulator can replay it.
  std::vector<Probe> get_probes(const std::string& scope) const;

  /// The same, with nothing in view.
  std::vector<Probe> get_inner_probes(const std::string& scope) const;

  /// The pins first, then what is inside.
  const std::vector<Signal>& get_signals() const { return signals_; }

  /// A pin, or an inner signal as "u_counter.count_q". Throws std::out_of_range if there is none.
  /// Inside a module that is registered as READ_ONLY, only a PRBS's seed may be set.
  const Signal& operator[](std::string_view path) const;
  /// The same, or null.
  const Signal* find(std::string_view path) const;

  /// Evaluates the model with the current inputs.
  void eval();

  /// Sets an input and evaluates the model.
  void set(std::string_view pin, std::uint64_t value);
  std::uint64_t get(std::string_view path) const { return (*this)[path].get(); }

  /// Clock cycles on clk_i: low, then high.
  void tick(std::uint64_t cycle_count = 1);

  /// A low pulse on rst_ni, with no clock.
  void reset();

 private:
  void start_recorder();

  std::unique_ptr<VerilatorContext> context_;
  std::function<void()> model_;
  std::string module_;
  std::vector<Signal> signals_;
  std::unique_ptr<Recorder> recorder_;
};

}  // namespace pulsesim::logic
