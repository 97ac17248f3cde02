// One clock of a netlist, on constants.
#include "sim/logic/lanes/import.h"

#include <gmock/gmock.h>

namespace pulsesim::lanes {
namespace {

using Function = logic::Netlist::Function;
using testing::ElementsAre;

/// Flip-flop 0 samples `d` and is reset by `rst_n`. Flip-flop 1 samples 1, and is reset to 0 while
/// flip-flop 0 is high.
logic::Netlist make_reset_chain() {
  logic::Netlist netlist;
  netlist.nets = 7;
  netlist.inputs = {{"rst_n", {2}}, {"d", {3}}};
  netlist.gates = {{Function::kNot, {4}, 6}};
  netlist.flops = {{3, 4, 2, false, "first"}, {1, 5, 6, false, "second"}};
  return netlist;
}

TEST(Import, AnAsynchronousResetActsBeforeTheEdge) {
  Graph graph;
  const ClockLogic clock = import_clock(graph, make_reset_chain(),
                                        {{"rst_n", {kFalse}}, {"d", {kTrue}}}, {kTrue, kTrue});
  EXPECT_EQ(clock.nets[4], kFalse);
  EXPECT_EQ(clock.nets[5], kTrue);
  EXPECT_THAT(clock.next_state, ElementsAre(kFalse, kTrue));
}

TEST(Import, AnAsynchronousResetActsAfterTheEdge) {
  Graph graph;
  const ClockLogic clock = import_clock(graph, make_reset_chain(),
                                        {{"rst_n", {kTrue}}, {"d", {kTrue}}}, {kFalse, kTrue});
  EXPECT_EQ(clock.nets[5], kTrue);
  EXPECT_THAT(clock.next_state, ElementsAre(kTrue, kFalse));
}

TEST(Import, AFilterOverridesANet) {
  Graph graph;
  const auto stick_d_high = [](logic::Netlist::Net net, Lit driven) {
    return net == 3 ? kTrue : driven;
  };
  const ClockLogic clock =
      import_clock(graph, make_reset_chain(), {{"rst_n", {kTrue}}}, {kFalse, kFalse}, stick_d_high);
  EXPECT_EQ(clock.next_state[0], kTrue);
}

TEST(Import, RejectsAFlipFlopThatResetsItself) {
  Graph graph;
  logic::Netlist netlist = make_reset_chain();
  netlist.flops[0].reset_n = 6;
  EXPECT_THAT(
      [&] { return import_clock(graph, netlist, {}, {kFalse, kFalse}); },
      testing::ThrowsMessage<UnsupportedDesignError>(testing::HasSubstr("flip-flop first")));
}

}  // namespace
}  // namespace pulsesim::lanes
