#include "sim/logic/synth/timing.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace pulsesim::synth {
namespace {

constexpr double kNoPath = -std::numeric_limits<double>::infinity();

/// One edge at a cell's input, and the edge that it causes at an output.
struct EdgePair {
  const TimingArc& arc;
  std::size_t from_net, from_edge, to_net, to_edge;
  double delay, transition;
};

void for_each_edge_pair(const CellInstance& instance, const std::vector<NetTiming>& nets,
                        const auto& visit) {
  using enum TimingArc::Sense;
  for (std::size_t pin = 0; pin < instance.nets.size(); ++pin) {
    for (const TimingArc& arc : instance.cell->pins[pin].arcs) {
      const std::size_t from_net = instance.nets[arc.from_pin];
      const std::size_t to_net = instance.nets[pin];
      for (const auto& [from, to] : {std::pair{0UZ, 0UZ}, {0, 1}, {1, 0}, {1, 1}}) {
        if (from_net < 2 || arc.delay[to].values.empty() ||
            arc.sense == (from == to ? kNegative : kPositive))
          continue;
        const double slew = arc.sense == kClockEdge ? 0 : nets[from_net].transition[from];
        visit(EdgePair{arc, from_net, from, to_net, to,
                       arc.delay[to].look_up(slew, nets[to_net].driver_load[to]),
                       arc.transition[to].look_up(slew, nets[to_net].driver_load[to])});
      }
    }
  }
}

/// Mapping buffers each block on its own, so a net that feeds many blocks can have any fanout.
std::vector<NetTiming> compute_net_loads(const CellNetlist& netlist) {
  constexpr double kMaxUnbufferedFanout = 128;
  constexpr double kBufferedFanout = 16;
  std::vector<NetTiming> nets(netlist.net_count);
  std::vector<double> fanouts(netlist.net_count);
  for (const CellInstance& instance : netlist.instances) {
    for (const auto& [pin, net] : std::views::zip(instance.cell->pins, instance.nets)) {
      for (const std::size_t edge : {0, 1}) nets[net].load[edge] += pin.capacitance[edge];
      if (!pin.is_output) ++fanouts[net];
    }
  }
  for (auto [net, fanout] : std::views::zip(nets, fanouts)) {
    const double scale = fanout > kMaxUnbufferedFanout ? kBufferedFanout / fanout : 1;
    for (const std::size_t edge : {0, 1}) net.driver_load[edge] = scale * net.load[edge];
  }
  return nets;
}

void raise_to(double& maximum, double value) { maximum = std::max(maximum, value); }

}  // namespace

Timing analyze_timing(const CellNetlist& netlist) {
  Timing timing{compute_net_loads(netlist), {}};

  // By net and edge: the longest delay from a start point, and that to an end point.
  std::vector<ByEdge<double>> arrivals(netlist.net_count, {kNoPath, kNoPath});
  std::vector<ByEdge<double>> remainders = arrivals;
  for (const auto& [port, bus] : netlist.inputs) {
    for (const logic::Netlist::Net net : bus) arrivals[net] = {0, 0};
  }
  for (const CellInstance& instance : netlist.instances) {
    for_each_edge_pair(instance, timing.nets, [&](const EdgePair& pair) {
      raise_to(timing.nets[pair.to_net].transition[pair.to_edge], pair.transition);
      if (pair.arc.is_asynchronous) return;
      const double start = pair.arc.sense == TimingArc::Sense::kClockEdge
                               ? 0
                               : arrivals[pair.from_net][pair.from_edge];
      raise_to(arrivals[pair.to_net][pair.to_edge], start + pair.delay);
    });
  }

  for (const auto& [port, bus] : netlist.outputs) {
    for (const logic::Netlist::Net net : bus) remainders[net] = {0, 0};
  }
  timing.path_delays.resize(netlist.instances.size());
  for (auto [instance, path_delay] : std::views::zip(netlist.instances, timing.path_delays)) {
    for (const auto& [pin, net] : std::views::zip(instance.cell->pins, instance.nets)) {
      for (const ByEdge<LookupTable>& tables : pin.setup_times) {
        for (const std::size_t edge : {0, 1}) {
          const double setup_time = tables[edge].look_up(0, timing.nets[net].transition[edge]);
          raise_to(remainders[net][edge], setup_time);
          raise_to(path_delay, arrivals[net][edge] + setup_time);
        }
      }
    }
  }
  for (auto [instance, path_delay] :
       std::views::zip(netlist.instances, timing.path_delays) | std::views::reverse) {
    for_each_edge_pair(instance, timing.nets, [&](const EdgePair& pair) {
      const double remainder = remainders[pair.to_net][pair.to_edge];
      raise_to(path_delay, arrivals[pair.to_net][pair.to_edge] + remainder);
      if (!instance.cell->flip_flop)
        raise_to(remainders[pair.from_net][pair.from_edge], pair.delay + remainder);
    });
  }
  return timing;
}

}  // namespace pulsesim::synth
