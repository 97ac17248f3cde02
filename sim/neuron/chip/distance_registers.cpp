#include "sim/neuron/chip/distance_registers.h"

#include <algorithm>
#include <cmath>

namespace pulsesim::neuron::distance_registers {

std::uint16_t encode_gain(double gain) {
  constexpr int kExponentBias = 13;
  constexpr int kMantissaBits = 8;
  const int exponent = std::clamp(std::ilogb(gain) + 1 - kMantissaBits + kExponentBias, 0, 15);
  const long mantissa = std::lround(std::ldexp(gain, kExponentBias - exponent));
  return exponent << kMantissaBits | std::clamp(mantissa, 1L, 255L);
}

}  // namespace pulsesim::neuron::distance_registers
