// The pen-based digits, scored on writing styles that training has not seen.
#include <fmt/format.h>

#include "sim/learning/train/evaluation.h"
#include "sim/learning/train/model_selection.h"
#include "tb/harness/command.h"
#include "tb/learning/train/style_folds.h"

namespace pulsesim::test {
namespace {

std::size_t count_nearest_neighbour_hits(const learning::DataSet& training,
                                         const learning::DataSet& scored) {
  const std::vector<Stroke> known = get_strokes(training);
  const std::vector<Stroke> queries = get_strokes(scored);
  std::size_t hit_count = 0;
  for (std::size_t p = 0; p < queries.size(); ++p) {
    if (training.labels.of_pattern[find_nearest(queries[p], known)] == scored.labels.of_pattern[p])
      ++hit_count;
  }
  return hit_count;
}

TEST(Digits, GeneralizesToUnseenWritingStyles) {
  const auto path = shared_path("data/pendigits-train.csv");
  if (!path) GTEST_SKIP() << "../shared/data/pendigits-train.csv is absent";
  const learning::DataSet data = learning::read_data_set(*path, {.label = "digit"}).training;
  ASSERT_EQ(data.inputs.size(), kCoordinateCount);

  double neighbour = 0, ideal = 0, long_run = 0, short_run = 0;  // percent
  const double row_percent = 100.0 / data.patterns.count;
  for (const learning::Split& fold : make_style_folds(data)) {
    const learning::DataSet training = data.select_rows(fold.training);
    const learning::DataSet scored = data.select_rows(fold.held_back);
    const neuron::Network network =
        learning::train_perceptron(training,
                                   {.hidden_widths = {16}, .epoch_count = 50, .window = 512})
            .network;
    const auto count_rtl_hits = [&](std::uint64_t sample_count) {
      const neuron::RunResult result =
          neuron::simulate(network, scored.patterns, {.samples = sample_count});
      return neuron::score(network, result, scored.labels).right;
    };
    neighbour += row_percent * count_nearest_neighbour_hits(training, scored);
    ideal +=
        row_percent * learning::compute_float_accuracy(network, scored) * scored.patterns.count;
    long_run += row_percent * count_rtl_hits(4096);
    short_run += row_percent * count_rtl_hits(256);
  }
  fmt::print("nearest neighbour {:.2f}%, floating point {:.2f}%, RTL {:.2f}% and {:.2f}%\n",
             neighbour, ideal, long_run, short_run);

  // On the data set's real test writers its authors report 97.74% for the nearest neighbour.
  EXPECT_LT(neighbour, 97.74) << "these folds are easier than new writers";
  EXPECT_GE(long_run, 96.5);
  EXPECT_GE(short_run, 95);
}

}  // namespace
}  // namespace pulsesim::test
