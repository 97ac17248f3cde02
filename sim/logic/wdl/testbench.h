// A replay as a Verilog testbench, for any other simulator to check.
#pragma once

#include <string>

#include "sim/logic/dut/dut.h"
#include "sim/support/output_file.h"

namespace pulsesim::wdl {

/// NAME.v drives the DUT's inputs from NAME.vectors and compares its outputs with those there.
class Testbench {
 public:
  Testbench(const std::string& path, const logic::Dut& dut, std::string_view clock_port);

  static std::string get_vectors_path(const std::string& path);

  /// Records every port as it is now, to hold for this many nanoseconds.
  void add_step(std::uint64_t period);
  void finish();

 private:
  std::vector<const logic::Signal*> ports_;
  OutputFile source_;
  OutputFile vectors_;
  std::string line_;
  std::uint64_t byte_count_ = 0;
};

}  // namespace pulsesim::wdl
