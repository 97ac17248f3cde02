// An NNL host whose keyboard, screen and files are strings.
#pragma once

#include <cstdio>

#include "sim/nnl/interpreter.h"

namespace pulsesim::test {

class MemoryHost : public nnl::Host {
 public:
  /// The keyboard and every input file read from `input`.
  explicit MemoryHost(std::string input = "") : input_(std::move(input)) {}

  void open_file(bool, const std::string&) override {}
  int read_byte(bool) override {
    return offset_ < input_.size() ? static_cast<unsigned char>(input_[offset_++]) : EOF;
  }
  void write_text(bool, std::string_view text) override { output += text; }

  std::string output;

 private:
  std::string input_;
  std::size_t offset_ = 0;
};

/// A file whose `program` procedure has `body`, and is followed by `procedures`.
inline std::string make_nnl_source(const std::string& body, const std::string& procedures = "") {
  return "program(T)\n" + body + "\nend\n" + procedures;
}

/// The output, without the banner line.
inline std::string run_nnl_source(const std::string& source, const std::string& input = "") {
  const TextFile file("t.nnl", source);
  MemoryHost host(input);
  nnl::run_program(nnl::compile_program(file), host);
  return host.output.substr(host.output.find('\n') + 1);
}

}  // namespace pulsesim::test
