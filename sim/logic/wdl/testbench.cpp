#include "sim/logic/wdl/testbench.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::wdl {
namespace {

// The clock follows the other inputs by a picosecond, so that an edge sees their new values, as it
// does in the replay. An output may be unknown at first, where the replay has a random one.
constexpr const char* kTestbench =
    R"(// Written by pulsesim wdl. Compile it with the RTL; +vectors=FILE names the vectors.
`timescale 1ns / 1ps

module testbench;
{declarations}
  {module} dut (
{connections}
  );

  reg [8*4096-1:0] path;
  reg [63:0] period, steps = 0, mismatches = 0, unknown_until = 0;
  integer file;

  initial begin
    if (!$value$plusargs("vectors=%s", path)) path = "{path}";
    file = $fopen(path, "r");
    if (file == 0) $fatal(1, "cannot open %0s", path);
    while ($fscanf(file, "%d{formats}", period{columns}) == {count}) begin
      #0.001;
{data}      #0.001;
{clock}      #0.998;
      #(period - 1);
{checks}      steps = steps + 1;
    end
    $display("%0d steps, %0d mismatches, no X after %0d ns", steps, mismatches, unknown_until);
    if (mismatches != 0) $fatal(1, "the pins differ from pulsesim's");
    $finish;
  end
endmodule
)";

constexpr const char* kCheck = R"(      if (^{0} === 1'bx) unknown_until = $time;
      if (|({0} ^ {1}) === 1'b1) begin
        if (mismatches < 10) $display("at %0d ns %0s is %h, not %h", $time, "{2}", {0}, {1});
        mismatches = mismatches + 1;
      end
)";

std::string escape_verilog_string(std::string_view text) {
  std::string escaped;
  for (const unsigned char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '`';
    escaped += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  return escaped;
}

/// `name` as a Verilog identifier: escaped, unless it is a simple one.
std::string escape_identifier(const std::string& name) {
  const auto is_simple = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return std::ranges::all_of(name, is_simple) && name[0] > '9' ? name : '\\' + name + ' ';
}

}  // namespace

std::string Testbench::get_vectors_path(const std::string& path) {
  const std::filesystem::path source(path);
  return source.extension() == ".vectors"
             ? path + ".vectors"
             : std::filesystem::path(path).replace_extension(".vectors").string();
}

Testbench::Testbench(const std::string& path, const logic::Dut& dut, std::string_view clock_port)
    : source_(path), vectors_(get_vectors_path(path)) {
  std::string declarations, formats, columns, data, clock, checks;
  std::vector<std::string> connections;
  for (const logic::Signal& port : dut.get_signals()) {
    if (port.kind == logic::Signal::Kind::kInner) continue;
    ports_.push_back(&port);
    const std::string vector = fmt::format("[{}:0] ", port.width - 1);
    // The prefixes keep a port's name apart from the testbench's own variables.
    const std::string pin = escape_identifier("pin_" + port.name);
    const std::string step = escape_identifier("step_" + port.name);
    declarations += fmt::format("  reg {}{};\n", vector, step);
    connections.push_back(fmt::format("      .{}({})", escape_identifier(port.name), pin));
    formats += " %h";
    columns += ", " + step;
    if (port.kind == logic::Signal::Kind::kInput) {
      declarations += fmt::format("  reg {}{} = {};\n", vector, pin, port.get());
      (port.name == clock_port ? clock : data) += fmt::format("      {} = {};\n", pin, step);
    } else {
      declarations += fmt::format("  wire {}{};\n", vector, pin);
      checks += fmt::format(kCheck, pin, step, escape_verilog_string(port.name));
    }
  }
  using namespace fmt::literals;
  source_.write(
      fmt::format(kTestbench, "declarations"_a = declarations, "module"_a = dut.get_module(),
                  "connections"_a = fmt::to_string(fmt::join(connections, ",\n")),
                  "path"_a = escape_verilog_string(get_vectors_path(path)), "formats"_a = formats,
                  "columns"_a = columns, "count"_a = ports_.size() + 1, "data"_a = data,
                  "clock"_a = clock, "checks"_a = checks));
}

void Testbench::add_step(std::uint64_t period) {
  line_ = fmt::format_int(period).c_str();
  for (const logic::Signal* const port : ports_) {
    line_ += ' ';
    const auto* const bytes = static_cast<const std::uint8_t*>(port->data);
    for (int digit = (port->width - 1) / 4; digit >= 0; --digit) {
      line_ += "0123456789abcdef"[bytes[digit / 2] >> digit % 2 * 4 & 0xf];
    }
  }
  line_ += '\n';
  byte_count_ += line_.size();
  if (byte_count_ > 1 << 30) {
    throw InputError("the testbench's vectors would take more than 1 GiB; shorten the stimulus");
  }
  vectors_.write(line_);
}

void Testbench::finish() {
  vectors_.commit();
  source_.commit();
}

}  // namespace pulsesim::wdl
