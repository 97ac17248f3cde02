// A Verilated model that, in a coverage build, saves its counts when it is destroyed.
#pragma once

#ifdef PULSESIM_COVERAGE

#include <unistd.h>
#include <verilated_cov.h>

#include <string>

namespace pulsesim::logic {

/// A new file in the directory that PULSESIM_COVERAGE names.
inline std::string make_coverage_path() {
  static int file_count = 0;
  return PULSESIM_COVERAGE "/" + std::to_string(getpid()) + "_" + std::to_string(++file_count) +
         ".dat";
}

template <class Model>
class Covered : public Model {
 public:
  using Model::Model;
  ~Covered() override {
    VerilatedCovContext& counts = *this->contextp()->coveragep();
    counts.forcePerInstance(true);
    counts.write(make_coverage_path().c_str());
  }
};

}  // namespace pulsesim::logic

#else

namespace pulsesim::logic {

template <class Model>
using Covered = Model;

}  // namespace pulsesim::logic

#endif
