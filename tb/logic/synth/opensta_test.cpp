// The mapped netlist against the RTL, and its timing and energy against OpenSTA's.
//
// Debian 12's OpenSTA, 2.0.17, ignores the activity of single pins and charges a clock pin twice,
// so the total energy is compared with recorded figures. The environment variable STA may name the
// OpenSTA 2.3.1 that gave them (see docs/synthesis.md), to measure them again.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <sstream>

#include "sim/logic/sweep/sweep.h"
#include "sim/logic/synth/mapping.h"
#include "sim/logic/synth/summary.h"
#include "sim/neuron/library/rtl_library.h"
#include "tb/harness/sandbox.h"

namespace pulsesim::test {
namespace {

constexpr const char* kLibertyPath = "/usr/share/qflow/tech/osu035/osu035_stdcells.lib";
constexpr double kPeriodNs = 100;

class MappedModule : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(kLibertyPath))
      GTEST_SKIP() << "qflow-tech-osu035 is not installed";
    const TextFile liberty = TextFile::read(kLibertyPath, 16);
    library_ = synth::parse_cell_library(liberty);
    design_ =
        logic::load_design({.top = GetParam()}, get_rtl_library(), logic::Optimization::kNone);
    mapping_ = synth::map_to_cells(design_.spec, get_rtl_library(), liberty, library_,
                                   {.writes_cell_verilog = true});
    timing_ = synth::analyze_timing(mapping_.netlist);
    sandbox_.write("cells.v", mapping_.cell_verilog);
    for (const auto& [port, bus] : design_.netlist.inputs) {
      if (port == "clk_i" || port == "rst_ni") continue;
      stimulus_.inputs.push_back({port});
      stimulus_.levels.push_back(0.4);
    }
  }

  synth::CycleEnergy compute_energy(const std::vector<double>& toggle_rates) const {
    return synth::summarize_netlist(mapping_.netlist, library_, timing_, toggle_rates)
        .total.energy.value_or(synth::CycleEnergy{});
  }

  /// The numbers on the output line that starts with `key`.
  std::vector<double> run_opensta(const std::string& commands, const std::string& key) const {
    sandbox_.write("run.tcl", fmt::format(R"(read_liberty {}
read_verilog cells.v
link_design {}
create_clock -name clock -period {} [get_ports clk_i]
foreach port [all_inputs] {{
  if {{[get_full_name $port] ni {{clk_i rst_ni}}}} {{ set_input_delay 0 -clock clock $port }}
}}
set_output_delay 0 -clock clock [all_outputs]
{})",
                                          kLibertyPath, GetParam(), kPeriodNs, commands));
    const std::string output = sandbox_.shell("${STA:-sta} -no_init -no_splash -exit run.tcl").out;
    EXPECT_TRUE(output.contains(key) && !output.contains("not found")) << output;
    std::istringstream line(output.substr(output.rfind(key) + key.size()));
    return {std::istream_iterator<double>(line), {}};
  }

  synth::CycleEnergy measure_opensta_energy(const std::string& activity_commands) const {
    const std::vector<double> watts =
        run_opensta(activity_commands + "\nreport_power -digits 6\n", "\nTotal ");
    return {watts.at(0) * kPeriodNs * 1000, watts.at(1) * kPeriodNs * 1000};
  }

  Sandbox sandbox_;
  synth::CellLibrary library_;
  logic::Design design_;
  synth::Mapping mapping_;
  synth::Timing timing_;
  sweep::Stimulus stimulus_;
};

INSTANTIATE_TEST_SUITE_P(Synth, MappedModule,
                         testing::Values("pn_addie", "pn_sigmoid", "pn_window_decoder"),
                         [](const auto& parameter) { return parameter.param; });

TEST_P(MappedModule, AgreesWithRtlAndOpenSta) {
  const logic::Design mapped = synth::expand_cells(mapping_.netlist, design_);
  std::array<std::map<std::string, std::string>, 2> sums;
  for (const int side : {0, 1}) {
    const sweep::SweepResult result = sweep::run_sweep(side == 0 ? design_ : mapped, stimulus_, {});
    for (std::size_t output = 0; output < result.outputs.size(); ++output)
      sums[side][result.outputs[output]] = result.get_estimate(0, output).sum;
  }
  EXPECT_EQ(sums[0], sums[1]);

  const std::map<std::string, double> recorded_energies{
      {"pn_addie", 16.74}, {"pn_sigmoid", 29.09}, {"pn_window_decoder", 75.94}};
  const sweep::SwitchingActivity activity = sweep::count_toggles(mapped, stimulus_);
  EXPECT_NEAR(
      compute_energy(activity.toggles_per_cycle).get_total() / recorded_energies.at(GetParam()), 1,
      0.1);

  if (sandbox_.shell("command -v ${STA:-sta}").status != 0)
    GTEST_SKIP() << "OpenSTA is not installed";
  const double delay = kPeriodNs - run_opensta("report_worst_slack -digits 4", "worst slack").at(0);
  EXPECT_NEAR(std::ranges::max(timing_.path_delays), delay, 0.02 * delay);

  if (sandbox_.shell("${STA:-sta} -version").out.starts_with("2.0.")) {
    for (const double rate : {0.0, 0.25}) {
      std::vector<double> toggle_rates(mapping_.netlist.net_count, rate);
      toggle_rates[mapping_.netlist.inputs.at("clk_i").front()] = 2;
      const synth::CycleEnergy actual = compute_energy(toggle_rates);
      const synth::CycleEnergy expected =
          measure_opensta_energy(fmt::format("set_power_activity -global -activity {}", rate));
      EXPECT_NEAR(actual.switching, expected.switching, 0.02 * expected.switching);
      if (rate > 0) continue;
      EXPECT_NEAR(actual.internal, expected.internal / 2, 0.01 * expected.internal);
    }
    return;
  }

  std::string commands;
  for (const synth::CellInstance& instance : mapping_.netlist.instances) {
    for (std::size_t pin = 0; pin < instance.nets.size(); ++pin) {
      const logic::Netlist::Net net = instance.nets[pin];
      commands += fmt::format("sta::set_power_pin_activity [get_pins {}/{}] {} {}\n", instance.name,
                              instance.cell->pins[pin].name, activity.toggles_per_cycle[net],
                              activity.high_fractions[net]);
    }
  }
  const double expected = measure_opensta_energy(commands).get_total();
  const double actual = compute_energy(activity.toggles_per_cycle).get_total();
  fmt::print("{}: {:.2f} pJ per cycle; OpenSTA gives {:.2f}\n", GetParam(), actual, expected);
  EXPECT_NEAR(actual, expected, 0.1 * expected);
}

}  // namespace
}  // namespace pulsesim::test
