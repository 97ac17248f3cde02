// Turns a file's values into bits that are uniform and independent if the values are.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "sim/sequence/rng/stream.h"
#include "sim/support/error.h"

namespace pulsesim::rng {

struct EncodedValues {
  Stream stream;
  std::string note;  ///< the range that was inferred, unless it is the usual one
};

/// Makes the error for the value with this index.
using ValueErrorFactory = std::function<InputError(std::size_t index, std::string_view message)>;

/// Integers that fill a power-of-two range give their own bits, `width` of them if that is given.
/// Any other values give a 12-bit number each: their position in their range.
[[nodiscard]] EncodedValues encode_values(std::string name, std::span<const double> values,
                                          std::optional<int> width,
                                          const ValueErrorFactory& make_error);

}  // namespace pulsesim::rng
