#include "sim/neuron/faults/faulty_board.h"

#include <algorithm>
#include <set>

#include "sim/support/error.h"

namespace pulsesim::neuron {

FaultyBoard::FaultyBoard(const BoardModel& board, const Patterns& patterns, CountSchedule schedule,
                         std::span<const BoardFault> faults)
    : board_(board),
      patterns_(patterns),
      schedule_(schedule),
      layout_(patterns.count),
      chunk_samples_(
          std::max<std::size_t>(384 / board.sample_clocks, 1)),  // about 1 MiB of cut nets
      pulse_counter_(Subcircuit::compile_pulse_counter(board, schedule.batch_samples)) {
  build_kernels(faults);
  fault_free_ = wire_devices(board.get_devices(), nullptr);
  for (Group& group : groups_)
    group.cone = wire_devices(board.list_fanout_cone(group.device), &*group.kernel);
}

void FaultyBoard::build_kernels(std::span<const BoardFault> faults) {
  struct Placement {
    std::size_t bank = 0, lane = 0;
  };
  const std::size_t lane_count = faults::get_lane_count();
  std::vector<std::vector<DeviceLane>> bank_lanes;
  std::map<const DeviceModel*, std::size_t> open_banks;
  const auto add_lane = [&](const DeviceLane& lane) {
    std::size_t& bank =
        open_banks.try_emplace(&board_.get_model(lane.device), bank_lanes.size()).first->second;
    if (bank < bank_lanes.size() && bank_lanes[bank].size() == lane_count) bank = bank_lanes.size();
    if (bank == bank_lanes.size()) bank_lanes.emplace_back();
    bank_lanes[bank].push_back(lane);
    return Placement{bank, bank_lanes[bank].size() - 1};
  };

  std::vector<Placement> device_placements, group_placements;
  for (const std::size_t device : board_.get_devices())
    device_placements.push_back(add_lane({device}));
  for (auto [instance, fault] : faults) {
    const std::size_t device = board_.board.inputs + instance;
    const DeviceModel& model = board_.get_model(device);
    // A chip without a clock keeps the Out that the reset gave it.
    if (fault.net == model.circuit.clock) fault = {model.output, false};
    const Placement placement = add_lane({device, fault});
    if (groups_.empty() || groups_.back().device != device || placement.lane == 0 ||
        groups_.back().faults.size() == layout_.fault_capacity) {
      groups_.push_back({device});
      group_placements.push_back(placement);
    }
    groups_.back().faults.push_back(fault);
    locations_.push_back({groups_.size() - 1, groups_.back().live_count++});
  }

  for (const std::vector<DeviceLane>& device_lanes : bank_lanes) {
    throw_if_interrupted();
    banks_.emplace_back(board_, device_lanes, chunk_samples_ * board_.sample_clocks);
  }
  for (std::size_t index = 0; const std::size_t device : board_.get_devices()) {
    throw_if_interrupted();
    const auto [bank, lane] = device_placements[index++];
    kernels_.try_emplace(device, board_, device, banks_[bank], LaneField{lane});
  }
  const lanes::Limb multiplier = ~lanes::Limb{0} / ((lanes::Limb{1} << layout_.fault_capacity) - 1);
  for (std::size_t index = 0; Group& group : groups_) {
    throw_if_interrupted();
    const auto [bank, lane] = group_placements[index++];
    group.kernel.emplace(board_, group.device, banks_[bank],
                         LaneField{lane, group.faults.size(), multiplier}, group.faults);
  }
}

/// With a `faulty_kernel`, the first of `devices` uses it. All cones write to the same buffers.
Subcircuit FaultyBoard::wire_devices(const std::vector<std::size_t>& devices,
                                     const DeviceKernel* faulty_kernel) {
  const std::set<std::size_t> members(devices.begin(), devices.end());
  const std::size_t lane_count = faults::get_lane_count();
  const auto get_pulses = [&](std::size_t device) {
    auto& buffers =
        faulty_kernel != nullptr && members.contains(device) ? faulty_pulses_ : fault_free_pulses_;
    return buffers.try_emplace(device, lane_count, chunk_samples_ * board_.sample_clocks)
        .first->second[0];
  };
  Subcircuit subcircuit(board_, layout_, pulse_counter_, schedule_.batch_count);
  for (const std::size_t device : devices) {
    DeviceKernel::PulseBuffers buffers{get_pulses(device)};
    if (device >= board_.board.inputs) {
      std::ranges::transform(board_.get_instance(device).sources, buffers.sources.begin(),
                             get_pulses);
    }
    const bool is_faulty = faulty_kernel != nullptr && device == devices.front();
    subcircuit.add_device(device, is_faulty ? *faulty_kernel : kernels_.at(device), buffers);
  }
  return subcircuit;
}

void FaultyBoard::run_block(std::size_t first_pattern,
                            const std::function<void(std::size_t)>& on_samples,
                            std::uint64_t flip_seed) {
  std::vector<Subcircuit*> subcircuits{&*fault_free_};
  for (Group& group : groups_) {
    if (group.live_count > 0) subcircuits.push_back(&*group.cone);
  }
  for (DeviceBank& bank : banks_) bank.restart();
  for (Subcircuit* const subcircuit : subcircuits)
    subcircuit->restart(patterns_, first_pattern, flip_seed);
  run_samples(schedule_.warmup, false, on_samples);
  for (std::size_t batch = 0; batch < schedule_.batch_count; ++batch) {
    run_samples(schedule_.batch_samples, true, on_samples);
    for (Subcircuit* const subcircuit : subcircuits) subcircuit->finish_batch(batch);
  }
}

void FaultyBoard::run_samples(std::uint64_t sample_count, bool is_counted,
                              const std::function<void(std::size_t)>& on_samples) {
  for (std::uint64_t first = 0; first < sample_count; first += chunk_samples_) {
    const std::size_t count = std::min<std::uint64_t>(chunk_samples_, sample_count - first);
    const std::size_t clock_count = count * board_.sample_clocks;
    for (DeviceBank& bank : banks_) bank.run_clocks(clock_count);
    for (auto& [device, kernel] : kernels_) kernel.read_cut_nets(clock_count / board_.period);
    fault_free_->run_samples(count, is_counted);
    for (Group& group : groups_) {
      if (group.live_count == 0) continue;
      group.kernel->read_cut_nets(clock_count / board_.period);
      group.cone->run_samples(count, is_counted);
    }
    on_samples(count);
  }
}

std::span<const std::uint64_t> FaultyBoard::get_counts(std::optional<std::size_t> fault,
                                                       std::size_t pattern,
                                                       std::size_t instance) const {
  if (fault) {
    const auto [group, slot] = locations_[*fault];
    if (const std::span counts = groups_[group].cone->get_counts(instance, pattern, slot);
        !counts.empty())
      return counts;
  }
  return fault_free_->get_counts(instance, pattern, 0);
}

}  // namespace pulsesim::neuron
