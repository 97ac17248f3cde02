// The two codes with an unbounded range (section 4.1.4 of Glover, 1995). A host converts between a
// value and a density, which the unipolar encoder and decoder then carry.
#pragma once

#include <cmath>

namespace pulsesim::neuron::curve {

/// For x from 0 up. The density is 1/2 at the knee.
inline double unbounded_unipolar_density(double x, double knee) { return x / (knee + x); }
inline double unbounded_unipolar_value(double p, double knee) { return knee * p / (1 - p); }

/// For any x. The density is 1/2 at 0, where its slope is 1 / (4 knee).
inline double unbounded_bipolar_density(double x, double knee) {
  return 0.5 + x / (2 * (knee + std::hypot(x, knee)));
}
inline double unbounded_bipolar_value(double p, double knee) {
  return knee * (p - 0.5) / (p * (1 - p));
}

}  // namespace pulsesim::neuron::curve
