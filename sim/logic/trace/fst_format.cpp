// GTKWave's compressed format.
#include <fstream>

#include "sim/logic/trace/format.h"
#include "sim/logic/trace/fst_scratch.h"
#include "sim/logic/trace/fst_writer.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::logic {
namespace {

/// The library does not report a failed write. A complete file is a chain of blocks, each a type
/// and a big-endian length, that ends with the hierarchy.
bool is_complete_fst(const std::filesystem::path& path) {
  constexpr int kLz4Hierarchy = 6;
  constexpr int kTwiceLz4Hierarchy = 7;
  const std::uint64_t size = std::filesystem::file_size(path);
  std::ifstream file(path, std::ios::binary);
  std::uint64_t position = 0;
  int type = 0;
  while (position < size && file.seekg(static_cast<std::streamoff>(position))) {
    type = file.get();
    std::uint64_t length = 0;
    for (int k = 0; k < 8; ++k) length = length << 8 | (file.get() & 0xff);
    if (length == 0 || length > size) return false;
    position += 1 + length;
  }
  return position == size && (type == kLz4Hierarchy || type == kTwiceLz4Hierarchy);
}

class FstFormat final : public TraceFormat {
 public:
  FstFormat(OutputFile& file, const std::string& name)
      : file_(file), name_(escape_control_characters(name)) {
    if (file.is_stream()) {
      throw InputError(name_ + ": FST cannot be written to a pipe or a device; use VCD");
    }
    writer_ = std::make_unique<FstWriter>(file.get_temporary_path().string());
  }

  void enter_scope(const std::string& name) override { writer_->enter_scope(name); }
  void leave_scope() override { writer_->leave_scope(); }

  void declare_signal(const Probe& probe, std::uint32_t signal) override {
    const bool is_alias = signal < signal_count_;
    writer_->declare_signal(probe.name + (probe.width > 1 ? " " : "") + format_bit_range(probe),
                            probe.width, is_alias ? signal + 1 : 0);
    if (is_alias) return;
    ++signal_count_;
    block_bytes_ += 16;
    if (bits_.size() < probe.width + 8U) bits_.resize(probe.width + 8U);
  }

  void advance_time(std::uint64_t time) override {
    const bool block_is_full = ++pending_bytes_ > block_bytes_;
    if (block_is_full) writer_->flush();
    writer_->advance_time(time);
    if (!block_is_full) return;
    pending_bytes_ = 0;
    size_ = std::filesystem::file_size(file_.get_temporary_path());
  }

  void emit_change(std::uint32_t signal, const void* data, int width) override {
    format_binary(bits_.data(), data, width);
    writer_->emit_change(signal + 1, bits_.data());
    pending_bytes_ += 1 + width / 8;
  }

  std::uint64_t get_size() const override { return size_; }

  void close() override {
    writer_.reset();
    if (get_truncated_scratch_file_count() != initial_truncated_count_ ||
        !is_complete_fst(file_.get_temporary_path())) {
      throw InputError(name_ + ": cannot write all of it; the disk may be full");
    }
  }

 private:
  OutputFile& file_;
  std::string name_;
  std::unique_ptr<FstWriter> writer_;
  int initial_truncated_count_ = get_truncated_scratch_file_count();
  std::string bits_;
  std::uint32_t signal_count_ = 0;
  // By default the library buffers 128 MB. It is three times as fast on a block that fits the
  // cache, but each block repeats every signal's value.
  std::uint64_t block_bytes_ = 1 << 17;
  std::uint64_t size_ = 0;           // of the file, after the last block
  std::uint64_t pending_bytes_ = 0;  // roughly the bytes in the next block, before compression
};

}  // namespace

std::unique_ptr<TraceFormat> make_fst_format(OutputFile& file, const std::string& name) {
  return std::make_unique<FstFormat>(file, name);
}

}  // namespace pulsesim::logic
