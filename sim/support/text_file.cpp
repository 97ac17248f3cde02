#include "sim/support/text_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "sim/support/text.h"

namespace pulsesim::inline support {
namespace {

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

std::size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), starts_character);
}

/// The offset that is `count` characters after `from`.
std::size_t skip_characters(std::string_view text, std::size_t from, std::size_t count) {
  for (; from < text.size() && count > 0; --count) {
    ++from;
    while (from < text.size() && !starts_character(text[from])) ++from;
  }
  return from;
}

std::string get_display_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

std::string read_file_bytes(const std::string& path, std::size_t limit_mib, bool is_text) {
  const auto make_error = [&](std::string_view cause) {
    throw_if_interrupted();
    return InputError(
        fmt::format("{}: {}", escape_control_characters(get_display_name(path)), cause));
  };
  const auto close_file = [](std::FILE* file) {
    if (file != stdin) std::fclose(file);
  };
  const std::unique_ptr<std::FILE, decltype(close_file)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rbe"));
  if (!file) throw make_error(fmt::format("cannot open: {}", std::strerror(errno)));
  std::string bytes;
  std::error_code ignored;  // a pipe has no size
  const std::uintmax_t expected_size = std::filesystem::file_size(path, ignored);
  if (expected_size <= limit_mib << 20) bytes.reserve(expected_size);
  char block[1 << 14];
  while (const std::size_t size = std::fread(block, 1, sizeof block, file.get())) {
    throw_if_interrupted();
    if (is_text && std::memchr(block, 0, size) != nullptr) {
      throw make_error("not UTF-8 text; save it as UTF-8");
    }
    if (bytes.size() + size > limit_mib << 20) {
      throw make_error(fmt::format("larger than the limit of {} MiB", limit_mib));
    }
    bytes.append(block, size);
  }
  if (std::ferror(file.get()) != 0) {
    throw make_error(fmt::format("cannot read: {}", std::strerror(errno)));
  }
  return bytes;
}

}  // namespace

TextFile::TextFile(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (text_.starts_with(kByteOrderMark)) text_.erase(0, 3);
  if (!text_.contains('\r')) return;
  std::size_t size = 0;
  for (std::size_t index = 0; index < text_.size(); ++index) {
    if (text_[index] == '\r' && text_[index + 1] == '\n') continue;
    text_[size++] = text_[index] == '\r' ? '\n' : text_[index];
  }
  text_.resize(size);
}

std::string read_binary_file(const std::string& path, std::size_t limit_mib) {
  return read_file_bytes(path, limit_mib, false);
}

TextFile TextFile::read(const std::string& path, std::size_t limit_mib) {
  return {get_display_name(path), read_file_bytes(path, limit_mib, true)};
}

std::string TextFile::format_diagnostic(std::size_t line, std::size_t column,
                                        std::string_view message) const {
  std::size_t start = 0;
  for (std::size_t n = 1; n < line && start < text_.size(); ++n) {
    start = std::min(text_.find('\n', start), text_.size() - 1) + 1;
  }
  const std::string_view source_line =
      std::string_view(text_).substr(start, text_.find('\n', start) - start);

  // Of a long line, show the part around the caret.
  constexpr std::size_t kContextLength = 60;
  const std::size_t caret = std::max<std::size_t>(column, 1) - 1;
  const std::size_t skipped_count = caret > kContextLength ? caret - kContextLength : 0;
  const std::size_t from = skip_characters(source_line, 0, skipped_count);
  std::string excerpt(
      source_line.substr(from, skip_characters(source_line, from, 2 * kContextLength) - from));
  std::ranges::replace_if(excerpt, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return fmt::format("{}:{}:{}: {}\n  {}\n  {}^", escape_control_characters(name_), line, column,
                     message, excerpt, std::string(caret - skipped_count, ' '));
}

std::string TextFile::format_diagnostic(std::size_t offset, std::string_view message) const {
  const std::string_view before = std::string_view(text_).substr(0, offset);
  return format_diagnostic(std::count(before.begin(), before.end(), '\n') + 1,
                           count_characters(before.substr(before.rfind('\n') + 1)) + 1, message);
}

InputError TextFile::make_error(std::string_view message) const {
  return InputError{fmt::format("{}: {}", escape_control_characters(name_), message)};
}

}  // namespace pulsesim::inline support
