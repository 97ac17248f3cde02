#include "sim/support/csv_row_reader.h"

#include <algorithm>

#include "sim/support/csv_writer.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::inline support {

std::string normalize_spaces(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t space_size = text.starts_with("\u00a0")                                 ? 2
                                   : text.starts_with("\u202f") || text.starts_with("\u2009") ? 3
                                                                                              : 0;
    result += space_size > 0 ? ' ' : text[0];
    text.remove_prefix(std::max<std::size_t>(space_size, 1));
  }
  return result;
}

CsvRowReader::CsvRowReader(std::string_view text, char separator, std::size_t offset)
    : text_(text), offset_(offset) {
  csv_init(&parser_, CSV_REPALL_NL);
  csv_set_delim(&parser_, separator);
  csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
}

bool CsvRowReader::read_row() {
  while (offset_ < text_.size()) {
    throw_if_interrupted();
    row_offset_ = offset_;
    bytes_.clear();
    cell_offsets_.resize(1);
    is_row_complete_ = false;
    has_no_break_spaces_ = false;
    while (!is_row_complete_ && offset_ < text_.size()) {
      const std::size_t end = std::min(text_.find('\n', offset_), text_.size());
      const std::string_view line = text_.substr(offset_, end - offset_);
      has_no_break_spaces_ |= line.contains('\xc2') || line.contains('\xe2');  // their lead bytes
      parse_bytes(line);
      parse_bytes("\n");
      offset_ = std::min(end + 1, text_.size());
    }
    if (!bytes_.empty() || has_unclosed_quote()) return true;
  }
  return false;
}

std::size_t CsvRowReader::find_cell_offset(std::size_t column) {
  // libcsv reports no positions, so it gets one byte at a time.
  for (; get_cell_count() < column && offset_ < text_.size(); ++offset_) {
    parse_bytes(text_.substr(offset_, 1));
    if (is_row_complete_) break;
  }
  return offset_;
}

std::size_t CsvRowReader::get_trimmed_cell_count() const {
  return std::ranges::lower_bound(cell_offsets_, bytes_.size()) - cell_offsets_.begin();
}

void CsvRowReader::parse_bytes(std::string_view bytes) {
  const auto on_cell = [](void* data, std::size_t size, void* self) {
    auto& reader = *static_cast<CsvRowReader*>(self);
    const std::string_view text(static_cast<const char*>(data), size);
    if (reader.has_no_break_spaces_) return reader.append_cell(normalize_spaces(text));
    reader.append_cell(text);
  };
  const auto on_row = [](int, void* self) {
    static_cast<CsvRowReader*>(self)->is_row_complete_ = true;
  };
  if (csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_row, this) != bytes.size()) {
    throw std::bad_alloc();
  }
}

void CsvRowReader::append_cell(std::string_view text) {
  text = trim_whitespace(text);
  if (text.starts_with('\'') && is_spreadsheet_formula(text)) text.remove_prefix(1);
  bytes_ += text;
  cell_offsets_.push_back(bytes_.size());
}

}  // namespace pulsesim::inline support
