// The arithmetic blocks that have a transfer curve, and what each should give.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pulsesim::neuron::curve {

/// How pulses carry a value: one line for 0 to 1, one line for -1 to 1, or an up and a down line.
enum class Code { kUnipolar, kBipolar, kDual };

constexpr double get_minimum_value(Code code) { return code == Code::kUnipolar ? 0 : -1; }

/// What one sample of a block's result is.
enum class Reading {
  kPulse,          ///< one clock of a stream, as a value in the block's code
  kCount,          ///< a count on one clock, over its full scale
  kSlope,          ///< the change of a count in one clock
  kWindow,         ///< a decoder's total of one window, over its full scale
  kSigmoidSample,  ///< the sigmoid's output for one sample of 80 clocks
};

constexpr int kAdderInputs = 5;  ///< N of the parts pn_n_input_adder and pn_m_of_n_adder

struct Operands {
  double a = 0;
  double b = 0.5;       ///< every further input of an N-input adder as well
  double select = 0.5;  ///< the density that weights a
  int used = 3;         ///< M of the M-of-N adder
};

struct Block {
  std::string_view name;
  const char* part;
  Code code;
  const char* output;  ///< the pin
  std::string_view formula;
  double (*ideal)(const Operands&);
  Reading reading = Reading::kPulse;
  int settling_clocks = 0;
  int full_scale = 256;
  /// For an unbounded code, what the host makes of a value before the block gets it.
  double (*convert)(double x, double knee) = nullptr;
};

const std::vector<Block>& get_blocks();

/// By its name or its part's. Throws InputError if there is none.
const Block& find_block(std::string_view name);

}  // namespace pulsesim::neuron::curve
