// Reads CSV files as people save them; docs/csv.md lists the accepted forms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/support/text_file.h"

namespace pulsesim::inline support {

/// Rows count from 0, after the header. Every const function is thread-safe.
class CsvTable {
 public:
  static constexpr std::size_t kLimitMib = 256;

  /// The header is the first row that has all of `required_names`, which also determines the
  /// separator. A file without a header gets the column names "1", "2" and so on. Throws InputError
  /// if a required column is missing, or if a row is longer than the header.
  CsvTable(TextFile file, const std::vector<std::string>& required_names);

  /// Reads a file, or standard input for "-".
  [[nodiscard]] static CsvTable read(const std::string& path,
                                     const std::vector<std::string>& required_names = {});

  [[nodiscard]] const TextFile& get_file() const { return file_; }
  [[nodiscard]] const std::vector<std::string>& get_column_names() const { return column_names_; }
  [[nodiscard]] std::size_t get_column_count() const { return column_names_.size(); }
  [[nodiscard]] std::size_t get_row_count() const { return row_offsets_.size(); }

  /// False if the first row is data, and the columns are named by number.
  [[nodiscard]] bool has_header() const { return has_header_; }

  /// Whether the column has no name of the user's: an empty header cell, R's row names, or a
  /// placeholder such as pandas's "Unnamed: 0". It is usually a data frame's index.
  [[nodiscard]] bool is_unnamed_column(std::size_t column) const;

  /// The column with this name or, failing that, with it in another letter case. Throws InputError
  /// if there are two.
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;

  /// A cell without surrounding white space. No-break spaces are ordinary spaces.
  [[nodiscard]] std::string_view get_text(std::size_t row, std::size_t column) const;

  /// Whether the cell is empty or a marker such as NA, N/A, ?, NaN or NULL.
  [[nodiscard]] bool is_missing(std::size_t row, std::size_t column) const;

  /// A cell as a number, or nothing if it is text or missing. It reads decimal commas, digit
  /// grouping, the Unicode minus, 50% (0.5), and TRUE and FALSE (1 and 0). Throws InputError if the
  /// rest of the table does not show whether the mark in "1,234" or "1.234" is decimal.
  [[nodiscard]] std::optional<double> try_get_number(std::size_t row, std::size_t column) const;

  /// As try_get_number(), but throws InputError if the cell is not a number.
  [[nodiscard]] double get_number(std::size_t row, std::size_t column) const;

  /// An error with the cell's line, position and column name.
  [[nodiscard]] InputError make_error(std::size_t row, std::size_t column,
                                      std::string_view message) const;

 private:
  /// What one mark before exactly three digits means in a column.
  enum class MarkRole : std::uint8_t { kDecimal, kGrouping, kAmbiguous };
  struct NumberFormat {
    MarkRole point = MarkRole::kDecimal;
    MarkRole comma = MarkRole::kAmbiguous;
  };

  void read_rows(std::size_t body_offset);
  void infer_number_formats();

  TextFile file_;
  char separator_ = ',';
  bool has_header_ = true;
  std::size_t header_offset_ = 0;
  std::vector<std::string> column_names_;
  std::vector<NumberFormat> number_formats_;    // one for each column
  std::vector<std::uint32_t> row_offsets_;      // in the file
  std::string cell_bytes_;                      // the text of every cell, concatenated
  std::vector<std::uint32_t> cell_offsets_{0};  // in cell_bytes_, in row-major order
};

}  // namespace pulsesim::inline support
