// A common interface to the two FST writers that releases of Verilator come with. Times are in
// nanoseconds, and signals are numbered from 1. A new signal is the alias of 0.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#if __has_include(<fstcpp/fstcpp_writer.h>)
#include <fstcpp/fstcpp_writer.h>

namespace pulsesim::logic {

class FstWriter {
 public:
  explicit FstWriter(const std::string& path) : writer_(path) {
    writer_.setTimecale(-9);
    writer_.setWriter("pulsesim");
  }
  void enter_scope(const std::string& name) {
    writer_.setScope(fst::Hierarchy::ScopeType::VCD_MODULE, name, "");
  }
  void leave_scope() { writer_.upscope(); }
  void declare_signal(const std::string& name, int width, std::uint32_t alias_of) {
    writer_.createVar(fst::Hierarchy::VarType::VCD_WIRE, fst::Hierarchy::VarDirection::IMPLICIT,
                      width, name, alias_of);
  }
  void advance_time(std::uint64_t time) { writer_.emitTimeChange(time); }
  void emit_change(std::uint32_t signal, const char* bits) {
    writer_.emitValueChange(signal, bits);
  }
  void flush() { writer_.flushValueChangeData(); }

 private:
  fst::Writer writer_;
};

}  // namespace pulsesim::logic

#else
#include <gtkwave/fstapi.h>

namespace pulsesim::logic {

class FstWriter {
 public:
  explicit FstWriter(const std::string& path) : writer_(fstWriterCreate(path.c_str(), 1)) {
    if (writer_ == nullptr) throw std::runtime_error("cannot make the FST writer's scratch files");
    fstWriterSetPackType(writer_, FST_WR_PT_LZ4);
    fstWriterSetTimescale(writer_, -9);
    fstWriterSetVersion(writer_, "pulsesim");
  }
  ~FstWriter() { fstWriterClose(writer_); }
  FstWriter(const FstWriter&) = delete;
  FstWriter& operator=(const FstWriter&) = delete;

  void enter_scope(const std::string& name) {
    fstWriterSetScope(writer_, FST_ST_VCD_MODULE, name.c_str(), nullptr);
  }
  void leave_scope() { fstWriterSetUpscope(writer_); }
  void declare_signal(const std::string& name, int width, std::uint32_t alias_of) {
    fstWriterCreateVar(writer_, FST_VT_VCD_WIRE, FST_VD_IMPLICIT, width, name.c_str(), alias_of);
  }
  void advance_time(std::uint64_t time) { fstWriterEmitTimeChange(writer_, time); }
  void emit_change(std::uint32_t signal, const char* bits) {
    fstWriterEmitValueChange(writer_, signal, bits);
  }
  void flush() { fstWriterFlushContext(writer_); }

 private:
  void* writer_;
};

}  // namespace pulsesim::logic

#endif
