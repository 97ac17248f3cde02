// Self-organisation on the gates of the distance chip.
#include <gmock/gmock.h>

#include <set>

#include "sim/learning/cluster/node_array.h"
#include "sim/learning/cluster/self_organization.h"
#include "sim/support/random.h"

namespace pulsesim::test {
namespace {

using learning::Point;
using testing::DoubleNear;
using testing::Pointwise;

template <class Predicate>
neuron::Patterns draw_plane_points(const Predicate& is_inside) {
  SplitMix random(7);
  neuron::Patterns patterns{1000, 2, {}};
  while (patterns.levels.size() < 2 * patterns.count) {
    const double x = random.next_uniform(), y = random.next_uniform();
    if (!is_inside(x, y)) continue;
    patterns.levels.insert(patterns.levels.end(),
                           {neuron::density_to_level(x), neuron::density_to_level(y)});
  }
  return patterns;
}

/// The three regions of section 2.5.3 of the RBF thesis, with areas 6 : 2 : 2; or -1.
int find_region(double x, double y) {
  if (x >= 0.1 && x < 0.4 && y >= 0.2 && y < 0.8) return 0;
  if (x < 0.6 || x >= 0.9) return -1;
  return y >= 0.7 && y < 0.9 ? 1 : y >= 0.1 && y < 0.3 ? 2 : -1;
}

TEST(NodeArray, FindsNearestCenterAndHoldsAll) {
  std::vector<Point> centers(600, {1, 0, 1});  // more than a word of lanes
  centers[3] = {0.25, 0.5, 0.75};
  centers[599] = {0.75, 0.5, 0.25};
  learning::NodeArray array(centers, 0.1);
  EXPECT_EQ(array.find_winner({0.3, 0.4, 0.7}), 3U);
  EXPECT_EQ(array.find_winner({0.7, 0.6, 0.3}), 599U);
  EXPECT_EQ(array.find_winner({0.9, 0.1, 0.9}), 0U) << "the lowest index wins a tie";
  array.set_width(3, 10);
  EXPECT_EQ(array.find_winner({0.6, 0.6, 0.4}), 3U);
  array.set_width(3, 0.001);
  EXPECT_EQ(array.find_winner({0, 1, 1}), std::nullopt);
  const std::vector<Point> held = array.read_centers();
  for (const std::size_t node : {0, 3, 599})
    EXPECT_THAT(held[node], Pointwise(DoubleNear(0.0005), centers[node]));
}

TEST(NodeArray, LearningTimeSetsRate) {
  // 1 - exp(-12 F / 4096) is 0.095 at 34 frames and 0.501 at 237.
  EXPECT_NEAR(learning::NodeArray::compute_learning_frames(0.5), 237, 1);
  learning::NodeArray array(std::vector<Point>(4, {0.125, 0.875}), 1);
  ASSERT_TRUE(array.find_winner({1, 0}));
  array.learn(std::vector<std::size_t>{0, 34, 237, 4000});
  const std::vector<Point> centers = array.read_centers();
  EXPECT_THAT(centers[0], testing::ElementsAre(0.125, 0.875));
  for (const auto& [node, rate] : {std::pair{1, 0.095}, {2, 0.501}, {3, 1.0}}) {
    EXPECT_THAT(centers[node],
                Pointwise(DoubleNear(0.04), Point{0.125 + 0.875 * rate, 0.875 * (1 - rate)}));
  }
}

TEST(Sorbfn, InitialWidthIsThatOfThesis) {
  EXPECT_NEAR(learning::SorbfnNode(2).get_width(), 2.89, 0.005);
}

TEST(Sorbfn, PutsNodeInEachRegion) {
  const neuron::Patterns patterns =
      draw_plane_points([](double x, double y) { return find_region(x, y) >= 0; });
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    std::set<int> regions;
    for (const Point& center :
         learning::train_sorbfn(patterns, {.grid = {1, 10}, .seed = seed}).centers) {
      regions.insert(find_region(center[0], center[1]));
    }
    EXPECT_THAT(regions, testing::IsSupersetOf({0, 1, 2})) << "seed " << seed;
  }
}

TEST(KohonenMap, OrdersItselfOverSquare) {
  const neuron::Patterns patterns = draw_plane_points([](double, double) { return true; });
  const learning::Grid grid{10, 10};
  const learning::ClusterQuality quality =
      measure_clusters(patterns, learning::train_kohonen_map(patterns, {grid}).centers, grid);
  EXPECT_LT(quality.topographic_error, 0.02);
  EXPECT_LT(quality.quantization_error, 0.05);  // a perfect square grid gives 0.038
}

TEST(ClusterQuality, CountsRowsWhoseTwoNearestNodesAreApart) {
  const neuron::Patterns patterns{2, 1, {0, 4096}};
  const std::vector<Point> folded{{0.1}, {0.8}, {0.2}};
  const learning::ClusterQuality quality = learning::measure_clusters(patterns, folded, {1, 3});
  EXPECT_DOUBLE_EQ(quality.topographic_error, 0.5);
  EXPECT_NEAR(quality.quantization_error, 0.15, 1e-12);
}

}  // namespace
}  // namespace pulsesim::test
