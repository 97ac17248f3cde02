#include "sim/support/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <utility>

#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::inline support {

namespace fs = std::filesystem;

namespace {

int standard_output_descriptor = STDOUT_FILENO;

/// A stream on a duplicate of the descriptor, or null with errno set.
std::FILE* open_descriptor(int descriptor) {
  std::fflush(stdout);
  const int duplicate = fcntl(descriptor == STDOUT_FILENO ? standard_output_descriptor : descriptor,
                              F_DUPFD_CLOEXEC, 0);
  if (duplicate < 0) return nullptr;
  std::FILE* const file = fdopen(duplicate, "wb");
  if (file == nullptr) {
    close(duplicate);
    errno = EBADF;
  }
  return file;
}

}  // namespace

OutputTarget resolve_output_path(const std::string& path) {
  constexpr int kMaxLinkCount = 40;  // as in Linux
  if (path == "-") return {"/dev/stdout", STDOUT_FILENO};
  std::error_code error;
  const fs::path descriptor_directory = fs::canonical("/proc/self/fd", error);
  fs::path target = fs::absolute(path, error);
  for (int link_count = 0; link_count < kMaxLinkCount; ++link_count) {
    const fs::path directory = fs::canonical(target.parent_path(), error);
    if (error) break;
    target = directory / target.filename();
    if (!fs::is_symlink(target, error)) break;
    if (directory == descriptor_directory) return {target, std::stoi(target.filename())};
    target = directory / fs::read_symlink(target, error);
  }
  return {target, std::nullopt};
}

void reserve_standard_output() {
  if (standard_output_descriptor != STDOUT_FILENO) return;
  std::fflush(stdout);
  standard_output_descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

OutputFile::OutputFile(std::string path) : name_(std::move(path)) {
  if (name_.empty()) throw InputError("the name of an output file is empty");
  const OutputTarget target = resolve_output_path(name_);
  target_path_ = target.path;
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(target_path_, ignored);
  if (target.descriptor) {
    file_ = open_descriptor(*target.descriptor);
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    file_ = std::fopen(target_path_.c_str(), "wbe");
  } else {
    if (access(target_path_.c_str(), W_OK) != 0 && errno != ENOENT) throw_write_error();
    static std::atomic<int> serial_number{0};
    do {
      temporary_path_ = target_path_.parent_path() /
                        fmt::format(".pulsesim-{}-{}.part", getpid(), serial_number++);
      file_ = std::fopen(temporary_path_.c_str(), "wbxe");
    } while (file_ == nullptr && errno == EEXIST);
    if (file_ != nullptr && fs::exists(status)) {
      fs::permissions(temporary_path_, status.permissions(), ignored);
    }
  }
  if (file_ == nullptr) throw_write_error();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!is_stream() && !is_committed_) std::remove(temporary_path_.c_str());
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) throw_write_error();
}

void OutputFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) throw_write_error();
  if (!is_stream() && std::rename(temporary_path_.c_str(), target_path_.c_str()) != 0) {
    throw_write_error();
  }
  is_committed_ = true;
}

fs::path OutputFile::commit_partial() {
  const fs::path original = target_path_;
  fs::path used_path = name_;
  for (int index = 1; !is_stream() && fs::exists(fs::symlink_status(target_path_)); ++index) {
    const std::string suffix = index == 1 ? ".partial" : fmt::format(".partial-{}", index);
    target_path_ = fs::path(original).replace_extension(suffix + original.extension().string());
    used_path = fs::is_symlink(name_) ? target_path_
                                      : fs::path(name_).replace_filename(target_path_.filename());
  }
  commit();
  return used_path;
}

void OutputFile::throw_write_error() const {
  const char* const cause = std::strerror(errno);
  throw InputError(fmt::format("{}: cannot write: {}", escape_control_characters(name_), cause));
}

void write_output_file(std::string path, std::string_view text) {
  OutputFile file(std::move(path));
  file.write(text);
  file.commit();
}

}  // namespace pulsesim::inline support
