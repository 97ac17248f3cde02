#include "sim/logic/synth/energy.h"

#include <algorithm>

namespace pulsesim::synth {
namespace {

/// The mean internal energy of one transition of a pin. The tables of an output are weighted by the
/// toggle rates of their related inputs, and tables that differ only in a condition equally.
double compute_transition_energy(const CellInstance& instance, std::size_t pin_index,
                                 const Timing& timing, std::span<const double> toggle_rates,
                                 double load) {
  const CellPin& pin = instance.cell->pins[pin_index];
  double weighted_sum = 0;
  double weight_sum = 0;
  for (const InternalEnergy& energy : pin.energies) {
    const std::size_t cause = energy.related_pin.value_or(pin_index);
    const bool inverts = std::ranges::any_of(pin.arcs, [&](const TimingArc& arc) {
      return arc.from_pin == cause && arc.sense == TimingArc::Sense::kNegative;
    });
    const ByEdge<double>& transition = timing.nets[instance.nets[cause]].transition;
    const double weight = toggle_rates[instance.nets[cause]] /
                          static_cast<double>(std::ranges::count(pin.energies, energy.related_pin,
                                                                 &InternalEnergy::related_pin));
    weighted_sum += weight *
                    (energy.tables[0].look_up(transition[inverts], load) +
                     energy.tables[1].look_up(transition[!inverts], load)) /
                    2;
    weight_sum += weight;
  }
  return weight_sum == 0 ? 0 : weighted_sum / weight_sum;
}

}  // namespace

CycleEnergy compute_energy(const CellInstance& instance, const CellLibrary& library,
                           const Timing& timing, std::span<const double> toggle_rates,
                           double period_ns) {
  CycleEnergy energy{.leakage = instance.cell->leakage_power * period_ns};
  for (std::size_t pin = 0; pin < instance.nets.size(); ++pin) {
    const logic::Netlist::Net net = instance.nets[pin];
    const bool is_output = instance.cell->pins[pin].is_output;
    const double load = is_output ? std::ranges::max(timing.nets[net].load) : 0;
    const double driver_load = is_output ? std::ranges::max(timing.nets[net].driver_load) : 0;
    energy.switching += toggle_rates[net] * load * library.voltage * library.voltage / 2;
    energy.internal += toggle_rates[net] *
                       compute_transition_energy(instance, pin, timing, toggle_rates, driver_load);
  }
  return energy;
}

}  // namespace pulsesim::synth
