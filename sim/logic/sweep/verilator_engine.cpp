// The harness's input vector holds the input slots, the constant slots and then the resets.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "sim/logic/sweep/engine.h"
#include "sim/logic/sweep/verilator_build.h"
#include "sim/support/error.h"

namespace pulsesim::sweep {
namespace {

/// The netlist as the Verilog module `pulsesim_netlist`.
std::string format_netlist_module(const logic::Netlist& netlist) {
  std::vector<std::string> ports;
  std::string body = "wire n0 = 0, n1 = 1;\n";
  for (const auto& [name, bus] : netlist.inputs) {
    ports.push_back(fmt::format("input [{}:0] \\{} ", bus.size() - 1, name));
    for (const auto [bit, net] : std::views::enumerate(bus)) {
      body += fmt::format("wire n{} = \\{} [{}];\n", net, name, bit);
    }
  }
  for (const logic::Netlist::Flop& flop : netlist.flops) {
    body += fmt::format("reg n{} = {:d};\n", flop.q, flop.initial_value);
  }
  for (const logic::Netlist::Gate& gate : netlist.gates) {
    constexpr std::array kExpressions{
        "~n{0}",          "n{0} & n{1}",    "n{0} | n{1}",  "n{0} ^ n{1}",  "n{0} ~^ n{1}",
        "~(n{0} & n{1})", "~(n{0} | n{1})", "n{0} & ~n{1}", "n{0} | ~n{1}", "n{2} ? n{1} : n{0}"};
    body +=
        fmt::format("wire n{} = {};\n", gate.out,
                    fmt::format(fmt::runtime(kExpressions.at(std::to_underlying(gate.function))),
                                gate.in[0], gate.in[1], gate.in[2]));
  }
  for (const logic::Netlist::Flop& flop : netlist.flops) {
    body += fmt::format("always @(posedge n{}{}) n{} <= n{} ? n{} : {:d};\n",
                        netlist.inputs.at(netlist.clock).front(),
                        flop.reset_n == 1 ? "" : fmt::format(", negedge n{}", flop.reset_n), flop.q,
                        flop.reset_n, flop.d, flop.reset_value);
  }
  for (const auto& [name, bus] : netlist.outputs) {
    ports.push_back(fmt::format("output [{}:0] \\{} ", bus.size() - 1, name));
    body +=
        fmt::format("assign \\{} = {{n{}}};\n", name, fmt::join(bus | std::views::reverse, ", n"));
  }
  return fmt::format("module pulsesim_netlist ({});\n{}endmodule\n", fmt::join(ports, ", "), body);
}

class VerilatorEngine final : public Engine {
 public:
  VerilatorEngine(const Testbench& testbench, const logic::RtlLibrary& library)
      : testbench_(testbench),
        first_reset_bit_(testbench.input_slot_count + testbench.constant_slot_count),
        input_width_(std::max(kMinHarnessWidth, first_reset_bit_ + testbench.resets.size())) {
    logic::DesignSpec spec = testbench.design.spec;
    if (testbench.stimulus.flip_rate > 0) {
      spec = {.sources = {{"netlist.sv", format_netlist_module(testbench.get_netlist())}},
              .top = "pulsesim_netlist"};
    }
    library_ = build_verilated_library(spec, library, format_harness(spec));
    word_cycle_seconds = 1e-5 + 1e-7 * static_cast<double>(testbench.get_netlist().gates.size());
  }

  std::unique_ptr<Simulator> create_simulator() const override {
    return std::make_unique<VerilatorSimulator>(*this);
  }

 private:
  class VerilatorSimulator final : public Simulator {
   public:
    explicit VerilatorSimulator(const VerilatorEngine& engine)
        : engine_(engine),
          inputs_(engine.input_width_ / 32 + 1),
          outputs_(std::max(kMinHarnessWidth, engine.output_count) / 32 + 1) {}

    void initialize(std::size_t lane_count) override {
      // Verilator sees an edge of an asynchronous reset only if it is inactive at first.
      clear_inputs(false);
      for (const Testbench::Port& port : testbench_.ports) {
        for (const logic::ResetPort& reset : testbench_.design.resets) {
          if (reset.name == port.name) set_input(engine_.get_first_bit(port), !reset.active_level);
        }
      }
      models_.clear();
      while (models_.size() < lane_count) {
        models_.emplace_back(engine_.library_.create_model(inputs_.data()),
                             engine_.library_.destroy_model);
      }
    }

    void run(const EngineBuffers& buffers, std::size_t cycle_count, bool is_in_reset) override {
      const std::size_t input_count = testbench_.input_slot_count;
      std::fill_n(buffers.outputs, cycle_count * engine_.output_count, Block{});
      for (std::size_t lane = 0; lane < models_.size(); ++lane) {
        throw_if_interrupted();
        for (std::size_t cycle = 0; cycle < cycle_count; ++cycle) {
          clear_inputs(is_in_reset);
          for (std::size_t slot = 0; slot < input_count && !is_in_reset; ++slot) {
            set_input(slot, buffers.inputs[cycle * input_count + slot].get_lane(lane));
          }
          for (std::size_t slot = 0; slot < testbench_.constant_slot_count; ++slot) {
            set_input(input_count + slot, buffers.constants[slot].get_lane(lane));
          }
          engine_.library_.run_cycle(models_[lane].get(), inputs_.data(), outputs_.data());
          for (std::size_t slot = 0; slot < engine_.output_count; ++slot) {
            if ((outputs_[slot / 32] >> slot % 32 & 1) == 0) continue;
            buffers.outputs[cycle * engine_.output_count + slot].flip_lane(lane);
          }
        }
      }
    }

   private:
    void set_input(std::size_t bit, bool value) {
      inputs_[bit / 32] |= std::uint32_t{value} << bit % 32;
    }

    void clear_inputs(bool is_in_reset) {
      std::ranges::fill(inputs_, 0);
      for (const auto [index, reset] : std::views::enumerate(testbench_.resets)) {
        set_input(engine_.first_reset_bit_ + index, reset.active_level == is_in_reset);
      }
    }

    const VerilatorEngine& engine_;
    const Testbench& testbench_ = engine_.testbench_;
    std::vector<std::uint32_t> inputs_;
    std::vector<std::uint32_t> outputs_;
    std::vector<std::unique_ptr<void, void (*)(void*)>> models_;  ///< by lane
  };

  std::size_t get_first_bit(const Testbench::Port& port) const {
    return port.first_slot + (port.kind == InputKind::kValue ? testbench_.input_slot_count : 0);
  }

  /// Also sets output_count.
  std::string format_harness(const logic::DesignSpec& spec) {
    const logic::Design& design = testbench_.design;
    std::vector<std::string> connections;
    const auto connect = [&](const std::string& port, const char* vector, std::size_t first_bit,
                             std::size_t width) {
      connections.push_back(fmt::format(".\\{} ({}[{}+:{}])", port, vector, first_bit, width));
    };
    if (!design.clock.empty()) connections.push_back(fmt::format(".\\{} (clock)", design.clock));
    for (const Testbench::Port& port : testbench_.ports) {
      connect(port.name, "inputs", get_first_bit(port), port.width);
    }
    for (const auto [index, reset] : std::views::enumerate(testbench_.resets)) {
      connect(reset.name, "inputs", first_reset_bit_ + index, 1);
    }
    for (const std::string& port : design.netlist.port_order) {
      if (!design.netlist.outputs.contains(port)) continue;
      connect(port, "outputs", output_count, design.netlist.outputs.at(port).size());
      output_count += design.netlist.outputs.at(port).size();
    }
    return fmt::format(
        "module pulsesim_harness (input wire clock, input wire [{}:0] inputs,\n"
        "                         output wire [{}:0] outputs);\n"
        "  {} dut (\n    {});\nendmodule\n",
        input_width_ - 1, std::max(kMinHarnessWidth, output_count) - 1,
        logic::format_instance_type(spec), fmt::join(connections, ",\n    "));
  }

  const Testbench& testbench_;
  std::size_t first_reset_bit_;
  std::size_t input_width_;
  VerilatedLibrary library_{};
};

}  // namespace

std::unique_ptr<Engine> make_verilator_engine(const Testbench& testbench,
                                              const logic::RtlLibrary& library) {
  return std::make_unique<VerilatorEngine>(testbench, library);
}

}  // namespace pulsesim::sweep
