#include "sim/support/csv_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_set>

#include "sim/support/csv_number.h"
#include "sim/support/csv_row_reader.h"
#include "sim/support/text.h"

namespace pulsesim::inline support {
namespace {

constexpr std::size_t kMaxTitleRowCount = 100;
constexpr std::size_t kSampleRowCount = 200;
constexpr std::size_t kSampleCellCount = 1 << 14;
constexpr std::size_t kMinSampleRowCount = 20;

struct CsvRow {
  std::size_t offset = 0;
  std::size_t end_offset = 0;
  std::vector<std::string> cells;  // up to the last one that is not empty
};

CsvRow copy_row(const CsvRowReader& reader) {
  CsvRow row{reader.get_row_offset(), reader.get_end_offset(), {}};
  const std::size_t cell_count = std::max<std::size_t>(reader.get_trimmed_cell_count(), 1);
  for (std::size_t column = 0; column < cell_count; ++column) {
    row.cells.emplace_back(reader.get_cell(column));
  }
  return row;
}

/// The rows from `offset` on, as many as are needed to tell a header from data.
std::vector<CsvRow> read_sample_rows(const TextFile& file, char separator, std::size_t offset) {
  std::vector<CsvRow> rows;
  CsvRowReader reader(file.get_text(), separator, offset);
  std::size_t cell_count = 0;
  while (rows.size() < (cell_count < kSampleCellCount ? kSampleRowCount : kMinSampleRowCount) &&
         reader.read_row()) {
    cell_count += rows.emplace_back(copy_row(reader)).cells.size();
  }
  return rows;
}

/// Whether the cell of rows[0] occurs again in its column, other than in a repeated header.
bool recurs_in_column(std::span<const CsvRow> rows, std::size_t column) {
  return std::ranges::any_of(rows.subspan(1), [&](const CsvRow& row) {
    return column < row.cells.size() && row.cells[column] == rows[0].cells[column] &&
           row.cells != rows[0].cells;
  });
}

/// Whether the cells are first, first + 1 and so on, after an optional empty one.
bool is_column_numbering(std::span<const std::string> cells, std::size_t first) {
  if (cells[0].empty()) cells = cells.subspan(1);
  return cells.size() >= 3 && std::ranges::all_of(cells, [&](const std::string& cell) {
           return cell == std::to_string(first++);
         });
}

/// Whether rows[0] is data like the rows under it, and not a header.
bool is_data_row(std::span<const CsvRow> rows) {
  const std::vector<std::string>& cells = rows[0].cells;
  if (is_column_numbering(cells, 0)) return false;  // pandas's default names
  std::vector<double> numbers;
  std::size_t text_count = 0;
  std::size_t recurring_count = 0;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const NumberReadings readings = parse_number_readings(cells[column]);
    if (readings.is_number()) {
      numbers.push_back(
          readings.with_decimal_point.value_or(readings.with_decimal_comma.value_or(0)));
    } else if (!is_missing_value(cells[column])) {
      ++text_count;
      recurring_count += recurs_in_column(rows, column) ? 1 : 0;
    }
  }
  if (numbers.empty()) return 2 * recurring_count > text_count && text_count > 1;
  if (text_count == 0 || recurring_count > 0) return true;
  // Numbers that name columns, such as years or wavelengths, are in order.
  return numbers.size() > text_count && !std::ranges::is_sorted(numbers) &&
         !std::ranges::is_sorted(numbers, std::greater());
}

struct TableStart {
  char separator = ',';
  std::vector<CsvRow> rows;  // from the first one under any title
  std::size_t column_count = 1;
};

/// Finds the table by its shape alone: the separator that splits most rows, and the first row that
/// has about their width. Commas come last, since they may be decimal marks.
TableStart find_table_start(const TextFile& file) {
  TableStart best;
  std::size_t best_row_count = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    std::vector<CsvRow> rows = read_sample_rows(file, separator, 0);
    std::map<std::size_t, std::size_t> width_histogram;
    std::size_t split_row_count = 0;
    for (const CsvRow& row : rows) {
      if (row.cells.size() < 2) continue;
      ++width_histogram[row.cells.size()];
      ++split_row_count;
    }
    if (2 * split_row_count < rows.size()) split_row_count = 0;
    if (!best.rows.empty() && 4 * split_row_count <= 5 * best_row_count) continue;
    best_row_count = split_row_count;
    std::size_t width = 1;
    for (std::size_t max_count = 0; const auto [candidate, count] : width_histogram) {
      if (split_row_count > 0 && count >= max_count)
        std::tie(width, max_count) = std::pair(candidate, count);
    }
    // A narrower row is a title, unless it has data, or lacks only the name of R's row names.
    const auto first = std::ranges::find_if(rows, [&](const CsvRow& row) {
      return row.cells.size() >= width || parse_number_readings(row.cells[0]).is_number() ||
             (row.cells.size() + 1 == width && file.get_text()[row.offset] == '"' && width > 2);
    });
    rows.erase(rows.begin(), first);
    for (const CsvRow& row : rows) width = std::max(width, row.cells.size());
    best = {separator, std::move(rows), width};
  }
  return best;
}

struct HeaderCandidate {
  char separator = ',';
  CsvRow row;
  std::vector<std::string> missing_names;
};

/// The row that has most of the names.
HeaderCandidate find_named_header(const TextFile& file, const std::vector<std::string>& names) {
  std::vector<std::string> folded_names(names.size());
  std::ranges::transform(names, folded_names.begin(), fold_column_name);
  std::optional<HeaderCandidate> best;
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvRowReader reader(file.get_text(), separator, 0);
    for (std::size_t index = 0; index <= kMaxTitleRowCount && reader.read_row(); ++index) {
      HeaderCandidate header{separator, copy_row(reader), {}};
      std::unordered_set<std::string> present;
      for (const std::string& cell : header.row.cells) present.insert(fold_column_name(cell));
      for (std::size_t name = 0; name < names.size(); ++name) {
        if (!present.contains(folded_names[name])) header.missing_names.push_back(names[name]);
      }
      // A title may repeat a name, so of two rows that match equally the wider is the header.
      const bool is_wider = best && header.missing_names.size() == best->missing_names.size() &&
                            best->row.cells.size() == 1 && header.row.cells.size() > 1 &&
                            (header.missing_names.empty() || header.row.offset <= best->row.offset);
      if (!best || header.missing_names.size() < best->missing_names.size() || is_wider) {
        best = std::move(header);
      }
      if (best->missing_names.empty() && best->row.cells.size() > 1) return *best;
    }
  }
  if (!best) throw file.make_error("the file is empty");
  return *best;
}

bool are_column_numbers(const std::vector<std::string>& names, std::size_t column_count) {
  return std::ranges::all_of(names, [&](const std::string& name) {
    const double number = parse_number(name).value_or(0);
    return number >= 1 && number <= static_cast<double>(column_count) &&
           name == std::to_string(static_cast<std::size_t>(number));
  });
}

/// Whether a row that has all the names is data nevertheless, such as "3.5,5.6,alpha" for the name
/// "alpha".
bool matches_by_accident(const TextFile& file, const HeaderCandidate& header,
                         const std::vector<std::string>& names) {
  const std::vector<std::string>& cells = header.row.cells;
  if (cells.size() <= names.size() || is_column_numbering(cells, 1)) return false;
  const std::vector<CsvRow> rows = read_sample_rows(file, header.separator, header.row.offset);
  if (!is_data_row(rows)) return false;
  if (are_column_numbers(names, cells.size())) return true;
  const std::string folded_name = fold_column_name(names[0]);
  return recurs_in_column(rows,
                          std::ranges::find(cells, folded_name, fold_column_name) - cells.begin());
}

CsvLayout make_layout(char separator, const CsvRow& header) {
  return {separator, true, header.offset, header.end_offset, header.cells};
}

}  // namespace

std::string fold_column_name(std::string_view name) {
  return to_lower_case(normalize_spaces(name));
}

CsvLayout detect_csv_layout(const TextFile& file, const std::vector<std::string>& required_names) {
  const HeaderCandidate header = find_named_header(file, required_names);
  const bool has_names = !required_names.empty() && header.missing_names.empty();
  if (has_names && !matches_by_accident(file, header, required_names)) {
    return make_layout(header.separator, header.row);
  }

  const TableStart table = find_table_start(file);
  if (table.rows.empty()) throw file.make_error("the file is empty");
  const CsvRow& first_row = table.rows[0];
  if (is_data_row(table.rows)) {
    if (!are_column_numbers(required_names, table.column_count)) {
      throw InputError(file.format_diagnostic(
          first_row.offset,
          fmt::format("the header is missing: this row is data, so there is no column {}; add a "
                      "header row, or refer to the columns by number, from 1 to {}",
                      quote_string((has_names ? required_names : header.missing_names)[0]),
                      table.column_count)));
    }
    CsvLayout layout{table.separator, false, first_row.offset, first_row.offset, {}};
    for (std::size_t column = 1; column <= table.column_count; ++column) {
      layout.column_names.push_back(std::to_string(column));
    }
    return layout;
  }
  if (required_names.empty()) return make_layout(table.separator, first_row);

  // Unless a header matched in part, report the row that the table's shape suggests.
  const bool is_partial_match = !has_names && header.missing_names.size() < required_names.size();
  const CsvRow& row = is_partial_match ? header.row : first_row;
  const std::string& name = (has_names ? required_names : header.missing_names)[0];
  throw InputError(file.format_diagnostic(
      row.offset, fmt::format("the header has no column {}{}{}", quote_string(name),
                              format_suggestion(name, row.cells),
                              is_utf8(file.get_text()) ? "" : " (the file is not UTF-8)")));
}

}  // namespace pulsesim::inline support
