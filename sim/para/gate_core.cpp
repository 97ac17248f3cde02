// The core as gates, from the run-time front end, in one lane of the lane engine.
#include <bit>
#include <cstddef>
#include <deque>

#include "sim/logic/lanes/executable.h"
#include "sim/logic/lanes/import.h"
#include "sim/logic/lanes/logic_block.h"
#include "sim/logic/netlist/design.h"
#include "sim/para/core.h"

namespace pulsesim {

/// Defined by pulsesim_embed: the files of rtl/para.
std::map<std::string, std::string_view> get_para_rtl();

namespace para {
namespace {

class GateCore : public Core {
 public:
  GateCore(Format format, bool has_inner_probes) {
    logic::DesignSpec spec{.top = "para_core",
                           .parameters = {"WIDTH=" + std::to_string(format.width),
                                          "FRACTION=" + std::to_string(format.fraction)}};
    for (const auto& [name, text] : get_para_rtl()) {
      spec.sources.emplace_back(name + ".v", std::string(text));
    }
    const logic::Netlist netlist = logic::load_design(spec, {}, logic::Optimization::kNone).netlist;

    lanes::Graph graph;
    lanes::LogicBlock block;
    std::map<std::string, lanes::Lits> pins;
    const auto add_input_port = [&](const std::string& name, std::size_t offset) {
      for (std::size_t bit = 0; bit < netlist.inputs.at(name).size(); ++bit) {
        pins[name].push_back(block.add_input(graph, make_address(kInputs, 8 * offset + bit)));
      }
    };
#define PARA_ADD_INPUT(name, width) add_input_port(#name, offsetof(Ports, name));
    PARA_INPUT_PORTS(PARA_ADD_INPUT)
    add_input_port("instruction_i", offsetof(Ports, instruction_i));
    lanes::Lits state;
    for (std::size_t flop = 0; flop < netlist.flops.size(); ++flop) {
      state.push_back(block.add_input(graph, make_address(kState, flop)));
    }
    const lanes::ClockLogic clock = lanes::import_clock(graph, netlist, pins, state);
    for (std::size_t flop = 0; flop < state.size(); ++flop) {
      block.add_output(make_address(kState, flop), clock.next_state[flop]);
    }

    std::size_t output_count = 0;
    const auto add_output_bus = [&](const logic::Netlist::Bus& bus, std::uint64_t* value) {
      outputs_.emplace_back(value, bus.size());
      for (const logic::Netlist::Net net : bus) {
        block.add_output(make_address(kOutputs, output_count++), clock.nets[net]);
      }
    };
#define PARA_ADD_OUTPUT(name, width) add_output_bus(netlist.outputs.at(#name), &ports_.name);
    PARA_OUTPUT_PORTS(PARA_ADD_OUTPUT)
    for (const auto& [path, bus] : netlist.wires) {
      const bool is_port = netlist.inputs.contains(path) || netlist.outputs.contains(path);
      if (!has_inner_probes || is_port || bus.size() > 64 || path.ends_with("clk_i")) continue;
      const std::string full_path = "para_core." + path;
      const std::size_t dot = full_path.rfind('.');
      add_output_bus(bus, &inner_values_.emplace_back());
      probes_.push_back({full_path.substr(0, dot), full_path.substr(dot + 1),
                         static_cast<int>(bus.size()), 0, &inner_values_.back()});
    }

    const lanes::InstructionSet set = lanes::select_instruction_set();
    const std::array<lanes::BufferLayout, 1> layouts{{{.is_broadcast = true}}};
    executable_ = lanes::Executable(lanes::compile_logic(graph, block, set), set, layouts);
    limb_count_ = lanes::get_lane_count(set) / 64;
    output_words_.resize(output_count * limb_count_);
    state_words_.resize(state.size() * limb_count_);
  }

  void run_cycle(Ports& ports) override {
    // kInputs has an element for each bit of Ports. Only the bits that changed are written.
    using Limbs = std::array<std::uint64_t, sizeof(Ports) / 8>;
    const auto old_limbs = std::bit_cast<Limbs>(ports_);
    const auto new_limbs = std::bit_cast<Limbs>(ports);
    for (std::size_t limb = 0; limb < new_limbs.size(); ++limb) {
      for (std::uint64_t changed = old_limbs[limb] ^ new_limbs[limb]; changed != 0;
           changed &= changed - 1) {
        input_bits_[64 * limb + std::countr_zero(changed)] ^= 1;
      }
    }
    ports_ = ports;
    executable_.run(
        std::array<void*, 3>{input_bits_.data(), output_words_.data(), state_words_.data()});
    const std::uint64_t* word = output_words_.data();
    for (const auto& [value, width] : outputs_) {
      *value = 0;
      for (std::size_t bit = 0; bit < width; ++bit, word += limb_count_) {
        *value |= (*word & 1) << bit;
      }
    }
    ports = ports_;
  }

  [[nodiscard]] std::vector<logic::Probe> get_inner_probes() const override { return probes_; }

 private:
  enum : lanes::BufferId { kInputs, kOutputs, kState };

  static lanes::WordAddress make_address(lanes::BufferId buffer, std::size_t index) {
    return {buffer, static_cast<std::uint32_t>(index)};
  }

  Ports ports_;
  lanes::Executable executable_;
  std::size_t limb_count_ = 0;
  std::array<std::uint64_t, 8 * sizeof(Ports)> input_bits_{};
  std::vector<std::uint64_t> output_words_, state_words_;
  std::vector<std::pair<std::uint64_t*, std::size_t>> outputs_;  ///< each value and its width
  std::deque<std::uint64_t> inner_values_;
  std::vector<logic::Probe> probes_;
};

}  // namespace

std::unique_ptr<Core> create_gate_core(Format format, bool has_inner_probes) {
  return std::make_unique<GateCore>(format, has_inner_probes);
}

}  // namespace para
}  // namespace pulsesim
