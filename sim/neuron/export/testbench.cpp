#include <fmt/format.h>

#include "sim/neuron/export/export.h"
#include "sim/neuron/export/verilog_text.h"
#include "sim/support/csv_writer.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

constexpr std::string_view kTestbench =
    R"(// Written by pulsesim export. It prints a row of pulse counts for each pattern.
`default_nettype none

module {name}_tb;

  localparam INPUTS = {inputs}, NEURONS = {neurons}, PATTERNS = {patterns};
  localparam [63:0] SAMPLES = 64'd{samples};

  reg [12:0] stored[0:PATTERNS*INPUTS-1];
  reg [63:0] ones[0:NEURONS-1];
  reg [63:0] samples;
  reg [13*INPUTS-1:0] levels, next_levels;
  reg clk = 1'b0, rst_n = 1'b1;
  wire [NEURONS-1:0] pulses;
  wire sample;
  integer pattern, k;

  {name}_board u_board (
      .clk_i(clk), .rst_ni(rst_n), .levels_i(levels), .pulses_o(pulses), .sample_o(sample));

  task tick;
    begin
      #5 clk = 1'b1;
      #5 clk = 1'b0;
    end
  endtask

  initial begin
{stored}
    $write("pattern");
{header}    $write("\n");

    for (pattern = 0; pattern < PATTERNS; pattern = pattern + 1) begin
      for (k = 0; k < INPUTS; k = k + 1) next_levels[13*k+:13] = stored[pattern*INPUTS+k];
      for (k = 0; k < NEURONS; k = k + 1) ones[k] = 0;
      levels = next_levels;
      rst_n = 1'b0;
      tick;
      rst_n = 1'b1;

      samples = 0;
      while (samples < SAMPLES) begin
        if (sample) begin
          for (k = 0; k < NEURONS; k = k + 1) ones[k] = ones[k] + {{63'd0, pulses[k]}};
          samples = samples + 1;
        end
        tick;
      end

      $write("%0d", pattern + 1);
      for (k = 0; k < NEURONS; k = k + 1) $write(",%0d", ones[k]);
      $write("\n");
    end
  end

endmodule

`default_nettype wire
)";

}  // namespace

void check_testbench_size(const Network& network, std::size_t pattern_count) {
  if (pattern_count * network.inputs.size() <= kMaxTestbenchLevels) return;
  throw InputError(fmt::format(
      "{} patterns of {} inputs are more than the {} levels that a testbench holds; give fewer "
      "patterns",
      format_grouped(pattern_count), format_grouped(network.inputs.size()),
      format_grouped(kMaxTestbenchLevels)));
}

std::string export_testbench(const Network& network, const Job& job, const std::string& name) {
  std::string stored;
  for (std::size_t k = 0; k < job.patterns.levels.size(); ++k) {
    stored += fmt::format("    stored[{}] = 13'd{};\n", k, job.patterns.levels[k]);
  }
  std::string header;
  for (const Neuron& neuron : network.neurons) {
    header +=
        fmt::format("    $write(\",%s\", {});\n",
                    format_verilog_string(escape_csv_text(escape_control_characters(neuron.name))));
  }
  using fmt::arg;
  return fmt::format(kTestbench, arg("name", name), arg("inputs", network.inputs.size()),
                     arg("neurons", network.neurons.size()), arg("patterns", job.patterns.count),
                     arg("samples", job.samples), arg("stored", stored), arg("header", header));
}

}  // namespace pulsesim::neuron
