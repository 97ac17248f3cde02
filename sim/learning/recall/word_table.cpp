#include "sim/learning/recall/word_table.h"

#include <fmt/format.h>

#include "sim/support/csv.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

std::vector<std::size_t> find_number_columns(const CsvTable& table) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < table.get_column_count(); ++column) {
    bool has_number = false;
    for (std::size_t row = 0; row < table.get_row_count() && !has_number; ++row) {
      has_number = table.try_get_number(row, column).has_value();
    }
    if (has_number && !table.is_unnamed_column(column)) columns.push_back(column);
  }
  return columns;
}

std::vector<Word> read_words(const CsvTable& table, const std::vector<std::size_t>& columns,
                             bool requires_bits) {
  const TextFile& file = table.get_file();
  if (columns.empty() || table.get_row_count() == 0)
    throw file.make_error("there is no row of numbers");
  if (columns.size() > kMaxWordLength || table.get_row_count() > kMaxWords) {
    throw file.make_error(fmt::format("{} rows of {} numbers exceed the limit of {} rows of {}",
                                      format_grouped(table.get_row_count()),
                                      format_grouped(columns.size()), format_grouped(kMaxWords),
                                      format_grouped(kMaxWordLength)));
  }
  std::vector<Word> words(table.get_row_count());
  for (std::size_t row = 0; row < words.size(); ++row) {
    for (const std::size_t column : columns) {
      const double value = words[row].emplace_back(table.get_number(row, column));
      if (requires_bits && value != 0 && value != 1) {
        throw table.make_error(row, column, fmt::format("a bit must be 0 or 1, not {}", value));
      }
    }
  }
  return words;
}

}  // namespace

WordTable read_word_table(const std::string& path, bool requires_bits) {
  const CsvTable table = CsvTable::read(path);
  const std::vector<std::size_t> columns = find_number_columns(table);
  WordTable result{{}, table.has_header(), read_words(table, columns, requires_bits)};
  for (const std::size_t column : columns)
    result.column_names.push_back(table.get_column_names()[column]);
  return result;
}

std::vector<Word> read_probes(const std::string& path, const WordTable& memories,
                              bool requires_bits) {
  const CsvTable table = CsvTable::read(path);
  const std::vector<std::string>& names = memories.column_names;
  if (!memories.has_header || !table.has_header()) {
    const std::vector<std::size_t> columns = find_number_columns(table);
    if (columns.size() != names.size()) {
      throw table.get_file().make_error(
          fmt::format("the probes have {} columns of numbers, but the memories have {}",
                      columns.size(), names.size()));
    }
    return read_words(table, columns, requires_bits);
  }
  std::vector<std::size_t> columns;
  for (const std::string& name : names) {
    const std::optional<std::size_t> column = table.find_column(name);
    if (!column) {
      throw table.get_file().make_error(
          fmt::format("the memories' column {} is missing{}", quote_string(name),
                      format_suggestion(name, table.get_column_names())));
    }
    columns.push_back(*column);
  }
  return read_words(table, columns, requires_bits);
}

}  // namespace pulsesim::learning
