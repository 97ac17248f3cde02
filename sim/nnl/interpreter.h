// Runs a compiled NNL program.
#pragma once

#include <limits>

#include "sim/nnl/program.h"

namespace pulsesim::nnl {

/// The screen, the keyboard and the files. A method may throw InputError.
class Host {
 public:
  virtual ~Host() = default;

  /// Replaces the input file or the output file.
  virtual void open_file(bool is_output, const std::string& path) = 0;
  /// The next byte of the input file or of the keyboard, or EOF.
  virtual int read_byte(bool from_file) = 0;
  virtual void write_text(bool to_file, std::string_view text) = 0;
};

struct RunLimits {
  std::uint64_t max_step_count = std::numeric_limits<std::uint64_t>::max();  ///< blocks entered
  std::int64_t max_element_count = kMaxElementCount;
};

/// Throws InputError, with a caret at the statement, for a run-time error and for raw C.
void run_program(const Program& program, Host& host, const RunLimits& limits = {});

}  // namespace pulsesim::nnl
