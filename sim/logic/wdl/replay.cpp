#include "sim/logic/wdl/replay.h"

#include "sim/logic/wdl/syntax.h"
#include "sim/logic/wdl/testbench.h"
#include "sim/logic/wdl/trace.h"
#include "sim/support/text.h"

namespace pulsesim::wdl {

TextFile read_stimulus(const std::string& path) { return TextFile::read(path, kMaxFileMib); }

ReplayResult replay(const TextFile& stimulus, logic::Dut& dut, const std::vector<Pin>& pins,
                    const ReplayOptions& options) {
  const auto warn = options.warn ? options.warn : [](const std::string&) {};
  const Program program = compile(stimulus, pins);
  for (const std::string& warning : program.warnings) warn(warning);

  Session session(program, dut, options.interpreter);
  const Interpreter& interpreter = session.interpreter;
  std::optional<Trace> trace;
  if (!options.trace.path.empty())
    trace.emplace(options.trace, options.scope, program, session, options.clock,
                  options.trace_size_hint);
  std::optional<Testbench> testbench;
  if (!options.testbench.empty()) testbench.emplace(options.testbench, dut, options.clock);
  if (trace || testbench || options.observe) {
    session.after_step = [&] {
      if (trace) trace->sample();
      if (testbench) testbench->add_step(interpreter.period());
      if (options.observe) options.observe(interpreter.time());
    };
  }
  (options.in_systemc ? run_in_systemc : run_directly)(session);
  if (trace) trace->finish();
  if (testbench) testbench->finish();
  if (interpreter.get_step_count() == 0)
    warn(escape_control_characters(stimulus.get_name()) + ": warning: it never calls Simulate");
  return {interpreter.get_step_count(), interpreter.time(), interpreter.get_expectation_count()};
}

}  // namespace pulsesim::wdl
