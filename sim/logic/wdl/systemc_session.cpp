// A stimulus and its DUT as SystemC modules.
#include <exception>

#include "sim/logic/dut/private_kernel.h"
#include "sim/logic/wdl/session.h"

namespace pulsesim::wdl {

// What sc_signal asks of the type that it carries.
inline bool operator==(const PinValue& a, const PinValue& b) {
  std::uint64_t differences = 0;  // comparing the arrays would call memcmp
  for (std::size_t k = 0; k < a.words.size(); ++k) differences |= a.words[k] ^ b.words[k];
  return differences == 0;
}
inline std::ostream& operator<<(std::ostream& out, const PinValue& level) {
  return out << level.words[0];
}

namespace {

/// A signal for each connection.
class SignalGroup {
 public:
  explicit SignalGroup(const std::vector<Connection>& connections) {
    for (const Connection& connection : connections) {
      signals_.push_back(std::make_unique<sc_core::sc_signal<PinValue>>(
          sc_core::sc_gen_unique_name(connection.signal.name.c_str()), *connection.level));
    }
  }

  std::size_t size() const { return signals_.size(); }
  sc_core::sc_signal<PinValue>& operator[](std::size_t k) { return *signals_[k]; }

 private:
  std::vector<std::unique_ptr<sc_core::sc_signal<PinValue>>> signals_;
};

class DutModule : public sc_core::sc_module {
 public:
  DutModule(const sc_core::sc_module_name& name, Session& session, SignalGroup& in,
            SignalGroup& out)
      : sc_module(name), session_(session), in_(in), out_(out) {
    SC_METHOD(react);
    for (std::size_t k = 0; k < in.size(); ++k) sensitive << in[k];
  }

  std::exception_ptr error;

 private:
  SC_HAS_PROCESS(DutModule);

  void react() try {
    for (std::size_t k = 0; k < in_.size(); ++k) session_.inputs[k].drive(in_[k].read());
    session_.dut.eval();
    for (std::size_t k = 0; k < out_.size(); ++k) {
      PinValue level;
      session_.outputs[k].sample(level);
      out_[k].write(level);
    }
  } catch (...) {
    error = std::current_exception();
    sc_core::sc_pause();
  }

  Session& session_;
  SignalGroup& in_;
  SignalGroup& out_;
};

class StimulusModule : public sc_core::sc_module {
 public:
  StimulusModule(const sc_core::sc_module_name& name, Session& session, SignalGroup& dut_inputs,
                 SignalGroup& dut_outputs)
      : sc_module(name), session_(session), dut_inputs_(dut_inputs), dut_outputs_(dut_outputs) {
    SC_METHOD(step);
  }

  std::exception_ptr error;

 private:
  SC_HAS_PROCESS(StimulusModule);

  /// Wakes at the end of each step. The kernel would turn an exception into one of its reports.
  void step() try {
    Interpreter& interpreter = session_.interpreter;
    if (interpreter.get_step_count() > 0) {
      for (std::size_t k = 0; k < dut_outputs_.size(); ++k) {
        *session_.outputs[k].level = dut_outputs_[k].read();
      }
      session_.finish_step();
    }
    if (!interpreter.next_step()) return;
    for (std::size_t k = 0; k < dut_inputs_.size(); ++k)
      dut_inputs_[k].write(*session_.inputs[k].level);
    next_trigger(sc_core::sc_time::from_value(interpreter.period()));
  } catch (...) {
    error = std::current_exception();
  }

  Session& session_;
  SignalGroup& dut_inputs_;
  SignalGroup& dut_outputs_;
};

}  // namespace

void run_in_systemc(Session& session) {
  const logic::PrivateKernel kernel;
  SignalGroup inputs(session.inputs);
  SignalGroup outputs(session.outputs);
  StimulusModule stimulus("stimulus", session, inputs, outputs);
  DutModule dut("part", session, inputs, outputs);
  sc_core::sc_start();
  if (stimulus.error) std::rethrow_exception(stimulus.error);
  if (dut.error) std::rethrow_exception(dut.error);
}

}  // namespace pulsesim::wdl
