// Radial basis classifiers, scored on the RTL on points that training has not seen.
#include <gtest/gtest.h>

#include <cmath>

#include "sim/learning/rbf/radial_node.h"
#include "sim/learning/rbf/rbf_classifier.h"
#include "sim/neuron/run/score.h"
#include "tb/learning/rbf/shapes.h"
#include "tb/learning/train/style_folds.h"

namespace pulsesim::test {
namespace {

using learning::RbfModel;

double measure_error_percent(const std::string& shape, RbfModel model, std::size_t node_count) {
  const Sandbox box;
  const learning::DataSet training =
      learning::read_data_set(generate_shape(box, shape), {.label = "class"}).training;
  std::vector<std::string> notes;
  const learning::DataSet test =
      read_test_set(generate_shape(box, shape + " 1024 5000"), "class", training, notes);
  const neuron::Network network = train_rbf_classifier(training, {model, node_count});
  const neuron::RunResult result =
      simulate(network, test.patterns, {.samples = *network.sample_count, .outputs_only = true});
  const double error = 100 * (1 - score(network, result, test.labels).accuracy);
  testing::Test::RecordProperty(shape, std::to_string(error));
  return error;
}

// The bounds are half of the errors in section 3.4.3 of the RBF thesis.
TEST(RbfClassifier, EllipsoidsHalveThesisErrors) {
  EXPECT_LE(measure_error_percent("pattern1", RbfModel::kEllipsoidal, 20), 2);
  EXPECT_LE(measure_error_percent("pattern2", RbfModel::kEllipsoidal, 20), 3.5);
}

TEST(RbfClassifier, SpheresHalveThesisErrors) {
  EXPECT_LE(measure_error_percent("pattern1", RbfModel::kSpherical, 25), 3);
  EXPECT_LE(measure_error_percent("pattern2", RbfModel::kSpherical, 25), 5);
}

// The thesis's spherical classifier errs by 6% on this pattern.
TEST(RbfClassifier, UnifiedNetworkMatchesThesisSpheres) {
  EXPECT_LE(measure_error_percent("pattern1", RbfModel::kUnified, 25), 6);
}

TEST(RbfClassifier, GeneralizesToUnseenDigitStyles) {
  const auto path = shared_path("data/pendigits-train.csv");
  if (!path) GTEST_SKIP() << "../shared/data/pendigits-train.csv is absent";
  const learning::DataSet data = learning::read_data_set(*path, {.label = "digit"}).training;
  double accuracy = 0;
  for (const learning::Split& fold : make_style_folds(data)) {
    const learning::DataSet test = data.select_rows(fold.held_back);
    const neuron::Network network =
        train_rbf_classifier(data.select_rows(fold.training), {RbfModel::kSpherical, 100});
    const neuron::RunResult result =
        simulate(network, test.patterns, {.samples = *network.sample_count, .outputs_only = true});
    accuracy += 100.0 * score(network, result, test.labels).right / data.patterns.count;
  }
  RecordProperty("accuracy", std::to_string(accuracy));
  EXPECT_GE(accuracy, 96);
}

TEST(RadialNode, CascadeAddsPartialDistances) {
  constexpr std::size_t kInputCount = 40;
  const learning::RadialNode node{learning::Point(kInputCount, 0.5), std::vector(kInputCount, 2.5)};
  const neuron::Network network =
      learning::make_radial_network(std::vector<neuron::Input>(kInputCount), {&node, 1}, 4096);
  ASSERT_EQ(network.neurons.size(), 4U);
  const neuron::Patterns patterns{1, kInputCount, std::vector<std::uint16_t>(kInputCount, 3072)};
  const neuron::RunResult result = simulate(network, patterns, {.samples = 200'000});
  // Four chips round down by 0.01 in all, window noise at a table point adds 0.008, and the
  // standard error is 0.006. A missing part would add 0.14.
  EXPECT_NEAR(result.density(0, network.outputs[0]), std::exp(-40 * 0.25 * 0.25 / 2.5), 0.035);
}

}  // namespace
}  // namespace pulsesim::test
