// Bounds for statistical checks.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>

namespace pulsesim::test {

/// Succeeds unless `ones` lies in a tail of the binomial distribution that a correct circuit would
/// reach less than once in a million runs.
testing::AssertionResult fits_binomial(std::uint64_t ones, std::uint64_t trials, double p);

}  // namespace pulsesim::test
