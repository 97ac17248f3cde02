// Associative memories on the RTL, against exact arithmetic and the RBF thesis's figures.
#include <gmock/gmock.h>

#include <cmath>

#include "sim/learning/recall/capacity.h"
#include "sim/learning/recall/hamming_memory.h"
#include "sim/learning/recall/hopfield_memory.h"
#include "sim/learning/recall/rbf_memory.h"
#include "sim/learning/recall/word_table.h"
#include "tb/harness/sandbox.h"

namespace pulsesim::test {
namespace {

using learning::RecallMethod;
using learning::Word;

TEST(Hopfield, HebbianWeightsAreOuterProducts) {
  const std::vector<Word> words{{1, 1, 0}, {1, 0, 0}};
  EXPECT_EQ(compute_hopfield_weights(words, RecallMethod::kHebbian, true),
            (learning::WeightMatrix{{2, 0, -2}, {0, 2, 0}, {-2, 0, 2}}));
  EXPECT_EQ(compute_hopfield_weights(words, RecallMethod::kHebbian, false),
            (learning::WeightMatrix{{0, 0, -2}, {0, 0, 0}, {-2, 0, 0}}));
}

TEST(Hopfield, DeltaRulesStoreFarMoreThanHebbian) {
  const auto measure_failures = [](RecallMethod method) {
    return learning::measure_recall(20, {.bit_count = 30}, {.method = method, .is_exact = true})
        .failure_rate;
  };
  EXPECT_EQ(measure_failures(RecallMethod::kHebbian), 1);
  EXPECT_EQ(measure_failures(RecallMethod::kDelta), 0);
  EXPECT_EQ(measure_failures(RecallMethod::kHidr), 0);
}

TEST(Hopfield, HebbianCapacityIsThatOfThesis) {
  for (const auto& [bit_count, expected] : {std::pair{30U, 7}, {50, 10}}) {
    const auto points = learning::sweep_memory_count(
        13, {.bit_count = bit_count, .trial_count = 200}, {.has_diagonal = true, .is_exact = true});
    EXPECT_NEAR(learning::estimate_capacity(points).value_or(0), expected, 1);
  }
}

TEST(Hopfield, CapacityBoundsFollowThesisFormulas) {
  const auto expect_bounds = [](std::size_t bit_count, const learning::MemorySettings& memory,
                                double lower, double upper) {
    EXPECT_NEAR(compute_capacity_bounds(bit_count, memory)->lower, lower, 0.1);
    EXPECT_NEAR(compute_capacity_bounds(bit_count, memory)->upper, upper, 0.1);
  };
  expect_bounds(30, {}, 4.8, 7.7);
  expect_bounds(100, {}, 8.1, 16.3);
  expect_bounds(30, {.has_diagonal = true}, 5.6, 12.1);
  expect_bounds(100, {.has_diagonal = true}, 8.7, 20.1);
  expect_bounds(100, {.method = RecallMethod::kQlin}, 16.5, 29.7);
}

TEST(Recall, RtlIsWithinTwoPointsOfExactArithmetic) {
  struct Case {
    RecallMethod method;
    std::size_t bit_count, memory_count, flip_count;
  };
  for (const auto [method, bit_count, memory_count, flip_count] :
       {Case{RecallMethod::kHebbian, 30, 4, 6},
        {RecallMethod::kHebbian, 50, 7, 6},
        {RecallMethod::kHebbian, 100, 10, 15},
        {RecallMethod::kHidr, 30, 6, 3},
        {RecallMethod::kQlin, 30, 8, 5},
        {RecallMethod::kHamming, 50, 20, 16},
        {RecallMethod::kRbf, 30, 6, 4}}) {
    const learning::CapacitySettings settings{bit_count, flip_count, 2, 250};
    const double exact =
        measure_recall(memory_count, settings, {.method = method, .is_exact = true}).recall_rate;
    EXPECT_GT(exact, 0.4);
    EXPECT_NEAR(measure_recall(memory_count, settings, {.method = method}).recall_rate, exact, 0.02)
        << "method " << static_cast<int>(method) << ", " << bit_count << " bits";
  }
}

TEST(Maxnet, BoundsAreThoseOfThesis) {
  EXPECT_EQ(learning::compute_maxnet_bound(30, 10), 18U);
  EXPECT_EQ(learning::compute_maxnet_bound(30, 20), 38U);
  EXPECT_EQ(learning::compute_maxnet_bound(60, 10), 21U);
  EXPECT_EQ(learning::compute_maxnet_bound(60, 20), 45U);
}

TEST(Maxnet, WorstCaseTakesOneStepMoreThanBound) {
  // Distances of 0, 1, N - 1 for all but one of the rest, and N. The extra step clears the far
  // ones.
  const Word probe(30, 1);
  std::vector<Word> words(10, Word(30, 0));
  words[0] = words[1] = probe;
  EXPECT_EQ(learning::count_maxnet_steps(words, probe), std::nullopt) << "a tie";
  words[1][0] = 0;
  for (std::size_t m = 2; m < 9; ++m) words[m][m] = 1;
  EXPECT_EQ(learning::count_maxnet_steps(words, probe), 19U);
}

TEST(RbfMemory, LearnsFiveDiscsAndRejectsTheRest) {
  const std::vector<Word> centers{
      {0.5, 0.5}, {0.15, 0.15}, {0.85, 0.15}, {0.15, 0.85}, {0.85, 0.85}};
  const learning::Exemplars learned = learning::learn_exemplars(
      learning::read_word_table(source_path("examples/rbf/discs.csv"), false).words, 5, 0);
  std::vector<Word> probes;
  for (const Word& center : centers) {
    const double radius = center[0] == 0.5 ? 0.16 : 0.1;
    for (const double scale : {0.0, 0.7, 1.4})
      probes.push_back({center[0] + scale * radius, center[1]});
  }
  const auto responses =
      make_rbf_memory(learned.words, learned.radii, probes, learning::MemorySettings{})
          ->respond(probes);
  for (std::size_t disc = 0; disc < centers.size(); ++disc) {
    const std::optional<std::size_t> winner = responses[3 * disc].winner;
    ASSERT_TRUE(winner) << "disc " << disc;
    EXPECT_THAT(learned.words[*winner],
                testing::Pointwise(testing::DoubleNear(0.025), centers[disc]));
    EXPECT_NEAR(learned.radii[*winner], disc == 0 ? 0.16 : 0.1, 0.015);
    EXPECT_EQ(responses[3 * disc + 1].winner, winner);
    EXPECT_EQ(responses[3 * disc + 2].winner, std::nullopt);
  }
}

}  // namespace
}  // namespace pulsesim::test
