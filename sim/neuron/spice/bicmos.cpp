// The BiCMOS current-mode neuron. A signal is a current of up to kSignalCurrent.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/neuron/spice/circuits.h"

namespace pulsesim::neuron::spice {
namespace {

constexpr double kSignalCurrent = 10e-6;
constexpr double kMaxModulation = 0.8;  ///< the share of its tail current that a synapse delivers
constexpr double kTimeConstant = 1e-6;  ///< R1 C1

constexpr char kBicmosLibrary[] = R"(.model pulsesim_nmos nmos (level=1 vto=0.7 kp=1m lambda=0.02)
.model pulsesim_pmos pmos (level=1 vto=-0.7 kp=1m lambda=0.02)
.model pulsesim_diode d (is=1e-16)

* Cascode current mirrors. An input stage turns the current at g1 into the gate voltages g1 and g2,
* and each output stage on them copies that current. 1 nA keeps an idle mirror biased.
.subckt pulsesim_sink_input g1 g2 vss
M1 g1 g1 g2 vss pulsesim_nmos
M2 g2 g2 vss vss pulsesim_nmos
Iidle 0 g1 1n
.ends
.subckt pulsesim_sink_output d g1 g2 vss
M1 d g1 s vss pulsesim_nmos
M2 s g2 vss vss pulsesim_nmos
.ends
.subckt pulsesim_source_input g1 g2 vdd
M1 g1 g1 g2 vdd pulsesim_pmos
M2 g2 g2 vdd vdd pulsesim_pmos
Iidle g1 0 1n
.ends
.subckt pulsesim_source_output d g1 g2 vdd
M1 d g1 s vdd pulsesim_pmos
M2 s g2 vdd vdd pulsesim_pmos
.ends

* A two-quadrant multiplier: I(plus) - I(minus) = I(tail) tanh(weight / 2 VT).
.subckt pulsesim_synapse plus minus tail weight=0
Vplus b5 0 {weight/2}
Vminus b6 0 {-weight/2}
Q5 plus b5 tail pulsesim_npn
Q6 minus b6 tail pulsesim_npn
.ends

* g1 and g2 bias the tails of the synapses that this neuron feeds. out is the unweighted output.
.subckt pulsesim_neuron plus minus g1 g2 out vdd vss r1=50k c1=20p ie=10u
* Common-base stages give the summing nodes a low impedance.
Vbase base 0 1.2
Q1 p1 base plus pulsesim_npn
Q2 m1 base minus pulsesim_npn
Iplus plus vss 1u
Iminus minus vss 1u
* Mirrors pass the difference of the two sums to the membrane node v.
Xp1 p1 p2 vdd pulsesim_source_input
Xp2 v p1 p2 vdd pulsesim_source_output
Xm1 m1 m2 vdd pulsesim_source_input
Xm2 n1 m1 m2 vdd pulsesim_source_output
Xn1 n1 n2 vss pulsesim_sink_input
Xn2 v n1 n2 vss pulsesim_sink_output
R1 v 0 {r1}
D1 v 0 pulsesim_diode
D2 0 v pulsesim_diode
C1 v 0 {c1}
* Source followers drive a long-tail pair, whose collector current is ie logistic(v / VT).
M7 vdd v b7 b7 pulsesim_nmos
M8 vdd 0 b8 b8 pulsesim_nmos
I7 b7 vss 50u
I8 b8 vss 50u
Q7 y1 b7 e pulsesim_npn
Q8 z1 b8 e pulsesim_npn
Ie e vss {ie}
Xz z1 z2 vdd pulsesim_source_input
Xy y1 y2 vdd pulsesim_source_input
Xgate g1 y1 y2 vdd pulsesim_source_output
Xtail g1 g2 vss pulsesim_sink_input
Xout out y1 y2 vdd pulsesim_source_output
.ends
)";

std::string format_bicmos_body(const LogisticNetwork& network) {
  std::string text = "Vdd vdd 0 5\nVss vss 0 -5\n";
  for (std::size_t input = 0; input < network.input_count; ++input) {
    text += fmt::format("X{0} {0} {0}_g2 vss pulsesim_sink_input\n", network.get_pin(input));
  }
  const auto get_weight_voltage = [](double modulation) {
    return 2 * kThermalVoltage * std::atanh(modulation);
  };
  for (std::size_t index = 0; index < network.neurons.size(); ++index) {
    const LogisticNeuron& neuron = network.neurons[index];
    const std::string pin = network.get_pin(network.input_count + index);
    // The logistic's argument when a difference of kSignalCurrent flows into R1.
    double scale = 1;
    for (const double weight : neuron.weights) {
      scale = std::max(scale, std::abs(weight) / kMaxModulation);
    }
    const double resistance =
        scale * kThermalVoltage / (kSignalCurrent * kBipolarAlpha * kBipolarAlpha);
    text += fmt::format(
        "\nX{0} {0}_plus {0}_minus {0}_g1 {0}_g2 {0} vdd vss pulsesim_neuron r1={1:.6g} "
        "c1={2:.6g} ie={3:.6g}\n",
        pin, resistance, kTimeConstant / resistance, kSignalCurrent / kBipolarAlpha);
    const auto add_synapse = [&](const std::string& label, double modulation) {
      text += fmt::format("X{0}_{1} {0}_plus {0}_minus {0}_{1} pulsesim_synapse weight={2:.6g}\n",
                          pin, label, get_weight_voltage(modulation));
    };
    for (std::size_t synapse = 0; synapse < neuron.sources.size(); ++synapse) {
      const std::size_t source = neuron.sources[synapse];
      add_synapse(fmt::format("w{}", synapse + 1), neuron.weights[synapse] / scale);
      text += fmt::format("X{0}_tail{1} {0}_w{1} {2}{3} {2}_g2 vss pulsesim_sink_output\n", pin,
                          synapse + 1, network.get_pin(source),
                          source < network.input_count ? "" : "_g1");
    }
    // The threshold is a synapse with a constant tail current.
    const double tail = std::max(1.0, std::abs(neuron.threshold) / scale / kMaxModulation);
    add_synapse("threshold", neuron.threshold / scale / tail);
    text += fmt::format("I{0}_threshold {0}_threshold vss {1:.6g}\n", pin, tail * kSignalCurrent);
  }
  return text;
}

}  // namespace

const CircuitDescriptor kBicmosCircuit{
    .title = "BiCMOS current-mode neurons. Inputs sink and outputs source 0 to 10 uA.",
    .max_signal_count = 1000,
    .input_source = "I{0} 0 {0}",
    .full_scale = kSignalCurrent,
    .output_load = "100k",
    .startup_time = 0,
    .layer_time = 12,
    .transient_options = "0.5u",
    .library = kBicmosLibrary,
    .format_body = format_bicmos_body};

}  // namespace pulsesim::neuron::spice
