// Streams from users' files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/sequence/rng/value_encoding.h"

namespace pulsesim::rng {

struct FileFormat {
  bool is_binary = false;
  std::vector<std::string> columns;  ///< of a CSV file, each a stream
  std::optional<int> width;          ///< of integers, in bits; default: inferred from their range
};

/// Reads raw bytes, or text: strings of 0 and 1, or numbers for encode_values(). Throws InputError.
/// It reads no more of a binary file than `number_count` needs.
[[nodiscard]] std::vector<EncodedValues> read_streams(const std::string& path,
                                                      const FileFormat& format,
                                                      std::optional<std::uint64_t> number_count);

}  // namespace pulsesim::rng
