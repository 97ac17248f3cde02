// The lane compiler's passes from netlist to period, on designs small enough to work out by hand.
#include <gmock/gmock.h>

#include <bit>

#include "sim/logic/lanes/constant_propagation.h"
#include "sim/logic/lanes/pulse_counter.h"

namespace pulsesim::lanes {
namespace {

using Function = logic::Netlist::Function;
using Net = logic::Netlist::Net;
using testing::ElementsAre;

/// A shift register of two stages, a flip-flop `phase` that toggles, and a weight that the port
/// loads. Each test adds what feeds the output.
class SmallDesign : public testing::Test {
 protected:
  SmallDesign() {
    netlist.inputs = {{"rst_n", {reset}}, {"port", {port}}, {"in", {in}}};
    netlist.wires["prbs"] = {low, high};
    netlist.flops = {{add_gate(Function::kNot, phase), phase, reset, false},
                     {low, high, reset, true},
                     {add_gate(Function::kXor, low, high), low, reset, true},
                     {port, weight}};
  }

  Net add_net() { return netlist.nets++; }

  Net add_gate(Function function, Net a, Net b = 0, Net select = 0) {
    netlist.gates.push_back({function, {a, b, select}, add_net()});
    return netlist.gates.back().out;
  }

  /// A flip-flop that takes `d` at the end of each odd clock.
  Net add_odd_clock_flop(Net d, Net reset_n) {
    const Net q = add_net();
    netlist.flops.push_back({add_gate(Function::kMux, q, d, phase), q, reset_n, false});
    return q;
  }

  Circuit import_with_output(Net output) {
    netlist.outputs["out"] = {output};
    return import_circuit(graph, netlist, constraints);
  }

  Net add_product() { return add_gate(Function::kAnd, add_gate(Function::kXor, in, weight), low); }

  template <class Action>
  static void expect_rejection(const Action& action, const std::string& reason) {
    EXPECT_THAT(action, testing::ThrowsMessage<UnsupportedDesignError>(testing::HasSubstr(reason)));
  }

  logic::Netlist netlist;
  const Net reset = add_net(), port = add_net(), in = add_net();
  const Net low = add_net(), high = add_net(), phase = add_net(), weight = add_net();
  DesignConstraints constraints{"rst_n", "out", "prbs", {"port"}, {}, {}, {"in"}, 4, {2}, 2};
  Graph graph;
};

TEST(Graph, FoldsConstantsAndSharesGates) {
  Graph graph;
  const Lit a = graph.make_variable();
  const Lit b = graph.make_variable();
  EXPECT_EQ(graph.make_and(a, invert(a)), kFalse);
  EXPECT_EQ(graph.make_xor(a, invert(a)), kTrue);
  EXPECT_EQ(graph.make_mux(kTrue, a, b), a);
  EXPECT_EQ(graph.make_and(a, b), graph.make_and(b, a));
  EXPECT_EQ(graph.make_xor(invert(a), b), invert(graph.make_xor(b, a)));
  EXPECT_NE(graph.make_xor(a, b), graph.make_and(a, b));
}

TEST_F(SmallDesign, ImportClassifiesRegistersAndRemovesDeadOnes) {
  add_odd_clock_flop(in, reset);
  const Circuit circuit = import_with_output(add_odd_clock_flop(add_product(), reset));
  EXPECT_EQ(circuit.config_registers.size(), 1U);
  EXPECT_EQ(circuit.state_registers.size(), 4U);
  EXPECT_THAT(circuit.lfsr_matrix, ElementsAre(0b11, 0b01));
}

TEST_F(SmallDesign, ImportRejectsUnsupportedDesigns) {
  expect_rejection([&] { import_with_output(add_product()); }, "without passing a register");
  expect_rejection([&] { import_with_output(add_odd_clock_flop(port, reset)); },
                   "port's pins reach");
  netlist.flops[2].d = add_gate(Function::kAnd, low, high);
  expect_rejection([&] { import_with_output(low); }, "not made of XOR gates");
  add_gate(Function::kNot, reset);
  expect_rejection([&] { import_with_output(low); }, "reads the reset pin");
}

TEST_F(SmallDesign, UnrollFollowsTheShiftRegister) {
  const Circuit circuit = import_with_output(low);
  const UnrolledPeriod period = unroll(graph, circuit, constraints, {kTrue, kTrue});
  EXPECT_THAT(period.outputs, ElementsAre(kTrue, kFalse, kTrue, kTrue));
  EXPECT_THAT(get_next_lits(period.state), ElementsAre(kFalse, kTrue));
  EXPECT_EQ(period.streams[0], period.streams[1]);
  EXPECT_NE(period.streams[1], period.streams[2]);
}

TEST_F(SmallDesign, PropagatesACounterThatDividesThePeriod) {
  const UnrolledPeriod period = propagate_constants(
      graph, import_with_output(add_odd_clock_flop(add_product(), reset)), constraints);
  EXPECT_EQ(period.state.size(), 3U);
  EXPECT_THAT(find_sample_points(graph, period, constraints), ElementsAre(0, 2));
}

TEST_F(SmallDesign, RejectsAnOutputThatChangesBetweenSteps) {
  const Circuit circuit = import_with_output(low);
  expect_rejection([&] { std::ignore = propagate_constants(graph, circuit, constraints); },
                   "can change on clock 1");
}

TEST_F(SmallDesign, EliminatesUnobservedLogic) {
  UnrolledPeriod period = propagate_constants(
      graph, import_with_output(add_odd_clock_flop(add_product(), reset)), constraints);
  eliminate_dead_code(graph, period, {2}, 2);
  EXPECT_EQ(period.state.size(), 2U);
  EXPECT_THAT(find_sample_points(graph, period, constraints), ElementsAre(0));
}

TEST_F(SmallDesign, RejectsObservablePowerUpState) {
  UnrolledPeriod period = propagate_constants(
      graph, import_with_output(add_odd_clock_flop(add_product(), 1)), constraints);
  expect_rejection([&] { eliminate_dead_code(graph, period, {0}, 2); }, "power-up");
}

TEST(PulseCounter, AddsTheMaskedPulses) {
  Graph graph;
  UnrolledPeriod period;
  period.outputs = graph.make_variables(3);
  const Lits counter = add_pulse_counter(graph, period, period.outputs, 4);
  for (unsigned all = 0; all < 1024; ++all) {
    const unsigned pulses = all & 7, masks = all >> 3 & 7, before = all >> 6;
    Rewrite value(graph);
    for (unsigned bit = 0; bit < 4; ++bit) value.bind(counter[bit], before >> bit & 1);
    for (unsigned bit = 0; bit < 3; ++bit) {
      value.bind(period.outputs[bit], pulses >> bit & 1);
      value.bind(period.masks[bit], masks >> bit & 1);
    }
    unsigned after = 0;
    for (unsigned bit = 0; bit < 4; ++bit) after |= value(period.state[bit].next) << bit;
    ASSERT_EQ(after, (before + std::popcount(pulses & masks)) % 16);
  }
}

}  // namespace
}  // namespace pulsesim::lanes
