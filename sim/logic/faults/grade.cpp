// Parallel fault simulation with fault dropping. Lane 0 of each batch is fault-free.
#include "sim/logic/faults/grade.h"

#include <algorithm>
#include <bit>

#include "sim/logic/faults/fault_simulator.h"
#include "sim/support/error.h"
#include "sim/support/tasks.h"

namespace pulsesim::faults {
namespace {

class Grader {
 public:
  Grader(const Circuit& circuit, std::span<const Fault> faults, const Stimulus& stimulus)
      : detections(faults.size()), circuit_(circuit), faults_(faults), stimulus_(stimulus) {
    const auto& ports = circuit.netlist.outputs;
    for (const auto& [port, bus] : ports) {
      OutputGroup group{observed_.size(), observed_.size() + bus.size()};
      observed_.append_range(bus);
      const auto enable = ports.find(port.substr(0, port.rfind('_')) + "_oe_o");
      if (port.ends_with("_o") && enable != ports.end() && enable->second.size() == 1) {
        group.enable = observed_.size();
        observed_.push_back(enable->second.front());
      }
      groups_.push_back(group);
    }
    std::vector<LiveFault> all;
    all.reserve(faults.size());
    for (std::size_t index = 0; index < faults.size(); ++index) all.push_back({index});
    pack_batches(all);
  }

  bool is_finished() const { return batches_.empty(); }

  void run_cycles(std::size_t first_cycle, std::size_t cycle_count) {
    const std::size_t input_count = circuit_.inputs.size();
    inputs_.resize(cycle_count * input_count);
    for (std::size_t cycle = 0; cycle < cycle_count; ++cycle) {
      for (std::size_t input = 0; input < input_count; ++input) {
        inputs_[cycle * input_count + input] =
            -lanes::Limb{stimulus_.get_level(first_cycle + cycle, input)};
      }
    }
    run_tasks(batches_.size(), [&](std::size_t index) {
      Batch& batch = *batches_[index];
      const std::size_t step = std::clamp<std::size_t>(512 / (observed_.size() + 1), 1, 64);
      lanes::Words outputs(lane_count_, step * observed_.size());
      for (std::size_t start = 0; start < cycle_count && !batch.undetected.is_zero(0);
           start += step) {
        throw_if_interrupted();
        const std::size_t count = std::min(step, cycle_count - start);
        batch.simulator.run(inputs_.data() + start * input_count, outputs[0], count);
        for (std::size_t cycle = 0; cycle < count; ++cycle) {
          compare_outputs(batch, outputs[cycle * observed_.size()], first_cycle + start + cycle);
        }
      }
    });
  }

  /// Repacks the undetected faults if that saves more simulation than it costs in compilation.
  void drop_detected(std::size_t remaining_cycle_count) {
    constexpr std::size_t kCompileCostInCycles = 4000;
    std::erase_if(batches_, [](const auto& batch) { return batch->undetected.is_zero(0); });
    std::vector<LiveFault> live;
    for (const std::optional<Batch>& batch : batches_) {
      for (std::size_t lane = 1; lane <= batch->fault_indices.size(); ++lane) {
        if (batch->undetected.get_bit(0, lane))
          live.push_back({batch->fault_indices[lane - 1], &*batch, lane});
      }
    }
    const std::size_t batch_count = count_batches(live.size());
    const std::size_t saved_count = batches_.size() - batch_count;
    if (4 * saved_count >= batches_.size() &&
        saved_count * remaining_cycle_count > batch_count * kCompileCostInCycles) {
      pack_batches(live);
    }
  }

  std::vector<Detection> detections;

 private:
  struct Batch {
    std::vector<std::size_t> fault_indices;  // from lane 1 on
    FaultSimulator simulator;
    lanes::Words undetected;  // one word
  };

  struct LiveFault {
    std::size_t index = 0;
    const Batch* batch = nullptr;  // with `lane`, the location of its state; null at power-up
    std::size_t lane = 0;
  };

  /// The indices in `observed_` of one port's bits, and of its enable.
  struct OutputGroup {
    std::size_t first = 0, end = 0;
    std::optional<std::size_t> enable{};
  };

  std::size_t count_batches(std::size_t fault_count) const {
    return (fault_count + lane_count_ - 2) / (lane_count_ - 1);
  }

  void pack_batches(std::span<const LiveFault> live) {
    std::vector<std::optional<Batch>> packed(count_batches(live.size()));
    run_tasks(packed.size(), [&](std::size_t index) {
      throw_if_interrupted();
      const std::span rest = live.subspan(index * (lane_count_ - 1));
      packed[index] = make_batch(rest.first(std::min(rest.size(), lane_count_ - 1)));
    });
    batches_ = std::move(packed);
  }

  Batch make_batch(std::span<const LiveFault> members) const {
    SimulatorOptions options{.inputs = circuit_.inputs,
                             .observed = observed_,
                             .clock = circuit_.clock,
                             .broadcast_inputs = true};
    std::vector<std::size_t> indices;
    for (const LiveFault& member : members) {
      indices.push_back(member.index);
      options.injections.push_back({faults_[member.index], indices.size()});
    }
    Batch batch{indices, {circuit_.netlist, options}, {lane_count_, 1}};
    batch.undetected.select_lanes(0, 1, members.size() + 1);
    if (members.front().batch == nullptr) return batch;
    lanes::Words& state = batch.simulator.state;
    for (std::size_t flop = 0; flop < state.size(); ++flop) {
      state.fill(flop, members.front().batch->simulator.state.get_bit(flop, 0));
      for (std::size_t lane = 1; const LiveFault& member : members) {
        set_lane(state[flop], lane++, member.batch->simulator.state.get_bit(flop, member.lane));
      }
    }
    return batch;
  }

  void compare_outputs(Batch& batch, const lanes::Limb* outputs, std::size_t cycle) {
    if (cycle < stimulus_.masked_cycle_count) return;
    const std::size_t limb_count = lane_count_ / 64;
    for (std::size_t limb = 0; limb < limb_count; ++limb) {
      lanes::Limb& undetected = batch.undetected[0][limb];
      if (undetected == 0) continue;
      lanes::Limb mismatches = 0;
      for (const auto& [first, end, enable] : groups_) {
        if (enable && (outputs[*enable * limb_count] & 1) == 0) continue;
        for (std::size_t index = first; index < end; ++index) {
          mismatches |= outputs[index * limb_count + limb] ^ -(outputs[index * limb_count] & 1);
        }
      }
      for (lanes::Limb bits = mismatches & undetected; bits != 0; bits &= bits - 1) {
        detections[batch.fault_indices[64 * limb + std::countr_zero(bits) - 1]] = cycle;
      }
      undetected &= ~mismatches;
    }
  }

  const Circuit& circuit_;
  std::span<const Fault> faults_;
  const Stimulus& stimulus_;
  std::size_t lane_count_ = get_lane_count();
  logic::Netlist::Bus observed_;
  std::vector<OutputGroup> groups_;
  std::vector<lanes::Limb> inputs_;
  std::vector<std::optional<Batch>> batches_;  // all engaged, once pack_batches() has returned
};

}  // namespace

std::vector<Detection> grade_stimulus(const Circuit& circuit, std::span<const Fault> faults,
                                      const Stimulus& stimulus, Progress& progress) {
  // Detected faults are dropped after each interval.
  constexpr std::size_t kIntervalCycleCount = 2048;
  const std::size_t total = stimulus.get_cycle_count();
  Grader grader(circuit, faults, stimulus);
  std::size_t cycle = 0;
  while (cycle < total && !grader.is_finished()) {
    const std::size_t count = std::min(kIntervalCycleCount, total - cycle);
    grader.run_cycles(cycle, count);
    cycle += count;
    grader.drop_detected(total - cycle);
    progress.advance(static_cast<double>(count));
  }
  progress.advance(static_cast<double>(total - cycle));
  return std::move(grader.detections);
}

}  // namespace pulsesim::faults
