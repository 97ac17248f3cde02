#include "sim/support/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "sim/support/csv_header.h"
#include "sim/support/csv_number.h"
#include "sim/support/csv_row_reader.h"
#include "sim/support/text.h"

namespace pulsesim::inline support {
namespace {

/// Whether the rows start with R's row names, which have no header cell: each row has one cell more
/// than the header, and the first cells are distinct, and are quoted or count from 1.
bool has_row_names(std::string_view text, const CsvLayout& layout) {
  CsvRowReader reader(text, layout.separator, layout.body_offset);
  std::unordered_set<std::string> names;
  bool is_quoted = text[layout.header_offset] == '"';
  bool counts_rows = true;
  bool uses_last_cell = false;
  while (reader.read_row()) {
    const std::string_view name = reader.get_cell(0);
    if (reader.get_cell_count() != layout.column_names.size() + 1) return false;
    if (!names.emplace(name).second) return false;
    is_quoted &= text[reader.get_row_offset()] == '"';
    counts_rows &= name == std::to_string(names.size());
    uses_last_cell |= reader.get_trimmed_cell_count() == reader.get_cell_count();
    if (!is_quoted && !counts_rows) return false;
  }
  return uses_last_cell && (counts_rows ? is_quoted || names.size() >= 3 : names.size() >= 2);
}

/// Whether a plain number has the form of "2.400", whose point may group digits.
bool might_group_with_point(std::string_view cell) {
  return cell.size() >= 5 && cell[cell.size() - 4] == '.';
}

/// What the unambiguous numbers of a column, or of a table, show about its decimal mark.
struct DecimalMarkEvidence {
  bool has_decimal_point = false;
  bool has_decimal_comma = false;
  bool has_ambiguous_comma = false;
  bool has_three_digit_integer = false;
  std::ptrdiff_t number_excess = 0;  // numbers minus text cells

  void add_cell(std::string_view cell) {
    // Nearly every cell is digits with at most one point, which needs no parsing.
    const std::string_view magnitude = cell.substr(cell.starts_with('-') ? 1 : 0);
    std::size_t digit_count = 0;
    for (const char c : magnitude) digit_count += c >= '0' && c <= '9' ? 1 : 0;
    const bool has_point = digit_count + 1 == magnitude.size() && magnitude.contains('.');
    if (digit_count > 0 && (has_point || digit_count == magnitude.size())) {
      has_three_digit_integer |= !has_point && digit_count == 3;
      has_decimal_point |= has_point && !(might_group_with_point(magnitude) && digit_count <= 6 &&
                                          magnitude[0] != '0');
      ++number_excess;
      return;
    }
    if (is_missing_value(cell)) return;
    const auto [point, comma] = parse_number_readings(cell);
    number_excess += point || comma ? 1 : -1;
    has_decimal_point |= point && !comma;
    has_decimal_comma |= comma && !point;
    has_ambiguous_comma |= point && comma && cell.contains(',');
  }
};

}  // namespace

CsvTable::CsvTable(TextFile file, const std::vector<std::string>& required_names)
    : file_(std::move(file)) {
  CsvLayout layout = detect_csv_layout(file_, required_names);
  if (layout.has_header && has_row_names(file_.get_text(), layout)) {
    layout.column_names.emplace(layout.column_names.begin());
  }
  separator_ = layout.separator;
  has_header_ = layout.has_header;
  header_offset_ = layout.header_offset;
  column_names_ = std::move(layout.column_names);
  read_rows(layout.body_offset);
  infer_number_formats();
}

CsvTable CsvTable::read(const std::string& path, const std::vector<std::string>& required_names) {
  return {TextFile::read(path, kLimitMib), required_names};
}

void CsvTable::read_rows(std::size_t body_offset) {
  CsvRowReader reader(file_.get_text(), separator_, body_offset);
  const auto make_row_error = [&](std::string_view message) {
    return InputError(file_.format_diagnostic(reader.get_row_offset(), message));
  };
  cell_bytes_.reserve(file_.get_text().size());
  while (reader.read_row()) {
    if (reader.has_unclosed_quote()) throw make_row_error("a quote in this row is never closed");
    if (reader.get_trimmed_cell_count() > get_column_count()) {
      throw make_row_error(
          fmt::format("this row has {} cells, but {} {}{}", reader.get_trimmed_cell_count(),
                      has_header_ ? "the header has" : "the first rows have", get_column_count(),
                      separator_ == ',' ? " (decimal commas need quotes or semicolons)" : ""));
    }
    if (cell_offsets_.size() > kLimitMib << 20)
      throw make_row_error("the table has too many cells");
    row_offsets_.push_back(reader.get_row_offset());
    std::size_t offset = cell_bytes_.size();
    cell_bytes_ += reader.get_bytes();
    for (std::size_t column = 0; column < get_column_count(); ++column) {
      cell_offsets_.push_back(offset += reader.get_cell(column).size());
    }
  }
  if (get_row_count() == 0) throw file_.make_error("there are no rows under the header");
}

void CsvTable::infer_number_formats() {
  // Without a comma in any cell, a column's first decimal point is conclusive.
  const bool has_commas = cell_bytes_.contains(',');
  std::vector<DecimalMarkEvidence> columns(get_column_count());
  for (std::size_t row = 0; row < get_row_count(); ++row) {
    throw_if_interrupted();
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (!has_commas && columns[column].has_decimal_point) continue;
      columns[column].add_cell(get_text(row, column));
    }
  }
  DecimalMarkEvidence table;
  for (const DecimalMarkEvidence& column : columns) {
    if (column.number_excess <= 0) continue;  // a text column
    table.has_decimal_point |= column.has_decimal_point;
    table.has_decimal_comma |= column.has_decimal_comma;
    table.has_ambiguous_comma |= column.has_ambiguous_comma;
  }

  using enum MarkRole;
  for (const DecimalMarkEvidence& column : columns) {
    const auto& evidence = column.has_decimal_point || column.has_decimal_comma ? column : table;
    if (evidence.has_decimal_point != evidence.has_decimal_comma) {
      number_formats_.push_back(evidence.has_decimal_point ? NumberFormat{kDecimal, kGrouping}
                                                           : NumberFormat{kGrouping, kDecimal});
      continue;
    }
    // With no evidence a point is decimal, unless the column reads like "769" and "2.416".
    const bool is_point_ambiguous = evidence.has_decimal_comma || table.has_ambiguous_comma ||
                                    (separator_ != ',' && column.has_three_digit_integer);
    number_formats_.push_back({is_point_ambiguous ? kAmbiguous : kDecimal, kAmbiguous});
  }
}

bool CsvTable::is_unnamed_column(std::size_t column) const {
  const std::string& name = column_names_[column];
  return name.empty() || name.starts_with("Unnamed: ") || name == "...1" ||
         name == "__index_level_0__";
}

std::optional<std::size_t> CsvTable::find_column(std::string_view name) const {
  const auto find_unique = [&](auto matches) -> std::optional<std::size_t> {
    const auto first = std::ranges::find_if(column_names_, matches);
    if (first == column_names_.end()) return std::nullopt;
    if (std::any_of(first + 1, column_names_.end(), matches)) {
      throw InputError(
          file_.format_diagnostic(header_offset_, "two columns are named " + quote_string(name)));
    }
    return first - column_names_.begin();
  };
  if (const auto exact = find_unique([&](const std::string& other) { return other == name; })) {
    return exact;
  }
  const std::string folded_name = fold_column_name(name);
  return find_unique([&](const std::string& other) {
    return other.size() == folded_name.size() && to_lower_case(other) == folded_name;
  });
}

std::string_view CsvTable::get_text(std::size_t row, std::size_t column) const {
  const std::uint32_t* const offset = &cell_offsets_[row * get_column_count() + column];
  return {cell_bytes_.data() + offset[0], offset[1] - offset[0]};
}

bool CsvTable::is_missing(std::size_t row, std::size_t column) const {
  return is_missing_value(get_text(row, column));
}

std::optional<double> CsvTable::try_get_number(std::size_t row, std::size_t column) const {
  const std::string_view cell = get_text(row, column);
  const NumberFormat format = number_formats_[column];
  if (format.point == MarkRole::kDecimal || !might_group_with_point(cell)) {
    if (const std::optional<double> plain = parse_number(cell)) return plain;
  }
  const auto [point, comma] = parse_number_readings(cell);
  if (!point || !comma || *point == *comma) return point ? point : comma;

  const bool has_point = cell.contains('.');
  const MarkRole role = has_point ? format.point : format.comma;
  if (role != MarkRole::kAmbiguous)
    return (role == MarkRole::kDecimal) == has_point ? point : comma;
  throw make_error(row, column,
                   fmt::format("{} may have a decimal {} or a thousands separator ({} or {}); use "
                               "one decimal mark throughout the file, and no thousands separator",
                               quote_string(cell), has_point ? "point" : "comma",
                               has_point ? *point : *comma, has_point ? *comma : *point));
}

double CsvTable::get_number(std::size_t row, std::size_t column) const {
  if (const std::optional<double> value = try_get_number(row, column)) return *value;
  const std::string_view cell = get_text(row, column);
  throw make_error(row, column,
                   cell.empty() ? "the cell is empty" : quote_string(cell) + " is not a number");
}

InputError CsvTable::make_error(std::size_t row, std::size_t column,
                                std::string_view message) const {
  CsvRowReader reader(file_.get_text(), separator_, row_offsets_[row]);
  return InputError{file_.format_diagnostic(
      reader.find_cell_offset(column),
      fmt::format("column {}: {}", quote_string(column_names_[column]), message))};
}

}  // namespace pulsesim::inline support
