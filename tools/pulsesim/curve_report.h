// A measured curve as a table or a plot.
#pragma once

#include <string>

#include "sim/neuron/curve/curve.h"

namespace pulsesim::cli {

std::string format_curve_table(const neuron::curve::SweepTarget& target,
                               const neuron::curve::Curve& curve);

/// An SVG file: the curve beside the ideal one, and the error against stream length.
std::string plot_curve(const neuron::curve::SweepTarget& target, const neuron::curve::Curve& curve);

}  // namespace pulsesim::cli
