// One replay: the interpreter, the DUT and the connections between them.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "sim/logic/dut/dut.h"
#include "sim/logic/wdl/interpreter.h"

namespace pulsesim::wdl {

struct Connection {
  PinValue* level;
  logic::Signal signal;

  void drive(const PinValue& from) const {
    if (signal.width <= 64) return signal.set(from.words[0]);
    std::memcpy(signal.data, from.words.data(), (signal.width + 7) / 8);
  }

  void sample(PinValue& to) const {
    if (signal.width > 64) std::memcpy(to.words.data(), signal.data, (signal.width + 7) / 8);
    to.words[0] = signal.get();
  }
};

struct Session {
  /// Pins that the stimulus has not yet set keep the DUT's levels.
  Session(const Program& program, logic::Dut& driven_dut, InterpreterOptions options);

  /// Call it after each step, once the outputs have been sampled.
  void finish_step() {
    for (const InoutPin& pin : inout_pins_) {
      pin.state->observed = pin.enable.words[0] != 0 ? pin.dut_value : pin.state->driven;
    }
    if (after_step) after_step();
  }

  logic::Dut& dut;
  Interpreter interpreter;
  std::vector<Connection> inputs;
  std::vector<Connection> outputs;
  std::function<void()> after_step;

 private:
  struct InoutPin {
    PinState* state;
    PinValue dut_value{};
    PinValue enable{};
  };

  std::deque<InoutPin> inout_pins_;
};

/// Runs it to the end in a plain loop.
void run_directly(Session& session);

/// The same, with the stimulus and the DUT as two SystemC modules, joined by signals.
void run_in_systemc(Session& session);

}  // namespace pulsesim::wdl
