#include "sim/neuron/network/idx_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <charconv>
#include <filesystem>
#include <iomanip>
#include <memory>
#include <span>
#include <sstream>

#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

constexpr std::size_t kMaxIdxValues = 60'000'000;
constexpr std::uint8_t kUnsignedByteType = 0x08;
constexpr std::uint8_t kLastIdxType = 0x0e;

/// zlib reads an uncompressed file as it is.
class CompressedFile {
 public:
  explicit CompressedFile(const std::string& path) : file_(gzopen(path.c_str(), "rb"), gzclose) {}

  [[nodiscard]] bool read_bytes(std::span<std::uint8_t> bytes) {
    return file_ && gzfread(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size();
  }

 private:
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
};

/// Two zeros, the element type and the number of dimensions.
using IdxMagic = std::array<std::uint8_t, 4>;

bool read_idx_magic(CompressedFile& file, IdxMagic& magic) {
  return file.read_bytes(magic) && magic[0] == 0 && magic[1] == 0 &&
         magic[2] >= kUnsignedByteType && magic[2] <= kLastIdxType && magic[3] > 0;
}

InputError make_idx_error(const std::string& path, std::string_view cause) {
  return InputError{fmt::format("{}: {}", escape_control_characters(path), cause)};
}

}  // namespace

bool is_idx_file(const std::string& path) {
  std::error_code error;
  if (path == "-" || !std::filesystem::is_regular_file(path, error)) return false;
  CompressedFile file(path);
  IdxMagic magic{};
  return read_idx_magic(file, magic);
}

IdxArray read_idx_file(const std::string& path) {
  CompressedFile file(path);
  IdxMagic magic{};
  if (!read_idx_magic(file, magic)) throw make_idx_error(path, "cannot be read as an IDX file");
  if (magic[2] != kUnsignedByteType) {
    throw make_idx_error(path, fmt::format("IDX element type {:#04x} is not supported; expected "
                                           "unsigned bytes (0x08)",
                                           magic[2]));
  }
  IdxArray array;
  std::size_t value_count = 1;
  for (int dimension = 0; dimension < magic[3]; ++dimension) {
    std::array<std::uint8_t, 4> bytes{};
    if (!file.read_bytes(bytes)) throw make_idx_error(path, "the IDX header is truncated");
    std::size_t size = 0;
    for (const std::uint8_t byte : bytes) size = size << 8 | byte;
    if (dimension == 0) array.row_count = size;
    value_count *= size;
    if (value_count == 0 || value_count > kMaxIdxValues) {
      throw make_idx_error(
          path, fmt::format("an IDX file must have 1 to {} values", format_grouped(kMaxIdxValues)));
    }
  }
  array.column_count = value_count / array.row_count;
  array.values.resize(value_count);
  if (!file.read_bytes(array.values)) {
    throw make_idx_error(path, fmt::format("the file is truncated or corrupt; expected {} values",
                                           format_grouped(value_count)));
  }
  return array;
}

std::string get_pixel_name(std::size_t column) { return fmt::format("pixel{}", column + 1); }

IdxArray read_idx_labels(const std::string& image_path, const std::string& label,
                         std::size_t row_count) {
  std::filesystem::path path = label;
  if (to_lower_case(label) == "label") {
    path = image_path;
    std::string name = path.filename();
    for (const auto& [from, to] : {std::pair{"images", "labels"}, std::pair{"idx3", "idx1"}}) {
      const std::size_t offset = name.rfind(from);
      if (offset != std::string::npos) name.replace(offset, std::string_view(from).size(), to);
    }
    path.replace_filename(name);
  }
  if (path == image_path || !is_idx_file(path)) {
    throw make_idx_error(image_path,
                         fmt::format("there is no column {}; the labels of an IDX file are named "
                                     "'label' (NAME-labels-idx1 beside NAME-images-idx3), or by "
                                     "the path of their IDX file",
                                     quote_string(label)));
  }
  IdxArray labels = read_idx_file(path);
  if (labels.row_count != row_count || labels.column_count != 1) {
    throw make_idx_error(
        path, fmt::format("expected {} labels, one for each image, but got {}",
                          format_grouped(row_count), format_grouped(labels.values.size())));
  }
  return labels;
}

CsvTable read_data_table(const std::string& path, const std::vector<std::string>& required_names) {
  if (!is_idx_file(path)) return CsvTable::read(path, required_names);
  const IdxArray images = read_idx_file(path);
  std::string text;
  std::vector<IdxArray> label_columns;
  for (const std::string& name : required_names) {
    if (to_lower_case(name).starts_with("pixel")) continue;
    label_columns.push_back(read_idx_labels(path, name, images.row_count));
    std::ostringstream cell;
    cell << std::quoted(name, '"', '"') << ',';
    text += cell.str();
  }
  for (std::size_t column = 0; column < images.column_count; ++column) {
    text += get_pixel_name(column) + ',';
  }
  text.back() = '\n';
  const auto append_cell = [&](std::uint8_t value) {
    std::array<char, 4> cell{};
    text.append(cell.data(), std::to_chars(cell.data(), cell.data() + cell.size(), value).ptr);
    text += ',';
  };
  for (std::size_t row = 0; row < images.row_count; ++row) {
    for (const IdxArray& labels : label_columns) append_cell(labels.values[row]);
    for (std::size_t column = 0; column < images.column_count; ++column) {
      append_cell(images.values[row * images.column_count + column]);
    }
    text.back() = '\n';
  }
  return {TextFile(path, std::move(text)), required_names};
}

}  // namespace pulsesim::neuron
