// Splits CSV text into rows and cells, with libcsv. Internal to the CSV reader.
#pragma once

#include <csv.h>

#include <string>
#include <string_view>
#include <vector>

namespace pulsesim::inline support {

class CsvRowReader {
 public:
  /// `offset` is the start of a row in `text`, whose lines end in line feeds.
  CsvRowReader(std::string_view text, char separator, std::size_t offset);
  ~CsvRowReader() { csv_free(&parser_); }
  CsvRowReader(const CsvRowReader&) = delete;
  CsvRowReader& operator=(const CsvRowReader&) = delete;

  /// Reads the next row that is not blank. Returns false at the end of the text.
  bool read_row();

  /// Instead of read_row(): the offset in the text of a cell of the next row, or of the end of a
  /// row that is too short.
  std::size_t find_cell_offset(std::size_t column);

  bool has_unclosed_quote() const { return !is_row_complete_; }
  std::size_t get_row_offset() const { return row_offset_; }
  std::size_t get_end_offset() const { return offset_; }
  std::size_t get_cell_count() const { return cell_offsets_.size() - 1; }

  /// The number of cells up to the last one that is not empty.
  std::size_t get_trimmed_cell_count() const;

  /// The text of all cells, concatenated.
  std::string_view get_bytes() const { return bytes_; }

  /// A cell without quotes, surrounding white space or formula escape; empty past the row's end.
  std::string_view get_cell(std::size_t column) const {
    if (column >= get_cell_count()) return {};
    return {bytes_.data() + cell_offsets_[column], bytes_.data() + cell_offsets_[column + 1]};
  }

 private:
  void parse_bytes(std::string_view bytes);
  void append_cell(std::string_view text);

  csv_parser parser_{};
  std::string_view text_;
  bool has_no_break_spaces_ = false;  // in the current line
  std::size_t offset_;
  std::size_t row_offset_ = 0;
  std::string bytes_;
  std::vector<std::size_t> cell_offsets_{0};
  bool is_row_complete_ = false;
};

/// Replaces each no-break or thin space with an ordinary space.
std::string normalize_spaces(std::string_view text);

}  // namespace pulsesim::inline support
