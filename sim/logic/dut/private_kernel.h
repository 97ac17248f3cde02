// SystemC elaborates once for each kernel. This gives a piece of work a kernel of its own.
#pragma once

#include <systemc>

namespace pulsesim::logic {

/// While it lives, new modules and signals belong to a fresh kernel, with a time resolution of
/// 1 ns. Declare it before them. Their processes must be methods, not threads.
class PrivateKernel {
 public:
  PrivateKernel();
  ~PrivateKernel();
  PrivateKernel(const PrivateKernel&) = delete;
  PrivateKernel& operator=(const PrivateKernel&) = delete;

 private:
  sc_core::sc_simcontext* outer_;
};

}  // namespace pulsesim::logic
