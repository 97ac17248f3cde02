// Replays a stimulus given as a string.
#pragma once

#include <string>

#include "sim/logic/wdl/replay.h"
#include "sim/neuron/parts/parts.h"

namespace pulsesim::test {

/// Returns the printed lines and warnings, then the exit status and message of any error.
inline std::string replay_text(const std::string& text,
                               const std::string& part_name = "ud12bitst") {
  std::string output;
  wdl::ReplayOptions options;
  options.interpreter.max_steps = 100'000;
  options.interpreter.print = [&](const std::string& line) { output += line + '\n'; };
  options.warn = [&](const std::string& line) {
    if (!line.starts_with("t.wdl: ")) output += line + '\n';  // not about the file as a whole
  };
  logic::Dut part(neuron::resolve_part_name(part_name));
  try {
    wdl::replay(TextFile("t.wdl", text), part, neuron::list_part_pins(part), options);
  } catch (const CheckFailure& failure) {
    output += std::string("1 ") + failure.what();
  } catch (const InputError& error) {
    output += std::string("2 ") + error.what();
  }
  return output;
}

/// The statements, on line 2, as the main function of a file that has the weight counter's pins.
inline std::string wrap_in_main(const std::string& statements, const std::string& functions = "") {
  return "Input clk, ld, ud, in(11:0); Output cntout(11:0); main() {\n" + statements + "\n}\n" +
         functions;
}

}  // namespace pulsesim::test
