#include "sim/logic/lanes/executable.h"
#include "sim/logic/lanes/import.h"
#include "sim/logic/lanes/logic_block.h"
#include "sim/logic/sweep/engine.h"

namespace pulsesim::sweep {
namespace {

enum : lanes::BufferId { kConstants, kInputs, kOutputs, kState };

class LaneEngine final : public Engine {
 public:
  LaneEngine(const Testbench& testbench, const logic::Netlist::Bus& observed_nets)
      : testbench_(testbench), observed_nets_(observed_nets) {
    block_count = lanes::get_lane_count(set_) / kBlockLaneCount;
    output_count = observed_nets.size();
    cycle_ = compile_cycle(false);
    if (!testbench.resets.empty()) reset_cycle_ = compile_cycle(true);
    word_cycle_seconds = 2e-10 * static_cast<double>(cycle_.get_instruction_count());
  }

  std::unique_ptr<Simulator> create_simulator() const override {
    return std::make_unique<LaneSimulator>(*this);
  }

 private:
  class LaneSimulator final : public Simulator {
   public:
    explicit LaneSimulator(const LaneEngine& engine) : engine_(engine) {}

    void initialize(std::size_t /*lane_count*/) override {
      state_.clear();
      for (const logic::Netlist::Flop& flop : engine_.testbench_.get_netlist().flops) {
        state_.insert(state_.end(), engine_.block_count, Block::fill(flop.initial_value));
      }
    }

    void run(const EngineBuffers& buffers, std::size_t cycle_count, bool is_in_reset) override {
      (is_in_reset ? engine_.reset_cycle_ : engine_.cycle_)
          .run(std::array<void*, 4>{buffers.constants, buffers.inputs, buffers.outputs,
                                    state_.data()},
               cycle_count);
    }

   private:
    const LaneEngine& engine_;
    std::vector<Block> state_;
  };

  /// A value that is the same at every point is folded into the logic, as are the resets.
  lanes::Lits read_port(lanes::Graph& graph, lanes::LogicBlock& block,
                        const Testbench::Port& port) const {
    const Stimulus& stimulus = testbench_.stimulus;
    bool is_fixed = port.kind == InputKind::kValue;
    for (std::size_t point = 1; is_fixed && point < stimulus.point_count; ++point) {
      is_fixed = stimulus.get_level(point, port.input) == stimulus.get_level(0, port.input);
    }
    lanes::Lits bits;
    for (std::uint32_t bit = 0; bit < port.width; ++bit) {
      const lanes::WordAddress address{port.kind == InputKind::kValue ? kConstants : kInputs,
                                       static_cast<std::uint32_t>(port.first_slot + bit)};
      bits.push_back(is_fixed ? lanes::Lit{get_level_bit(stimulus.get_level(0, port.input), bit)}
                              : block.add_input(graph, address));
    }
    return bits;
  }

  lanes::Executable compile_cycle(bool is_in_reset) const {
    const logic::Netlist& netlist = testbench_.get_netlist();
    lanes::Graph graph;
    lanes::LogicBlock block;
    std::map<std::string, lanes::Lits> inputs;
    for (const Testbench::Port& port : testbench_.ports) {
      inputs[port.name] = is_in_reset && port.kind != InputKind::kValue
                              ? lanes::Lits(port.width, lanes::kFalse)
                              : read_port(graph, block, port);
    }
    for (const logic::ResetPort& reset : testbench_.resets) {
      inputs[reset.name] = {lanes::Lit{reset.active_level == is_in_reset}};
    }
    lanes::Lits state;
    for (std::uint32_t flop = 0; flop < netlist.flops.size(); ++flop) {
      state.push_back(block.add_input(graph, {kState, flop}));
    }
    const lanes::ClockLogic clock = lanes::import_clock(graph, netlist, inputs, state);
    for (std::uint32_t flop = 0; flop < netlist.flops.size(); ++flop) {
      block.add_output({kState, flop}, clock.next_state[flop]);
    }
    for (std::uint32_t index = 0; index < observed_nets_.size(); ++index) {
      block.add_output({kOutputs, index}, clock.nets[observed_nets_[index]]);
    }
    const std::array<lanes::BufferLayout, 3> layouts{
        {{}, {.stride = testbench_.input_slot_count}, {.stride = output_count}}};
    const auto effort = is_in_reset ? lanes::Effort::kLow : lanes::Effort::kNormal;
    return {lanes::compile_logic(graph, block, set_, effort), set_, layouts};
  }

  const Testbench& testbench_;
  logic::Netlist::Bus observed_nets_;
  lanes::InstructionSet set_ = lanes::select_instruction_set();
  lanes::Executable cycle_;
  lanes::Executable reset_cycle_;
};

}  // namespace

std::unique_ptr<Engine> make_lane_engine(const Testbench& testbench,
                                         const logic::Netlist::Bus& observed_nets) {
  return std::make_unique<LaneEngine>(testbench, observed_nets);
}

}  // namespace pulsesim::sweep
