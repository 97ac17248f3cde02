// Writes RFC 4180 CSV, with line feeds, in which a spreadsheet evaluates no text cell.
//
//   CsvWriter csv;
//   csv.add_header({"neuron", "p"});
//   csv.add_text(name).add_number(density).end_row();
//   file.write(csv.take_text());
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pulsesim::inline support {

/// One field, quoted where necessary. Text that a spreadsheet would take for a formula gets a
/// leading apostrophe, which CsvTable removes again.
[[nodiscard]] std::string escape_csv_text(std::string_view text);

/// Whether a spreadsheet would take the text for a formula.
[[nodiscard]] bool is_spreadsheet_formula(std::string_view text);

class CsvWriter {
 public:
  /// A whole row of text cells.
  void add_header(const std::vector<std::string>& names);

  CsvWriter& add_text(std::string_view text) { return add_field(escape_csv_text(text)); }

  /// The shortest digits that read back exactly. Nothing, or a NaN, is an empty cell.
  CsvWriter& add_number(std::optional<double> value);

  CsvWriter& add_integer(std::integral auto value) { return add_field(std::to_string(value)); }

  void end_row();

  /// Returns and clears the buffer. Call it after each row to stream a large table.
  [[nodiscard]] std::string take_text() { return std::exchange(text_, {}); }

 private:
  CsvWriter& add_field(std::string_view field);

  std::string text_;
  bool is_row_open_ = false;
};

}  // namespace pulsesim::inline support
