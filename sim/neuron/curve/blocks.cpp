#include "sim/neuron/curve/blocks.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/neuron/curve/codes.h"
#include "sim/sequence/eseq/sequence.h"
#include "sim/support/bits.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::neuron::curve {
namespace {

double compute_identity(const Operands& in) { return in.a; }
double compute_complement(const Operands& in) { return 1 - in.a; }
double compute_negation(const Operands& in) { return -in.a; }
double compute_product(const Operands& in) { return in.a * in.b; }
double compute_square(const Operands& in) { return in.a * in.a; }
double compute_root(const Operands& in) { return std::sqrt(in.a); }
double compute_weighted_sum(const Operands& in) {
  return in.select * in.a + (1 - in.select) * in.b;
}
double compute_sum(const Operands& in) { return in.a + in.b; }
double compute_half_sum(const Operands& in) { return compute_sum(in) / 2; }
double compute_saturated_sum(const Operands& in) { return std::clamp(compute_sum(in), -1.0, 1.0); }
double compute_difference(const Operands& in) { return std::max(in.a - in.b, 0.0); }
double compute_mean_of_used(const Operands& in) { return (in.a + (in.used - 1) * in.b) / in.used; }
double compute_mean_of_all(const Operands& in) {
  return compute_mean_of_used({in.a, in.b, 0, kAdderInputs});
}

/// The probability that the sigmoid's walk ends above a 5-bit number whose bits have density a.
double compute_sigmoid_density(const Operands& in) {
  constexpr int kMaxState = 31;
  std::array<double, kMaxState + 1> probability{};
  probability[16] = 1;
  for (const char direction : eseq::parse_sequence("80'haa996a5a99ffcc30f033")) {
    std::array<double, kMaxState + 1> next{};
    for (int n = 0; n <= kMaxState; ++n) {
      next[n] += probability[n] / 2;
      next[std::clamp(n + (direction == '1' ? 1 : -1), 0, kMaxState)] += probability[n] / 2;
    }
    probability = next;
  }
  double density = 0;
  double number_cdf = 0;
  for (int n = 0; n <= kMaxState; ++n) {
    density += probability[n] * number_cdf;
    number_cdf += std::pow(in.a, count_ones(n)) * std::pow(1 - in.a, 5 - count_ones(n));
  }
  return density;
}

}  // namespace

const std::vector<Block>& get_blocks() {
  constexpr Code kU = Code::kUnipolar;
  constexpr Code kB = Code::kBipolar;
  constexpr Code kD = Code::kDual;
  using R = Reading;
  // clang-format off
  static const std::vector<Block> all = {
      {"unipolar_encoder", "pn_unipolar_encoder", kU, "pulse_o", "a", compute_identity},
      {"bipolar_encoder", "pn_bipolar_encoder", kB, "pulse_o", "a", compute_identity},
      {"dual_encoder", "pn_dual_encoder", kD, "pulse_o", "a", compute_identity},
      {"unbounded_unipolar", "pn_unipolar_encoder", kU, "pulse_o", "a / (1 + a)", compute_identity,
       R::kPulse, 0, 256, unbounded_unipolar_density},
      {"unbounded_bipolar", "pn_unipolar_encoder", kU, "pulse_o",
       "1/2 + a / (2 + 2 sqrt(a^2 + 1))", compute_identity, R::kPulse, 0, 256, unbounded_bipolar_density},
      {"unipolar_decoder", "pn_unipolar_decoder", kU, "value_o", "a", compute_identity, R::kWindow},
      {"bipolar_decoder", "pn_bipolar_decoder", kB, "value_o", "a", compute_identity, R::kWindow},
      {"dual_decoder", "pn_dual_decoder", kD, "value_o", "a", compute_identity, R::kWindow},
      {"unipolar_inverter", "pn_inverter", kU, "inverse_o", "1 - a", compute_complement},
      {"bipolar_inverter", "pn_inverter", kB, "inverse_o", "-a", compute_negation},
      {"dual_inverter", "pn_dual_inverter", kD, "inverse_o", "-a", compute_negation},
      {"unipolar_multiplier", "pn_unipolar_multiplier", kU, "product_o", "a b", compute_product},
      {"bipolar_multiplier", "pn_bipolar_multiplier", kB, "product_o", "a b", compute_product},
      {"dual_multiplier", "pn_dual_multiplier", kD, "product_o", "a b", compute_product},
      {"unipolar_squarer", "pn_unipolar_squarer", kU, "square_o", "a^2", compute_square, R::kPulse, 1},
      {"bipolar_squarer", "pn_bipolar_squarer", kB, "square_o", "a^2", compute_square, R::kPulse, 1},
      {"dual_squarer", "pn_dual_squarer", kD, "square_o", "a^2", compute_square, R::kPulse, 1},
      {"unipolar_weighted_adder", "pn_weighted_adder", kU, "sum_o", "s a + (1 - s) b", compute_weighted_sum},
      {"bipolar_weighted_adder", "pn_weighted_adder", kB, "sum_o", "s a + (1 - s) b", compute_weighted_sum},
      {"dual_weighted_adder", "pn_dual_weighted_adder", kD, "sum_o", "s a + (1 - s) b", compute_weighted_sum},
      {"dual_adder", "pn_dual_adder", kD, "sum_o", "(a + b) / 2", compute_half_sum},
      {"insertion_adder", "pn_insertion_adder", kU, "sum_o", "a + b, up to 1", compute_saturated_sum,
       R::kPulse, 256},
      {"bipolar_insertion_adder", "pn_bipolar_insertion_adder", kB, "sum_o", "a + b, from -1 to 1",
       compute_saturated_sum, R::kPulse, 256},
      {"n_input_adder", "pn_n_input_adder", kU, "sum_o", "(a + 4 b) / 5", compute_mean_of_all},
      {"m_of_n_adder", "pn_m_of_n_adder", kU, "sum_o", "(a + (M - 1) b) / M", compute_mean_of_used},
      {"subtractor", "pn_subtractor", kU, "difference_o", "a - b, down to 0", compute_difference,
       R::kPulse, 256},
      {"unipolar_integrator", "pn_integrator", kU, "count_o", "slope a", compute_identity, R::kSlope},
      {"bipolar_integrator", "pn_integrator", kB, "count_o", "slope a", compute_identity, R::kSlope},
      {"dual_integrator", "pn_integrator", kD, "count_o", "slope a", compute_identity, R::kSlope},
      {"bipolar_sum_integrator", "pn_bipolar_sum_integrator", kB, "count_o", "slope (a + b) / 2",
       compute_half_sum, R::kSlope},
      {"dual_sum_integrator", "pn_dual_sum_integrator", kD, "count_o", "slope a + b", compute_sum,
       R::kSlope},
      {"addie", "pn_addie", kU, "count_o", "a", compute_identity, R::kCount, 2560},
      {"rate_addie", "pn_rate_addie", kU, "count_o", "a", compute_identity, R::kCount, 2560},
      {"square_root", "pn_square_root", kU, "count_o", "sqrt(a)", compute_root, R::kCount, 4096},
      {"moving_average", "pn_moving_average", kU, "count_o", "a", compute_identity, R::kCount, 32, 32},
      {"sigmoid", "pn_sigmoid", kU, "out_o", "P(walk > 5 bits of density a)", compute_sigmoid_density,
       R::kSigmoidSample, 160},
  };
  // clang-format on
  return all;
}

const Block& find_block(std::string_view name) {
  std::string normalized = to_lower_case(name);
  std::ranges::replace(normalized, '-', '_');
  std::vector<std::string> names;
  for (const Block& block : get_blocks()) {
    if (normalized == block.name || normalized == block.part || "pn_" + normalized == block.part)
      return block;
    names.emplace_back(block.name);
  }
  throw InputError("there is no block " + quote_string(name) +
                   format_suggestion(normalized, names));
}

}  // namespace pulsesim::neuron::curve
