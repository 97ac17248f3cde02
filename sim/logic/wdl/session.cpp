#include "sim/logic/wdl/session.h"

namespace pulsesim::wdl {

Session::Session(const Program& program, logic::Dut& driven_dut, InterpreterOptions options)
    : dut(driven_dut), interpreter(program, std::move(options)) {
  for (std::size_t k = 0; k < program.pins.size(); ++k) {
    const Pin& pin = program.pins[k].pin;
    PinState& state = interpreter.pins()[k];
    if (pin.direction == Direction::kInout) {
      InoutPin& inout = inout_pins_.emplace_back(InoutPin{&state});
      inputs.push_back({&state.driven, dut[pin.driven_port()]});
      outputs.push_back({&inout.dut_value, dut[pin.port + "_o"]});
      outputs.push_back({&inout.enable, dut[pin.port + "_oe_o"]});
    } else if (pin.direction == Direction::kInput) {
      inputs.push_back({&state.driven, dut[pin.port]});
      inputs.back().sample(state.observed);
    } else {
      outputs.push_back({&state.observed, dut[pin.port]});
    }
  }
  for (const Connection& connection : inputs) connection.sample(*connection.level);
  for (const Connection& connection : outputs) connection.sample(*connection.level);
  finish_step();
}

void run_directly(Session& session) {
  while (session.interpreter.next_step()) {
    for (const Connection& connection : session.inputs) connection.drive(*connection.level);
    session.dut.eval();
    for (const Connection& connection : session.outputs) connection.sample(*connection.level);
    session.finish_step();
  }
}

}  // namespace pulsesim::wdl
