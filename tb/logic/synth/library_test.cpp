// Liberty files, timing and energy, on a library small enough to compute by hand.
#include <gmock/gmock.h>

#include "sim/logic/synth/summary.h"

namespace pulsesim::test {
namespace {

// The units are ps and fF, and the load is the first index. The inverter's delay is
// 100 ps + 10 ps/fF x load + half of the input transition.
constexpr const char* kLibrary = R"lib(/* A comment. */
library (tiny) {
  time_unit : "1ps"; capacitive_load_unit (1, ff); leakage_power_unit : "1uW"; nom_voltage : 2;
  lu_table_template (t) {
    variable_1 : total_output_net_capacitance; variable_2 : input_net_transition;
    index_1 ("0, 10"); index_2 ("0, 100");
  }
  cell (INV) {
    area : 3; cell_leakage_power : 1;
    pin (A) { direction : input; capacitance : 20; }
    pin (Y) {
      direction : output; function : "A'";
      timing () {
        related_pin : "A"; timing_sense : negative_unate;
        cell_rise (t) { values ("100, 150", \
                                "200, 250"); }
        cell_fall (t) { values ("100, 150", "200, 250"); }
        rise_transition (scalar) { values ("40"); }
        fall_transition (scalar) { values ("40"); }
      }
      internal_power () {
        related_pin : "A";
        rise_power (scalar) { values ("30"); }
        fall_power (scalar) { values ("10"); }
      }
    }
  }
  cell (MIX) {
    pin (A, B, C) { direction : input; }
    pin (Y) { direction : output; function : "A B^C + !A&(B|C)'"; }
  }
})lib";

synth::CellLibrary parse_text(const std::string& text) {
  return synth::parse_cell_library(TextFile("t.lib", text));
}

TEST(CellLibrary, GivesHandComputedTimingAndEnergy) {
  const synth::CellLibrary library = parse_text(kLibrary);
  const synth::CellNetlist netlist = synth::parse_cell_netlist(
      ".inputs a\n.outputs z\n.gate INV A=n Y=y\n.cname u_last.g\n.gate INV A=a Y=n\n.cname "
      "g\n.conn y z\n",
      library);
  const std::vector<double> toggle_rates(netlist.net_count, 0.5);
  const synth::Summary summary =
      synth::summarize_netlist(netlist, library, synth::analyze_timing(netlist), toggle_rates);
  EXPECT_EQ(summary.total.area, 6);
  EXPECT_NEAR(summary.total.path_delay, 0.300 + 0.120, 1e-9);
  const synth::CycleEnergy energy = summary.total.energy.value_or(synth::CycleEnergy{});
  EXPECT_NEAR(energy.switching, 0.5 * 0.020 * 2 * 2 / 2, 1e-9);
  EXPECT_NEAR(energy.internal, 2 * 0.5 * 0.020, 1e-9);
  EXPECT_NEAR(energy.leakage, 2 * 0.001 * 0.420, 1e-9);
  EXPECT_EQ(summary.blocks.at(1).name, "last");
}

TEST(CellLibrary, ExpandsFunctionsWithLibertyPrecedence) {
  const synth::CellLibrary library = parse_text(kLibrary);
  const logic::Netlist gates =
      synth::expand_cells(synth::parse_cell_netlist(
                              ".inputs a b c\n.outputs y\n.gate MIX A=a B=b C=c Y=y\n", library),
                          {})
          .netlist;
  constexpr unsigned kA = 0xaa, kB = 0xcc, kC = 0xf0;  // truth tables
  std::vector<unsigned> values{0, 0xff, kA, kB, kC};
  values.resize(gates.nets);
  for (const logic::Netlist::Gate& gate : gates.gates) {
    using enum logic::Netlist::Function;
    const unsigned a = values[gate.in[0]], b = values[gate.in[1]];
    values[gate.out] = gate.function == kNot   ? a ^ 0xff
                       : gate.function == kAnd ? a & b
                       : gate.function == kOr  ? a | b
                                               : a ^ b;
  }
  EXPECT_EQ(values[gates.outputs.at("y").front()], ((kA & (kB ^ kC)) | (~kA & ~(kB | kC))) & 0xff);
}

TEST(CellLibrary, ReportsTheLocationOfAnError) {
  const std::pair<const char*, const char*> cases[] = {
      {"library (x) {\n cell (a) { area : big; } }", "t.lib:2:20: expected a number"},
      {"library (x) {\n cell (a) {", "unexpected end"},
      {"library (x) { }", "no cells"},
      {"module m; endmodule", "t.lib:1:8: expected ':' or '('"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT([&] { parse_text(text); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  }
}

}  // namespace
}  // namespace pulsesim::test
