// What simulates the design between the stimulus generators and the counters.
#pragma once

#include <memory>

#include "sim/logic/sweep/lane_block.h"
#include "sim/logic/sweep/testbench.h"

namespace pulsesim::sweep {

/// The buffers hold words of Engine::block_count blocks.
struct EngineBuffers {
  Block* constants = nullptr;  ///< [slot]
  Block* inputs = nullptr;     ///< [cycle][slot]
  Block* outputs = nullptr;    ///< [cycle][observed net]
};

/// The state of one word of trials. Each thread has its own.
class Simulator {
 public:
  virtual ~Simulator() = default;

  /// Puts the registers at their initial values. Only the first `lane_count` lanes matter.
  virtual void initialize(std::size_t lane_count) = 0;

  /// Each cycle applies the inputs, writes the outputs, and ends with a rising edge.
  virtual void run(const EngineBuffers& buffers, std::size_t cycle_count, bool is_in_reset) = 0;
};

class Engine {
 public:
  virtual ~Engine() = default;

  [[nodiscard]] virtual std::unique_ptr<Simulator> create_simulator() const = 0;

  std::size_t block_count = 1;    ///< in a word
  std::size_t output_count = 0;   ///< the observed nets
  double word_cycle_seconds = 0;  ///< a rough estimate, for choosing a thread count
};

/// Bit-parallel machine code. It can observe any net.
[[nodiscard]] std::unique_ptr<Engine> make_lane_engine(const Testbench& testbench,
                                                       const logic::Netlist::Bus& observed_nets);

/// The design's own sources, built with Verilator and the C++ compiler. It observes the bits of all
/// outputs, in the order of declaration. With a flip rate it builds the netlist instead.
[[nodiscard]] std::unique_ptr<Engine> make_verilator_engine(const Testbench& testbench,
                                                            const logic::RtlLibrary& library);

}  // namespace pulsesim::sweep
