// A board at gate level: the netlists of its devices, and which chips a fault can affect.
//
// A device is an input encoder or a chip. Devices are numbered as ChipInstance::sources.
#pragma once

#include <map>
#include <vector>

#include "sim/logic/faults/circuit.h"
#include "sim/logic/faults/partition.h"
#include "sim/neuron/board/job.h"

namespace pulsesim::neuron {

struct BoardFault {
  std::size_t instance = 0;
  faults::Fault fault;  ///< in the netlist of that instance's chip
};

struct DeviceModel {
  faults::Circuit circuit;
  logic::Netlist::Bus data;  ///< the inputs that depend on the pattern: In, or an encoder's level
  logic::Netlist::Net output = 0;
  logic::Netlist::Bus prbs_stages{};
  faults::Partition partition{};

  /// Whether a fault on `net` has a path to the output.
  [[nodiscard]] bool is_observable(logic::Netlist::Net net) const {
    return net == circuit.clock || partition.is_observable[net];
  }
};

class BoardModel {
 public:
  /// `observed_instances` are those whose pulses are counted. With a `bit_flip_rate` above 0, no
  /// register of a chip is shared between patterns, because each pattern has its own bit flips.
  BoardModel(const Board& simulated_board, const Seeds& board_seeds,
             std::vector<std::size_t> observed_instances, double bit_flip_rate = 0);

  [[nodiscard]] const DeviceModel& get_model(std::size_t device) const {
    return device < board.inputs ? encoder_ : chips_.at(get_instance(device).chip);
  }
  [[nodiscard]] const ChipInstance& get_instance(std::size_t device) const {
    return board.instances[device - board.inputs];
  }

  /// The devices that can affect an observed instance, in evaluation order.
  [[nodiscard]] const std::vector<std::size_t>& get_devices() const { return devices_; }

  /// `device`, then the others of get_devices() that it can affect, in evaluation order. Empty if
  /// it affects no observed instance.
  [[nodiscard]] std::vector<std::size_t> list_fanout_cone(std::size_t device) const;

  const Board& board;
  const Seeds& seeds;
  std::vector<std::size_t> observed;
  double flip_rate;
  logic::Netlist inverters;
  bool has_loops = false;
  std::size_t sample_clocks;
  std::size_t period;  ///< the clocks that one iteration of a DeviceKernel simulates

 private:
  DeviceModel encoder_;
  std::map<ChipKind, DeviceModel> chips_;
  std::vector<std::size_t> devices_;
  std::vector<std::vector<std::size_t>> readers_;  // by device
};

}  // namespace pulsesim::neuron
