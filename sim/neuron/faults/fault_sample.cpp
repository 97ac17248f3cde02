#include "sim/neuron/faults/fault_sample.h"

#include <algorithm>
#include <unordered_map>

#include "sim/support/error.h"
#include "sim/support/random.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

/// The observable faults of one block. They are numbered and not listed: there may be billions.
class FaultPool {
 public:
  /// `instances` must outlive the pool.
  void add_faults(std::vector<faults::Fault> faults, const std::vector<std::size_t>& instances) {
    remaining_count_ += faults.size() * instances.size();
    products_.emplace_back(std::move(faults), &instances);
  }

  std::size_t get_remaining_count() const { return remaining_count_; }

  /// One step of a Fisher-Yates shuffle that stores only the displaced numbers.
  BoardFault draw(SplitMix& random) {
    const auto get_number = [&](std::size_t index) -> std::size_t& {
      return displaced_.try_emplace(index, index).first->second;
    };
    const std::size_t chosen = random.next_below(remaining_count_--);
    std::size_t number =
        std::exchange(get_number(chosen), std::size_t{get_number(remaining_count_)});
    for (const auto& [faults, instances] : products_) {
      if (number / instances->size() < faults.size()) {
        return {(*instances)[number % instances->size()], faults[number / instances->size()]};
      }
      number -= faults.size() * instances->size();
    }
    std::unreachable();
  }

 private:
  std::vector<std::pair<std::vector<faults::Fault>, const std::vector<std::size_t>*>> products_;
  std::unordered_map<std::size_t, std::size_t> displaced_;
  std::size_t remaining_count_ = 0;
};

}  // namespace

FaultSample draw_fault_sample(const BoardModel& board, std::size_t max_trial_count,
                              std::uint64_t seed) {
  std::map<ChipKind, std::vector<std::size_t>> instances_by_kind;
  for (std::size_t index = 0; const ChipInstance& instance : board.board.instances) {
    instances_by_kind[instance.chip].push_back(index++);
  }

  FaultSample sample;
  std::vector<FaultPool> pools;
  for (const auto& [kind, instances] : instances_by_kind) {
    const DeviceModel& model = board.get_model(board.board.inputs + instances.front());
    for (std::size_t block = 0; const std::string& name : model.circuit.blocks) {
      const std::size_t index =
          std::ranges::find(sample.blocks, name, &FaultStratum::name) - sample.blocks.begin();
      if (index == sample.blocks.size()) sample.blocks.push_back({name});
      pools.resize(sample.blocks.size());
      std::vector<faults::Fault> observable;
      for (const faults::Fault& fault : model.circuit.faults) {
        if (model.circuit.sites[fault.net].block != block) continue;
        sample.blocks[index].fault_count += instances.size();
        if (model.is_observable(fault.net)) observable.push_back(fault);
      }
      pools[index].add_faults(std::move(observable), instances);
      sample.blocks[index].observable_count = pools[index].get_remaining_count();
      ++block;
    }
  }

  std::size_t observable_count = 0;
  for (const FaultStratum& block : sample.blocks) observable_count += block.observable_count;
  const std::size_t trial_count = std::min(max_trial_count, observable_count);
  if (trial_count > kMaxTrialCount) {
    throw InputError("the network has " + format_grouped(observable_count) + " faults; at most " +
                     format_grouped(kMaxTrialCount) + " can be simulated");
  }
  SplitMix random(seed);
  for (std::size_t block = 0; sample.trials.size() < trial_count;
       block = (block + 1) % pools.size()) {
    if (pools[block].get_remaining_count() > 0)
      sample.trials.push_back({pools[block].draw(random), block});
  }
  std::ranges::sort(sample.trials, {}, [](const FaultTrial& trial) {
    return std::tuple(trial.location.instance, trial.block, trial.location.fault.net,
                      trial.location.fault.value);
  });
  return sample;
}

}  // namespace pulsesim::neuron
