// The faulty board in lanes, against the same board built from scalar devices.
#include <gtest/gtest.h>

#include <algorithm>

#include "sim/neuron/board/clocked_board.h"
#include "sim/neuron/chips/model_factory.h"
#include "sim/neuron/faults/faulty_board.h"
#include "tb/harness/random_network.h"
#include "tb/neuron/faults/scalar_simulator.h"

namespace pulsesim::test {
namespace {

class StuckChip final : public neuron::ChipDevice {
 public:
  StuckChip(const faults::Circuit& circuit, faults::Fault fault)
      : netlist_(circuit.netlist), simulator_(circuit, fault) {}

  void seed(std::uint32_t state) override {
    const logic::Netlist::Bus& stages = netlist_.wires.at("u_synapses.u_prbs.stages_q");
    for (logic::Netlist::Flop& flop : simulator_.flops) {
      const auto stage = std::ranges::find(stages, flop.q);
      if (stage != stages.end()) flop.reset_value = (state >> (stage - stages.begin()) & 1) != 0;
    }
  }

  void drive(const neuron::ChipInputs& pins) override {
    const std::pair<const char*, std::uint32_t> ports[] = {
        {"rst_ni", pins.rst_n}, {"rw_i", pins.rw}, {"addr_i", pins.addr},
        {"init_i", pins.init},  {"in_i", pins.in}, {"ud_i", pins.ud}};
    for (const auto& [port, bits] : ports) {
      int bit = 0;
      for (const logic::Netlist::Net net : netlist_.inputs.at(port))
        simulator_.set(net, (bits >> bit++ & 1) != 0);
    }
    simulator_.eval_combinational();
  }

  bool apply_posedge() override {
    simulator_.apply_posedge();
    simulator_.eval_combinational();
    return simulator_[netlist_.outputs.at("out_o").front()];
  }

  neuron::ChipOutputs outputs() const override { throw std::logic_error("a board reads only Out"); }

 private:
  const logic::Netlist& netlist_;
  ScalarSimulator simulator_;
};

/// The reference model in every instance but one.
class StuckFactory final : public neuron::DeviceFactory {
 public:
  StuckFactory(const faults::Circuit& circuit, neuron::BoardFault fault)
      : circuit_(circuit), fault_(fault) {}

  std::unique_ptr<neuron::ChipDevice> create_chip(neuron::ChipKind kind) override {
    if (instances_++ != fault_.instance) return model_->create_chip(kind);
    return std::make_unique<StuckChip>(circuit_, fault_.fault);
  }
  std::unique_ptr<neuron::EncoderDevice> create_encoder() override {
    return model_->create_encoder();
  }
  std::unique_ptr<neuron::EncoderDevice> create_shared_encoder() override {
    return model_->create_shared_encoder();
  }
  std::unique_ptr<neuron::InverterDevice> create_inverters() override {
    return model_->create_inverters();
  }

 private:
  const faults::Circuit& circuit_;
  neuron::BoardFault fault_;
  std::size_t instances_ = 0;
  std::unique_ptr<neuron::DeviceFactory> model_ = neuron::make_model_factory();
};

neuron::Counts count_pattern(const neuron::Job& job, neuron::DeviceFactory& factory,
                             std::size_t pattern) {
  neuron::ClockedBoard board(job, factory);
  for (board.start(pattern); !board.finished(); board.apply_posedge()) board.drive();
  return board.counts();
}

struct BoardCase {
  const char* name;
  std::vector<neuron::ChipKind> kinds;  // assigned to the neurons in turn
  bool has_loops;
  std::size_t pattern_count;
  std::uint64_t sample_count;
};

std::ostream& operator<<(std::ostream& out, const BoardCase& board_case) {
  return out << board_case.name;
}

class FaultyBoard : public testing::TestWithParam<BoardCase> {
 protected:
  FaultyBoard() {
    neuron::Network network =
        make_random_network({GetParam().kinds.front(), 2, 3, GetParam().has_loops, 0, 4}, random_);
    network.invert_inputs = true;
    if (GetParam().kinds.size() > 1) network.neurons[1].chip = GetParam().kinds[1];
    job_ = neuron::make_job(neuron::make_board(network),
                            make_random_patterns(GetParam().pattern_count, 2, random_),
                            GetParam().sample_count, 9);
  }

  /// Simulates the last block of patterns, and returns the index in it of the last pattern.
  std::size_t run_last_block(neuron::FaultyBoard& simulation) const {
    const std::size_t index = (job_.patterns.count - 1) % simulation.get_block_size();
    simulation.run_block(0, [](std::size_t) {});
    simulation.run_block(job_.patterns.count - 1 - index, [](std::size_t) {});
    return index;
  }

  static neuron::Counts sum_batches(const neuron::FaultyBoard& simulation,
                                    std::optional<std::size_t> fault, std::size_t pattern) {
    neuron::Counts counts;
    for (std::size_t instance = 0; instance < 3; ++instance) {
      counts.push_back(std::ranges::fold_left(simulation.get_counts(fault, pattern, instance), 0UL,
                                              std::plus{}));
    }
    return counts;
  }

  SplitMix random_{5};
  neuron::Job job_;
};

using enum neuron::ChipKind;
INSTANTIATE_TEST_SUITE_P(Boards, FaultyBoard,
                         testing::Values(BoardCase{"Looped1995", {k1995}, true, 2, 12},
                                         BoardCase{"Layered1995", {k1995}, false, 300, 12},
                                         BoardCase{"LoopedPlus", {kPlus}, true, 2, 24},
                                         BoardCase{"LayeredPlus", {kPlus}, false, 300, 24},
                                         BoardCase{
                                             "LoopedMixed", {kPlus, kDistance}, true, 40, 24}),
                         testing::PrintToStringParamName());

TEST_P(FaultyBoard, MatchesScalarGateSimulation) {
  const neuron::BoardModel board(job_.board, job_.seeds, {0, 1, 2});
  const auto get_model = [&](std::size_t instance) -> auto& {
    return board.get_model(job_.board.inputs + instance);
  };
  std::vector<neuron::BoardFault> all = {{1, {get_model(1).circuit.clock, true}}};
  while (all.size() < (job_.patterns.count < 10 ? 300 : 60)) {
    const std::size_t instance = all.size() / 15 % 3;
    const std::vector<faults::Fault>& candidates = get_model(instance).circuit.faults;
    const faults::Fault fault = candidates[random_.next_below(candidates.size())];
    if (get_model(instance).is_observable(fault.net)) all.push_back({instance, fault});
  }
  neuron::FaultyBoard simulation(board, job_.patterns, {job_.warmup, job_.samples / 2, 2}, all);
  const std::size_t pattern = run_last_block(simulation);
  const neuron::Counts fault_free = sum_batches(simulation, std::nullopt, pattern);
  EXPECT_EQ(fault_free,
            count_pattern(job_, *neuron::make_model_factory(), job_.patterns.count - 1));

  // Scalar simulation is slow, so it checks a few faults that change a count, and a few that do
  // not.
  std::array remaining_counts{2, job_.patterns.count < 10 ? 7 : 3};
  for (std::size_t fault = 0; fault < all.size(); ++fault) {
    const neuron::Counts actual = sum_batches(simulation, fault, pattern);
    int& remaining_count = remaining_counts[actual == fault_free ? 0 : 1];
    if (remaining_count == 0) continue;
    --remaining_count;
    const faults::Circuit& circuit = get_model(all[fault].instance).circuit;
    StuckFactory factory(circuit, all[fault]);
    EXPECT_EQ(actual, count_pattern(job_, factory, job_.patterns.count - 1))
        << circuit.sites[all[fault].fault.net].name;
  }
  EXPECT_EQ(remaining_counts[0] + remaining_counts[1], 0);
}

// With bit flips enabled, no logic is shared or unrolled, so that mode checks the specialization.
TEST_P(FaultyBoard, MatchesUnspecializedSimulationOfEveryFault) {
  const neuron::BoardModel specialized(job_.board, job_.seeds, {0, 1, 2});
  const neuron::BoardModel plain(job_.board, job_.seeds, {0, 1, 2}, 1e-30);
  const neuron::DeviceModel& model = specialized.get_model(job_.board.inputs + 1);
  std::vector<neuron::BoardFault> all;
  while (all.size() < (job_.patterns.count < 10 ? 200 : 40)) {
    const faults::Fault fault =
        model.circuit.faults[random_.next_below(model.circuit.faults.size())];
    if (model.partition.is_in_cone[fault.net] == (all.size() % 2 == 0)) all.push_back({1, fault});
  }
  neuron::FaultyBoard actual(specialized, job_.patterns, {job_.warmup, job_.samples}, all);
  neuron::FaultyBoard expected(plain, job_.patterns, {job_.warmup, job_.samples}, all);
  run_last_block(expected);
  const std::size_t pattern = run_last_block(actual);
  for (std::size_t fault = 0; fault < all.size(); ++fault) {
    EXPECT_EQ(sum_batches(actual, fault, pattern), sum_batches(expected, fault, pattern))
        << model.circuit.sites[all[fault].fault.net].name;
  }
}

TEST_P(FaultyBoard, MatchesModelWhenNoBitFlips) {
  const neuron::BoardModel board(job_.board, job_.seeds, {0, 1, 2}, 1e-30);
  neuron::FaultyBoard simulation(board, job_.patterns, {job_.warmup, job_.samples}, {});
  const std::size_t pattern = run_last_block(simulation);
  EXPECT_EQ(sum_batches(simulation, std::nullopt, pattern),
            count_pattern(job_, *neuron::make_model_factory(), job_.patterns.count - 1));
}

}  // namespace
}  // namespace pulsesim::test
