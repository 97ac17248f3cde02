// What the engines' tests share.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

#include "sim/logic/lanes/instruction_set.h"
#include "sim/neuron/engines/engine.h"
#include "tb/harness/random_network.h"

namespace pulsesim::test {

inline neuron::Job random_job(const Shape& shape, std::size_t patterns, std::uint64_t samples,
                              SplitMix& random) {
  neuron::Board board = neuron::make_board(make_random_network(shape, random));
  neuron::Patterns levels = make_random_patterns(patterns, shape.inputs, random);
  return neuron::make_job(std::move(board), std::move(levels), samples,
                          random.next_below(3) * random());
}

/// Fails the test if the engine falls back to another, which would compare that one with itself.
inline neuron::Counts count_on(const std::string& name, const neuron::Job& job) {
  Progress progress("test", 1);
  neuron::Engine engine(name);
  neuron::Counts counts = engine.count_pulses(job, progress);
  EXPECT_EQ(engine.get_status().name, name) << engine.get_status().fallback_reason;
  return counts;
}

/// Calls `check` once with each instruction set of this processor.
template <class Check>
void on_each_instruction_set(const Check& check) {
  for (const lanes::InstructionSet set : lanes::get_supported_instruction_sets()) {
    const std::string name(get_name(set));
    SCOPED_TRACE(name);
    setenv("PULSESIM_ISA", name.c_str(), 1);
    check();
  }
  unsetenv("PULSESIM_ISA");
}

/// RapidCheck draws the seed of each case, and prints the one that fails.
template <class Property>
void for_random_cases(int cases, const Property& property) {
  const rc::detail::TestParams params{1995, cases, rc::kNominalSize, 10, true};
  const auto result = rc::detail::checkTestable(
      [&] {
        SplitMix random(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
        property(random);
        RC_ASSERT(!testing::Test::HasFailure());
      },
      rc::detail::TestMetadata{}, params);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << result;
}

}  // namespace pulsesim::test
