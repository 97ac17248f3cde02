#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/neuron/export/export.h"
#include "sim/neuron/export/verilog_text.h"
#include "sim/neuron/library/rtl_library.h"

namespace pulsesim::neuron {
namespace {

constexpr std::string_view kBoardHead =
    R"(// Written by pulsesim export: {neurons} chips, their host and {inputs} input encoders.
//
// Set the levels and take rst_ni low. Once it is high again the board loads its weights and
// settles. From then on, count the pulses on each rising edge at which sample_o is high.
/* verilator lint_off DECLFILENAME */
`default_nettype none

module {name}_board (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire [{top_level}:0] levels_i,  // 13 bits for each input: its density in 4,096ths
    output wire [{top_neuron}:0] pulses_o,  // a bit for each neuron
    output wire sample_o
);

  wire chips_rst_n, write, odd;
  wire [5:0] word;

  pn_host #(.WORDS({words}), .SAMPLE_CLOCKS({sample_clocks}), .WARM_UP(64'd{warm_up})) u_host (
      .clk_i(clk_i), .rst_ni(rst_ni), .chips_rst_no(chips_rst_n), .write_o(write), .word_o(word),
      .odd_o(odd), .sample_o(sample_o));

)";

constexpr std::string_view kEncoderInstance = R"(
  // Input {name}: {scaling}.
  pn_input_encoder #(.SEED(31'h{seed:x}), .SHARED(1'b{shared:d})) u_input{number} (
      .clk_i(clk_i), .rst_ni(chips_rst_n), .level_i(levels_i[{bit}+:13]), .pulse_o({wire}));
)";

constexpr std::string_view kNeuronInstance = R"(
  // Neuron {name}.
  pn_neuron #(
      .CHIP("{chip}"), .SEED(27'h{seed:x}), .INVERT_IN(16'h{invert:x}), .NEGATIVE(17'h{negative:x}), .WORDS({words}),
      .WRITES({{{writes}}})
  ) u_neuron{number} (
      .clk_i(clk_i), .rst_ni(chips_rst_n), .write_i(write), .word_i(word), .odd_i(odd),
      .sources_i({{{sources}}}), .pulse_o(neuron{number}));
  assign pulses_o[{number}] = neuron{number};
)";

/// Whether a board can instantiate the module in this file of rtl/.
bool is_board_source(std::string_view path) {
  constexpr std::array kUnusedPrefixes{"blocks/",
                                       "para/",
                                       "thesis/",
                                       "board/pn_pads",
                                       "distance/pn_argmax",
                                       "distance/pn_selector",
                                       "distance/pn_center_follower"};
  return std::ranges::none_of(kUnusedPrefixes,
                              [&](const char* prefix) { return path.starts_with(prefix); });
}

/// One wire for each source: a simulator would evaluate every reader of a bus on any change.
std::vector<std::string> name_source_wires(const Board& board) {
  std::vector<bool> is_read(board.inputs + board.instances.size());
  for (const ChipInstance& instance : board.instances) {
    for (const std::size_t source : instance.sources) is_read[source] = true;
  }
  std::vector<std::string> wires;
  wires.reserve(is_read.size());
  for (std::size_t i = 0; i < board.inputs; ++i) {
    wires.push_back(fmt::format("{}input{}", is_read[i] ? "" : "unused_", i));
  }
  for (std::size_t s = 0; s < board.instances.size(); ++s)
    wires.push_back(fmt::format("neuron{}", s));
  return wires;
}

/// How the user's logic must turn a raw value into this input's level.
std::string describe_scaling(const Input& input) {
  const Preprocessing& steps = input.preprocessing;
  const std::string column = format_verilog_string(input.get_column_name());
  if (steps.indicates_missing) return fmt::format("level 4096 if {} is missing, else 0", column);
  if (!steps.category.empty()) {
    return fmt::format("level 4096 if {} is {}, else 0", column,
                       format_verilog_string(steps.category));
  }
  std::string text = steps.breakpoints.empty()
                         ? fmt::format("level 0 is {} and level 4096 is {}", input.low, input.high)
                         : "piecewise linear through (value, level)";
  for (const auto& [value, density] : steps.breakpoints) {
    text += fmt::format(" ({}, {})", value, density_to_level(density));
  }
  if (steps.missing_value) text += fmt::format("; a missing value is {}", *steps.missing_value);
  return text;
}

std::string format_writes(const ChipInstance& instance) {
  constexpr std::size_t kPerLine = 6;
  std::string text;
  for (std::size_t k = 0; k < instance.writes.size(); ++k) {
    if (k > 0) text += k % kPerLine == 0 ? ",\n               " : ", ";
    text += fmt::format("20'h{:02x}_{:03x}", instance.writes[k].addr, instance.writes[k].value);
  }
  return text;
}

std::string format_sources(const ChipInstance& instance, const std::vector<std::string>& wires) {
  std::vector<std::string> pins;
  const std::size_t unused_count = kFanIn - instance.sources.size();
  if (unused_count > 0) pins.push_back(fmt::format("{}'d0", unused_count));
  for (std::size_t pin = instance.sources.size(); pin-- > 0;) {
    pins.push_back(wires[instance.sources[pin]]);
  }
  return fmt::format("{}", fmt::join(pins, ", "));
}

}  // namespace

std::string export_board(const Network& network, const Job& job, const std::string& name) {
  using fmt::arg;
  const Board& board = job.board;
  const std::size_t words = board.instances.front().writes.size();
  std::string text = fmt::format(
      kBoardHead, arg("name", name), arg("neurons", board.instances.size()),
      arg("inputs", board.inputs), arg("top_level", 13 * board.inputs - 1),
      arg("top_neuron", board.instances.size() - 1), arg("words", words),
      arg("sample_clocks", get_descriptor(board.chip).sample_clocks), arg("warm_up", job.warmup));

  const std::vector<std::string> wires = name_source_wires(board);
  for (const std::string& wire : wires) text += "  wire " + wire + ";\n";
  for (std::size_t i = 0; i < board.inputs; ++i) {
    const Input& input = network.inputs[i];
    text += fmt::format(kEncoderInstance, arg("name", format_verilog_string(input.name)),
                        arg("scaling", describe_scaling(input)),
                        arg("shared", board.encoder == EncoderKind::kShared),
                        arg("seed", job.seeds.encoders[i]), arg("number", i), arg("bit", 13 * i),
                        arg("wire", wires[i]));
  }
  for (std::size_t s = 0; s < board.instances.size(); ++s) {
    const ChipInstance& instance = board.instances[s];
    text +=
        fmt::format(kNeuronInstance, arg("name", format_verilog_string(network.neurons[s].name)),
                    arg("chip", get_descriptor(instance.chip).name), arg("seed", job.seeds.chips),
                    arg("invert", instance.invert_in), arg("negative", instance.negative),
                    arg("words", words), arg("writes", format_writes(instance)), arg("number", s),
                    arg("sources", format_sources(instance, wires)));
  }

  // The guard lets two exported boards share one design.
  text += "\nendmodule\n\n`default_nettype wire\n\n`ifndef PULSESIM_RTL\n`define PULSESIM_RTL\n";
  for (const auto& [path, source] : get_rtl_library()) {
    if (is_board_source(path)) text.append("\n").append(source);
  }
  return text + "\n`endif\n";
}

}  // namespace pulsesim::neuron
