// rtl/para/para_core.v, simulated one clock cycle at a time.
#pragma once

#include <memory>
#include <vector>

#include "sim/logic/trace/probe.h"
#include "sim/para/machine.h"

// clang-format off
/// The ports of up to 64 bits, apart from the clock: each name, and its width as a function of W.
#define PARA_INPUT_PORTS(X)                                                                       \
  X(rst_ni, 1) X(signals_i, 2) X(memory_data_i, 2 * W) X(rom_data_i, 2 * W) X(input_valid_i, 1)   \
  X(input_data_i, W) X(output_ready_i, 1)
#define PARA_OUTPUT_PORTS(X)                                                                      \
  X(program_address_o, 10) X(memory_write_o, 2) X(memory_address_o, 32) X(memory_data_o, 2 * W)   \
  X(rom_read_o, 1) X(rom_address_o, 13) X(input_ready_o, 1) X(output_valid_o, 1)                  \
  X(output_data_o, W) X(halted_o, 1) X(deadlock_o, 1) X(index_fault_o, 1) X(busy_o, 14)           \
  X(unfinished_o, 14) X(occupied_o, 16)
// clang-format on

namespace pulsesim::para {

struct Ports {
#define PARA_FIELD(name, width) std::uint64_t name = 0;
  PARA_INPUT_PORTS(PARA_FIELD)
  PARA_OUTPUT_PORTS(PARA_FIELD)
#undef PARA_FIELD
  InstructionWord instruction_i{};
  std::uint32_t clk_i = 0;  ///< only for traces
};

class Core {
 public:
  virtual ~Core() = default;

  /// Applies the inputs, stores the settled outputs, and ends with a rising edge.
  virtual void run_cycle(Ports& ports) = 0;

  /// The signals inside the core, as they were before the last rising edge.
  [[nodiscard]] virtual std::vector<logic::Probe> get_inner_probes() const { return {}; }
};

/// The model that Verilator built for the default Format.
[[nodiscard]] std::unique_ptr<Core> create_verilated_core();

/// The gates of any format on the lane engine. Yosys runs on the first use of each format.
[[nodiscard]] std::unique_ptr<Core> create_gate_core(Format format, bool has_inner_probes);

/// The faster of the two that can do the job.
[[nodiscard]] inline std::unique_ptr<Core> create_core(Format format,
                                                       bool has_inner_probes = false) {
  return format == Format{} && !has_inner_probes ? create_verilated_core()
                                                 : create_gate_core(format, has_inner_probes);
}

}  // namespace pulsesim::para
