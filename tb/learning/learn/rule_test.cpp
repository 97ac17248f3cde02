// Expected values are worked by hand from section 2.7.1 and equations 2.11 and 2.12 of the thesis.
#include "sim/learning/learn/rule.h"

#include <gtest/gtest.h>

namespace pulsesim::test {
namespace {

constexpr learning::Response kFired{true, 0.25F};
constexpr learning::Response kSilent{false, 0.25F};
constexpr std::nullopt_t kHidden = std::nullopt;

learning::Rule plain_rule(char letter) { return {letter, false, {2, 0.1}, {2, 0.1}}; }

TEST(Rule, RewardRepeatsTheActionAndPenaltyFavoursTheOther) {
  for (const char letter : {'p', 's', 'q', 't'}) {
    const learning::Rule rule = plain_rule(letter);
    EXPECT_DOUBLE_EQ(rule.compute_change(kFired, kHidden, 1, 0.9), 1.5);
    EXPECT_DOUBLE_EQ(rule.compute_change(kSilent, kHidden, 1, 0.9), -0.5);
    EXPECT_DOUBLE_EQ(rule.compute_change(kFired, kHidden, 0, 0.9), -0.05);
    EXPECT_DOUBLE_EQ(rule.compute_change(kSilent, kHidden, 0, 0.9), 0.15);
    EXPECT_DOUBLE_EQ(rule.compute_change(kFired, kHidden, 0.5, 0.9), 0.725);
    EXPECT_EQ(rule.draws_reward(), letter == 'p' || letter == 'q');
  }
}

TEST(Rule, OnlyTheOutputsOfPAndSSeeTheirTargets) {
  for (const char letter : {'p', 's'}) {
    EXPECT_EQ(plain_rule(letter).get_answer(kFired), 0.25);
    EXPECT_DOUBLE_EQ(plain_rule(letter).compute_change(kFired, 1, 0, 0), 2 * 0.75 * 0.1875);
    EXPECT_DOUBLE_EQ(plain_rule(letter).compute_change(kFired, 0, 1, 0), -2 * 0.25 * 0.1875);
  }
  for (const char letter : {'q', 't'}) {
    EXPECT_EQ(plain_rule(letter).get_answer(kFired), 1);
    for (const double target : {0, 1}) {
      EXPECT_DOUBLE_EQ(plain_rule(letter).compute_change(kFired, target, 1, 0), 1.5);
    }
  }
}

TEST(Rule, TheBaselineComesOffTheRewardTermOnly) {
  const learning::Rule rule{'t', true, {2, 0.1}, {4, 0.2}};
  EXPECT_DOUBLE_EQ(rule.compute_change(kFired, 1, 0.5, 0.5), -0.025);
  EXPECT_DOUBLE_EQ(rule.compute_change(kFired, 1, 1, 0.75), 0.375);
  EXPECT_DOUBLE_EQ(rule.compute_change(kFired, kHidden, 0.5, 0.5), -0.1);
}

}  // namespace
}  // namespace pulsesim::test
