#include "sim/support/csv_writer.h"

#include <fmt/format.h>

#include "sim/support/text.h"

namespace pulsesim::inline support {

bool is_spreadsheet_formula(std::string_view text) {
  // Leading apostrophes are skipped, so that escaping is reversible for text that has its own.
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  text = trim_whitespace(text);
  return !text.empty() && std::string_view("=+-@").contains(text[0]) && !parse_number(text);
}

std::string escape_csv_text(std::string_view text) {
  // Semicolons, tabs and bars are quoted too: they are the separator in other locales.
  const bool needs_quotes = text.find_first_of(",;\t|\"\r\n") != std::string_view::npos;
  std::string field = needs_quotes ? "\"" : "";
  if (is_spreadsheet_formula(text)) field += '\'';
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  if (needs_quotes) field += '"';
  return field;
}

void CsvWriter::add_header(const std::vector<std::string>& names) {
  for (const std::string& name : names) add_text(name);
  end_row();
}

CsvWriter& CsvWriter::add_number(std::optional<double> value) {
  return add_field(value && !std::isnan(*value) ? fmt::to_string(*value) : "");
}

void CsvWriter::end_row() {
  text_ += '\n';
  is_row_open_ = false;
}

CsvWriter& CsvWriter::add_field(std::string_view field) {
  if (std::exchange(is_row_open_, true)) text_ += ',';
  text_ += field;
  return *this;
}

}  // namespace pulsesim::inline support
