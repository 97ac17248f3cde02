#include "sim/neuron/curve/targets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/curve/block_sweep.h"
#include "sim/neuron/curve/chip_sweep.h"
#include "sim/neuron/curve/codes.h"
#include "sim/neuron/run/simulate.h"
#include "sim/support/error.h"
#include "sim/support/parallel.h"
#include "sim/support/progress.h"
#include "sim/support/statistics.h"

namespace pulsesim::neuron::curve {
namespace {

constexpr double kTableEnd = 8;  // in v

void set_even_points(SweepTarget& target, double low, double high, std::size_t point_count) {
  target.view_low = low;
  target.view_high = high;
  const auto last = static_cast<double>(point_count - 1);
  for (std::size_t k = 0; k < point_count; ++k) {
    const auto position = static_cast<double>(k);
    target.xs.push_back((low * (last - position) + high * position) / last);
  }
}

double compute_ideal_activation(const Activation::Table& table, double v) {
  if (table == Activation::logistic()) return 1 / (1 + std::exp(-v));
  const double position = std::clamp(v, -kTableEnd, kTableEnd) + kTableEnd;
  const int k = std::min(static_cast<int>(position), Activation::kPoints - 2);
  return (table[k] + (table[k + 1] - table[k]) * (position - k)) / kFullLevel;
}

/// kRunCount runs of a board, at once if `is_parallel`.
std::vector<Measurement> run_chip_sweep(const ChipSweep& sweep, const std::string& engine,
                                        bool is_parallel, std::uint64_t sample_count,
                                        SplitMix& seeds) {
  std::array<std::uint64_t, kRunCount> run_seeds{};
  std::ranges::generate(run_seeds, std::ref(seeds));
  std::array<std::vector<double>, kRunCount> densities;
  Progress progress("curve", kRunCount);
  run_workers(kRunCount, is_parallel ? 1 : 0, [&](WorkQueue& queue) {
    while (const auto run = queue.try_pop()) {
      const RunResult result = simulate(sweep.network, sweep.patterns,
                                        {Mode::kBoard, engine, sample_count, run_seeds[*run]});
      for (const auto& [pattern, neuron] : sweep.cells) {
        densities[*run].push_back(result.density(pattern, neuron));
      }
      progress.advance(1);
    }
  });
  std::vector<Measurement> measurements;
  for (std::size_t point = 0; point < sweep.cells.size(); ++point) {
    RunningStatistics statistics;
    for (const std::vector<double>& run : densities) statistics.add_sample(run[point]);
    measurements.push_back({statistics.get_mean(), *statistics.get_standard_error()});
  }
  return measurements;
}

}  // namespace

SweepTarget make_chip_target(const ChipSetup& setup, std::size_t point_count) {
  const ChipDescriptor& chip = get_descriptor(setup.chip);
  SweepTarget target;
  target.title = fmt::format("{} chip", chip.name);
  target.x_label = "mean of the 17 weighted terms";
  target.y_label = "output density";
  if (!chip.has_activation) {
    set_even_points(target, -1, 1, point_count);
    target.default_sample_count = RunSettings().samples;
    target.ideal = [](double x) { return (1 + x) / 2; };
  } else {
    const double v_per_x = kFullSum / 256 * setup.activation.gain / Activation::kUnitGain;
    const double transition_end = std::min(1.0, kTableEnd / v_per_x);
    set_even_points(target, -transition_end, transition_end, point_count);
    for (const double x : {0.125, 0.25, 0.5, 1.0}) {
      if (x <= transition_end) continue;
      target.xs.insert(target.xs.begin(), -x);
      target.xs.push_back(x);
    }
    target.title += fmt::format(", {} inputs, v = {:g} x", setup.fan_in, v_per_x);
    target.default_sample_count = 640'000;  // a whole window shares one error
    target.ideal = [table = setup.activation.table, v_per_x](double x) {
      return compute_ideal_activation(table, v_per_x * x);
    };
  }

  // A window's warm-up is too long for threads to split one run. SystemC has one kernel at a time.
  const bool is_parallel = chip.has_activation && setup.engine != "systemc";
  target.run =
      std::bind_front(run_chip_sweep, make_chip_sweep(setup, target.xs), setup.engine, is_parallel);
  return target;
}

bool has_operand(const Block& block, Operand operand) {
  const BlockSweep sweep(block);
  switch (operand) {
    case Operand::kB:
      return sweep.has_input("b_i") || sweep.has_input("terms_i");
    case Operand::kSelect:
      return sweep.has_input("select_i");
    case Operand::kUsed:
      return sweep.has_input("m_i");
  }
  std::unreachable();
}

SweepTarget make_block_target(const Block& block, const Operands& fixed, std::size_t point_count) {
  const BlockSweep sweep(block);
  SweepTarget target;
  target.title = block.name;
  for (const auto& [operand, symbol, value] : {std::tuple{Operand::kB, "b", fixed.b},
                                               {Operand::kSelect, "s", fixed.select},
                                               {Operand::kUsed, "M", fixed.used}}) {
    if (has_operand(block, operand)) target.title += fmt::format(", {} = {}", symbol, value);
  }
  target.x_label = "a";
  target.y_label = block.formula;
  target.default_sample_count = sweep.get_sample_period() == 1      ? 65'536
                                : block.reading == Reading::kWindow ? 512
                                                                    : 8192;
  const double high = block.convert != nullptr ? 8 : 1;  // in knees
  const bool is_signed =
      block.code != Code::kUnipolar || block.convert == unbounded_bipolar_density;
  set_even_points(target, is_signed ? -high : 0, high, point_count);

  const auto make_operands = [&block, fixed](double x) {
    Operands operands = fixed;
    operands.a = block.convert != nullptr ? block.convert(x, 1) : x;
    return operands;
  };
  target.ideal = [&block, make_operands](double x) { return block.ideal(make_operands(x)); };
  const std::vector<Operands> points(std::from_range,
                                     target.xs | std::views::transform(make_operands));
  target.run = [sweep, points](std::uint64_t sample_count, SplitMix& seeds) {
    return sweep.run(points, sample_count, seeds());
  };
  return target;
}

}  // namespace pulsesim::neuron::curve
