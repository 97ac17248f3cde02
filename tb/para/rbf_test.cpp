// examples/para/rbf.para against the reference model, and against the thesis's equations in
// floating point.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "sim/support/random.h"
#include "tb/harness/sandbox.h"
#include "tb/para/reference.h"

namespace pulsesim::test {
namespace {

using Sample = std::array<double, 3>;  ///< x, y and the class

Sample classify_pattern1(double x, double y) {
  return {x, y,
          1.0 * (std::hypot(x - 0.63, y - 0.37) < 0.3 || std::hypot(x - 0.22, y - 0.78) < 0.15)};
}

/// Equations 2.5.9, 2.5.13 and 6.4.8, with a bias, from the program's own initial weights.
class FloatRbfNetwork {
 public:
  explicit FloatRbfNetwork(const para::Program& program) {
    for (const para::Variable& variable : program.variables) {
      for (const para::Word word : variable.initial_values) {
        if (variable.name == "Wij") centers_.push_back(program.format.decode(word));
        if (variable.name == "Wjl") weights_.push_back(program.format.decode(word));
      }
    }
  }

  double compute_output(const Sample& sample) {
    double sum = bias_;
    for (std::size_t node = 0; node < kNodeCount; ++node) {
      exponents_[node] = compute_distance(node, sample) / variances_[node];
      sum += weights_[node] * std::exp(-exponents_[node]);
    }
    return 1 / (1 + std::exp(-sum));
  }

  void train_sample(const Sample& sample) {
    const double output = compute_output(sample);
    const double delta = (sample[2] - output) * output * (1 - output);
    for (std::size_t node = 0; node < kNodeCount; ++node) {
      weights_[node] += delta * std::exp(-exponents_[node]);
    }
    bias_ += delta;
    if (sample[2] == 0) return;
    const std::size_t winner = std::ranges::min_element(exponents_) - exponents_.begin();
    const double m = 0.5 * ++win_counts_[winner];
    for (int axis = 0; axis < 2; ++axis) {
      double& center = centers_[2 * winner + axis];
      center = (m * center + sample[axis]) / (m + 1);
    }
    variances_[winner] = m * variances_[winner] / (m + 1) + compute_distance(winner, sample) / m;
  }

 private:
  static constexpr std::size_t kNodeCount = 25;

  double compute_distance(std::size_t node, const Sample& sample) const {
    return std::pow(sample[0] - centers_[2 * node], 2) +
           std::pow(sample[1] - centers_[2 * node + 1], 2);
  }

  std::vector<double> centers_, weights_;
  std::vector<double> variances_ = std::vector(kNodeCount, 2 / std::log(2.0));
  std::array<double, kNodeCount> exponents_{};
  std::array<int, kNodeCount> win_counts_{};
  double bias_ = 0;
};

TEST(ParaRbf, EqualsTheReferenceAndLearnsLikeFloatingPoint) {
  const TextFile file = TextFile::read(source_path("examples/para/rbf.para"), 1);
  double mean_error = 0;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const para::Program program = para::assemble_program(file, {.seed = seed});
    FloatRbfNetwork network(program);
    para::InputData data;
    SplitMix random(100 + seed);
    for (int index = 0; index < 2000; ++index) {
      const double x = random.next_uniform();
      const Sample sample = classify_pattern1(x, random.next_uniform());
      for (const double value : sample)
        data.training_words.push_back(*program.format.encode(value));
      network.train_sample(sample);
    }
    std::vector<Sample> grid;
    for (int row = 0; row < 40; ++row) {
      for (int column = 0; column < 40; ++column) {
        grid.push_back(classify_pattern1((column + 0.5) / 40, (row + 0.5) / 40));
        for (const double value : grid.back())
          data.test_words.push_back(*program.format.encode(value));
      }
    }

    const para::RunResult result =
        expect_core_equals_reference(program, *para::create_core({}), data);
    ASSERT_EQ(result.outputs.size(), grid.size());
    double fixed_error = 0;
    double float_error = 0;
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const bool is_inside = grid[index][2] == 1;
      const double output = program.format.decode(result.outputs[index].value);
      fixed_error += 100.0 * ((output > 0.5) != is_inside) / grid.size();
      float_error +=
          100.0 * ((network.compute_output(grid[index]) > 0.5) != is_inside) / grid.size();
    }
    fmt::print("seed {}: PARA errs on {:.1f}%, floating point on {:.1f}%\n", seed, fixed_error,
               float_error);
    EXPECT_NEAR(fixed_error, float_error, 2);
    mean_error += fixed_error / 3;
  }
  EXPECT_LT(mean_error, 11);  // the thesis's RBFE network after as many samples
}

}  // namespace
}  // namespace pulsesim::test
