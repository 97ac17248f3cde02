// The IDX format of the MNIST image sets, plain or compressed with gzip.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/support/csv.h"

namespace pulsesim::neuron {

/// An array of unsigned bytes. Every dimension after the first is flattened into the columns.
struct IdxArray {
  std::size_t row_count = 0;
  std::size_t column_count = 0;
  std::vector<std::uint8_t> values{};  ///< in row-major order
};

/// Whether `path` is a regular file that starts with the magic number of IDX.
[[nodiscard]] bool is_idx_file(const std::string& path);

/// Throws InputError if the file is truncated, too large, or not of unsigned bytes.
[[nodiscard]] IdxArray read_idx_file(const std::string& path);

/// The name of a column of an image file: "pixel1" for column 0.
[[nodiscard]] std::string get_pixel_name(std::size_t column);

/// The labels of an image file. `label` is the path of an IDX file, or "label" for the file whose
/// name has "labels-idx1" for "images-idx3". Throws InputError unless it has `row_count` labels.
[[nodiscard]] IdxArray read_idx_labels(const std::string& image_path, const std::string& label,
                                       std::size_t row_count);

/// Reads a CSV file, or an IDX file as a table of pixels. For the latter, a required name that is
/// no pixel's becomes a column of labels, as in read_idx_labels().
[[nodiscard]] CsvTable read_data_table(const std::string& path,
                                       const std::vector<std::string>& required_names);

}  // namespace pulsesim::neuron
