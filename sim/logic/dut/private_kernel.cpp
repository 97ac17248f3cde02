#include "sim/logic/dut/private_kernel.h"

#include <cstdlib>

// Debian's SystemC library refers to sc_main even in a program that has its own main. This is not
// in pulsesim::chip, where it would hide a missing sc_main.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char* /*argv*/[]) { return 1; }

namespace pulsesim::logic {

PrivateKernel::PrivateKernel() : outer_(sc_core::sc_curr_simcontext) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 0);
  sc_core::sc_curr_simcontext = new sc_core::sc_simcontext;
  sc_core::sc_set_time_resolution(1, sc_core::SC_NS);
}

PrivateKernel::~PrivateKernel() {
  delete sc_core::sc_curr_simcontext;
  sc_core::sc_curr_simcontext = outer_;
}

}  // namespace pulsesim::logic
