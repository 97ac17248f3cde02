#include "sim/logic/netlist_dut/netlist_dut.h"

#include <deque>
#include <optional>
#include <utility>

#include "sim/logic/faults/fault_simulator.h"
#include "sim/support/error.h"

namespace pulsesim::logic {
namespace {

class NetlistModel {
 public:
  NetlistModel(const Design& design, const std::function<bool(std::string_view)>& includes_signal) {
    using Kind = Signal::Kind;
    Netlist netlist = design.netlist;
    for (const std::string& port : netlist.port_order) {
      const bool is_input = netlist.inputs.contains(port);
      add_signal(netlist, {"", port, is_input ? Kind::kInput : Kind::kOutput}, port,
                 (is_input ? netlist.inputs : netlist.outputs).at(port));
      if (port == design.clock) clock_ = signals.back();
      for (const ResetPort& reset : design.resets) {
        if (reset.name == port && !reset.active_level) signals.back().set(1);
      }
    }
    for (const auto& [path, bus] : netlist.wires) {
      const std::size_t dot = path.rfind('.');
      const std::string name = sanitize_trace_name(path.substr(dot + 1));
      if (netlist.inputs.contains(path) || netlist.outputs.contains(path) || bus.empty() ||
          !includes_signal(name))
        continue;
      add_signal(netlist, {dot == std::string::npos ? "" : path.substr(0, dot), name}, path, bus);
    }

    // A cycle of the simulator is one evaluation. A further input says whether the clock has risen.
    const Netlist::Net has_edge = netlist.add_net();
    netlist.inputs[" edge"] = {has_edge};
    options_.inputs.push_back(has_edge);
    for (Netlist::Flop& flop : netlist.flops) {
      flop.d = netlist.add_gate(Netlist::Function::kMux, flop.q, flop.d, has_edge);
    }
    options_.broadcast_inputs = true;
    simulator_.emplace(netlist, options_);
    inputs_.resize(options_.inputs.size());
    observed_ = lanes::Words(faults::get_lane_count(), options_.observed.size());
  }

  void evaluate() {
    std::size_t input = 0;
    for (const Signal& signal : signals) {
      if (signal.kind != Signal::Kind::kInput) continue;
      for (int bit = 0; bit < signal.width; ++bit)
        inputs_[input++] = -lanes::Limb{signal.get_bit(bit)};
    }
    const bool was_high = std::exchange(is_clock_high_, clock_ && clock_->get() != 0);
    for (int has_edge = is_clock_high_ && !was_high ? 1 : 0; has_edge >= 0; --has_edge) {
      inputs_.back() = -static_cast<lanes::Limb>(has_edge);
      simulator_->run(inputs_.data(), observed_[0], 1);
    }
    std::size_t output = 0;
    for (const Signal& signal : signals) {
      if (signal.kind == Signal::Kind::kInput) continue;
      for (int bit = 0; bit < signal.width; ++bit)
        signal.set_bit(bit, observed_.get_bit(output++, 0));
    }
  }

  std::vector<Signal> signals;

 private:
  void add_signal(const Netlist& netlist, Signal signal, const std::string& path,
                  const Netlist::Bus& bus) {
    signal.width = static_cast<int>(bus.size());
    if (const auto offset = netlist.lowest_bits.find(path); offset != netlist.lowest_bits.end()) {
      signal.lowest_bit = std::max(offset->second, 0);
    }
    signal.data = storage_.emplace_back((bus.size() + 63) / 64).data();
    (signal.kind == Signal::Kind::kInput ? options_.inputs : options_.observed).append_range(bus);
    signals.push_back(std::move(signal));
  }

  std::deque<std::vector<std::uint64_t>> storage_;
  std::optional<Signal> clock_;
  bool is_clock_high_ = false;
  faults::SimulatorOptions options_;
  std::optional<faults::FaultSimulator> simulator_;
  std::vector<lanes::Limb> inputs_;
  lanes::Words observed_{64, 0};
};

}  // namespace

std::unique_ptr<Dut> make_netlist_dut(
    const Design& design, const std::function<bool(std::string_view name)>& includes_signal) {
  if (design.netlist.has_async_load) {
    throw InputError(design.spec.top +
                     " has a register that loads a variable asynchronously, which a WDL replay "
                     "cannot simulate exactly; reset it to a constant");
  }
  const auto model = std::make_shared<NetlistModel>(design, includes_signal);
  return std::make_unique<Dut>(format_instance_type(design.spec), model->signals,
                               [model] { model->evaluate(); });
}

}  // namespace pulsesim::logic
