// An exhaustive search for Golay's complementary pairs, from the ends inwards.
#pragma once

#include <cstdint>

namespace pulsesim::eseq {

/// The pairs of sequences of +1 and -1 whose autocorrelations cancel at every shift but 0. The
/// length is even, and at most 32.
[[nodiscard]] std::uint64_t count_golay_pairs(int length);

}  // namespace pulsesim::eseq
