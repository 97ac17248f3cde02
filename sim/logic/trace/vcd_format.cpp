// Value change dump, as IEEE 1364 defines it.
#include <array>
#include <charconv>
#include <future>
#include <vector>

#include "sim/logic/trace/format.h"

namespace pulsesim::logic {
namespace {

class VcdFormat final : public TraceFormat {
 public:
  explicit VcdFormat(OutputFile& file) : file_(file) {
    append_text("$version pulsesim $end\n$timescale 1ns $end\n");
  }

  void enter_scope(const std::string& name) override {
    append_text("$scope module " + name + " $end\n");
  }
  void leave_scope() override { append_text("$upscope $end\n"); }

  void declare_signal(const Probe& probe, std::uint32_t signal) override {
    // Codes leave out '!' to '$', so that none looks like a time or a keyword.
    constexpr int kDigits = '~' - '%' + 1;
    std::string code;
    for (std::size_t rest = signal + 1; rest > 0; rest = (rest - 1) / kDigits) {
      code += static_cast<char>('%' + (rest - 1) % kDigits);
    }
    append_text("$var wire " + std::to_string(probe.width) + ' ' + code + ' ' + probe.name +
                (probe.width > 1 ? " " : "") + format_bit_range(probe) + " $end\n");
    if (signal < codes_.size()) return;
    code += '\n';
    Code& entry = codes_.emplace_back();
    entry.size = code.copy(entry.text.data(), entry.text.size());
  }

  void advance_time(std::uint64_t time) override {
    if (timestamp_count_ == 0) append_text("$enddefinitions $end\n");
    if (timestamp_count_ == 1) append_text("$end\n");
    char* position = reserve_bytes(32);
    *position++ = '#';
    position = std::to_chars(position, position + 20, time).ptr;
    *position++ = '\n';
    used_ = position - buffer_.data();
    if (timestamp_count_++ == 0) append_text("$dumpvars\n");
  }

  void emit_change(std::uint32_t signal, const void* data, int width) override {
    char* position = reserve_bytes(width + 32);
    if (width == 1) {
      *position++ = static_cast<char>('0' + *static_cast<const std::uint8_t*>(data));
    } else {
      *position++ = 'b';
      position = format_binary(position, data, width);
      *position++ = ' ';
    }
    const Code code = codes_[signal];
    std::memcpy(position, &code, sizeof code);
    used_ = position + code.size - buffer_.data();
  }

  std::uint64_t get_size() const override { return flushed_ + used_; }

  void close() override {
    if (timestamp_count_ == 1) append_text("$end\n");
    flush();
    pending_write_.get();
  }

 private:
  struct Code {
    std::array<char, 7> text{};  // with the line feed
    std::uint8_t size = 0;
  };

  char* reserve_bytes(std::size_t bytes) {
    if (used_ + bytes > buffer_.size()) flush();
    return buffer_.data() + used_;
  }

  void append_text(std::string_view text) {
    used_ += text.copy(reserve_bytes(text.size()), text.size());
  }

  /// Another thread writes the text while the simulation fills the next buffer.
  void flush() {
    if (pending_write_.valid()) pending_write_.get();
    buffer_.swap(full_buffer_);
    pending_write_ = std::async(std::launch::async,
                                [this, size = used_] { file_.write({full_buffer_.data(), size}); });
    flushed_ += used_;
    used_ = 0;
  }

  OutputFile& file_;
  std::vector<Code> codes_;
  std::vector<char> buffer_ = std::vector<char>(1 << 20);
  std::vector<char> full_buffer_ = buffer_;
  std::future<void> pending_write_;  // after the buffers, since it waits when it is destroyed
  std::size_t used_ = 0;
  std::uint64_t flushed_ = 0;
  std::uint64_t timestamp_count_ = 0;
};

}  // namespace

std::unique_ptr<TraceFormat> make_vcd_format(OutputFile& file) {
  return std::make_unique<VcdFormat>(file);
}

}  // namespace pulsesim::logic
