#include "sim/sequence/rng/stream_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "sim/sequence/rng/remedy.h"
#include "sim/support/csv.h"
#include "sim/support/text.h"

namespace pulsesim::rng {
namespace {

constexpr std::size_t kLimitMib = CsvTable::kLimitMib;

Stream read_binary_stream(const std::string& path, std::optional<std::uint64_t> number_count) {
  std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  Stream stream(path == "-" ? "<stdin>" : escape_control_characters(path));
  std::string block(1 << 16, '\0');
  while (file && !(number_count && stream.get_number_count() >= *number_count)) {
    file.read(block.data(), static_cast<std::streamsize>(block.size()));
    throw_if_interrupted();
    for (const char byte : std::string_view(block.data(), file.gcount())) {
      stream.append(static_cast<unsigned char>(byte), 8);
    }
    if (number_count || stream.get_bit_count() / 8 <= kLimitMib << 20) continue;
    throw SettingError(
        fmt::format("{}: larger than the limit of {} MiB", stream.get_name(), kLimitMib),
        Remedy::kLimitNumbers);
  }
  if (file || file.eof()) return stream;
  throw InputError(fmt::format("{}: cannot read: {}", stream.get_name(), std::strerror(errno)));
}

/// Calls `visit` with each field that is not blank.
void for_each_field(std::string_view text, std::string_view separators, const auto& visit) {
  for (std::size_t start = 0; start < text.size();) {
    throw_if_interrupted();
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    const std::string_view field = trim_whitespace(text.substr(start, end - start));
    if (!field.empty()) visit(field);
    start = end + 1;
  }
}

/// Whether the fields are fractions such as "0,25 0,5 1", and not lists or rows of a table.
bool has_decimal_commas(std::string_view text, std::string_view separators) {
  if (!text.contains(',')) return false;
  bool are_all_fractions = true;
  std::size_t long_fraction_count = 0;
  for_each_field(text, separators, [&](std::string_view field) {
    const std::string_view digits = field.substr(std::min<std::size_t>(field.size(), 2));
    const bool is_fraction =
        field == "0" || field == "1" ||
        (!digits.empty() && (field.starts_with("0,") || field.starts_with("1,")) &&
         digits.find_first_not_of(field[0] == '0' ? "0123456789" : "0") == digits.npos);
    are_all_fractions &= is_fraction;
    long_fraction_count += digits.size() > 1 ? 1 : 0;
  });
  return are_all_fractions && long_fraction_count >= 2;
}

/// There is one value a line, or one line of values. Lines before the first that starts with a
/// value are a title. Strings of bits may also have spaces in them.
EncodedValues read_value_list(const TextFile& file, std::optional<int> width) {
  std::string name = escape_control_characters(file.get_name());
  std::string_view text = trim_whitespace(file.get_text());
  while (!text.empty() && !std::string_view("0123456789.+-").contains(text[0])) {
    text = trim_whitespace(text.substr(std::min(text.find('\n'), text.size())));
  }
  const bool is_one_line = !text.contains('\n');
  std::string separators = is_one_line ? " \t;" : "\n";
  const bool is_comma_decimal = has_decimal_commas(text, separators);
  if (is_one_line && !is_comma_decimal) separators += ',';
  if (!width && text.find_first_not_of("01 " + separators) == text.npos) {
    Stream stream(std::move(name));
    for (const char c : text) {
      if (c == '0' || c == '1') stream.append(c - '0', 1);
    }
    return {std::move(stream), ""};
  }

  const auto format_diagnostic = [&](std::string_view field, std::string_view message) {
    return file.format_diagnostic(field.data() - file.get_text().data(), message);
  };
  std::vector<double> values;
  std::string_view tight_comma;  // the first that has a value directly on each side
  bool has_other_separator = false;
  const char* previous_end = nullptr;
  for_each_field(text, separators, [&](std::string_view field) {
    if (previous_end != nullptr && is_one_line) {
      const std::string_view gap(previous_end, field.data());
      if (gap == "," && tight_comma.empty()) tight_comma = gap;
      has_other_separator |= !gap.contains(',');
    }
    previous_end = field.data() + field.size();
    std::optional<double> value = parse_number(field);
    if (!value && is_comma_decimal) value = parse_number(std::string(field).replace(1, 1, "."));
    if (!value) {
      throw SettingError(format_diagnostic(field, quote_string(field) + " is not a number"),
                         Remedy::kSelectColumn);
    }
    values.push_back(*value);
  });
  if (!tight_comma.empty() && has_other_separator) {
    throw InputError(format_diagnostic(
        tight_comma, "this comma may be a decimal comma or a separator; write decimal points"));
  }
  return encode_values(std::move(name), values, width,
                       [&](std::size_t index, std::string_view message) {
                         std::string_view found;
                         for_each_field(text, separators, [&](std::string_view field) {
                           if (index-- == 0) found = field;
                         });
                         return InputError(format_diagnostic(found, message));
                       });
}

EncodedValues read_column(const CsvTable& table, const std::string& name,
                          std::optional<int> width) {
  const std::size_t column = table.find_column(name).value_or(0);
  std::vector<double> values(table.get_row_count());
  for (std::size_t row = 0; row < values.size(); ++row) values[row] = table.get_number(row, column);
  return encode_values(escape_control_characters(name), values, width,
                       [&](std::size_t row, std::string_view message) {
                         return table.make_error(row, column, message);
                       });
}

TextFile read_text_file(const std::string& path) {
  try {
    return TextFile::read(path, kLimitMib);
  } catch (const InputError& error) {
    if (std::strstr(error.what(), "UTF-8") == nullptr) throw;
    throw SettingError(error.what(), Remedy::kReadBinary);
  }
}

}  // namespace

std::vector<EncodedValues> read_streams(const std::string& path, const FileFormat& format,
                                        std::optional<std::uint64_t> number_count) {
  std::vector<EncodedValues> streams;
  if (format.is_binary) {
    streams.push_back({read_binary_stream(path, number_count), ""});
  } else if (format.columns.empty()) {
    streams.push_back(read_value_list(read_text_file(path), format.width));
  } else {
    const CsvTable table(read_text_file(path), format.columns);
    for (const std::string& name : format.columns) {
      streams.push_back(read_column(table, name, format.width));
    }
  }
  for (auto& [stream, note] : streams) {
    if (stream.get_bit_count() == 0) throw InputError(stream.get_name() + ": there are no values");
    if (number_count) stream.truncate(*number_count * kNumberBits);
  }
  return streams;
}

}  // namespace pulsesim::rng
