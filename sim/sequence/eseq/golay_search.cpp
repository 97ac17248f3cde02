#include "sim/sequence/eseq/golay_search.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <vector>

#include "sim/support/bits.h"
#include "sim/support/parallel.h"
#include "sim/support/progress.h"

namespace pulsesim::eseq {
namespace {

/// One sequence in each half of a word. A set bit is -1.
using PairBits = std::uint64_t;

/// Step i chooses a quad: elements i and length - 1 - i of both sequences. That settles the
/// correlation at shift length - 1 - i, which must be zero.
///
/// Negating a, negating b, and negating every other element of both turn one pair into eight, just
/// one of which has the first quad + + + -. So the search fixes that quad. Reversing a then keeps
/// the first quad and gives another pair, so the search takes only one of a and its reverse.
class GolaySearch {
 public:
  explicit GolaySearch(int length) : length_(length) {}

  /// Every way to choose the first `quad_count` quads.
  std::vector<PairBits> list_prefixes(int quad_count) const {
    std::vector<PairBits> found;
    extend(set_quad(0, 0, 8), 1, quad_count, [&](PairBits pair) { found.push_back(pair); });
    return found;
  }

  /// The pairs that a prefix stands for.
  std::uint64_t count_completions(PairBits prefix, int quad_count) const {
    int first_mismatch = 0;
    const auto element = [&](int i) { return prefix >> i & 1; };
    while (first_mismatch < quad_count &&
           element(first_mismatch) == element(length_ - 1 - first_mismatch)) {
      ++first_mismatch;
    }
    const bool reverse_differs = first_mismatch < quad_count;
    if (reverse_differs && element(first_mismatch) == 1) return 0;
    std::uint64_t found = 0;
    extend(prefix, quad_count, length_ / 2, [&](PairBits pair) {
      int shift = length_ / 2 - 1;
      while (shift > 0 && compute_correlation(pair, shift) == 0) --shift;
      found += shift == 0 ? 1 : 0;
    });
    return found * (reverse_differs ? 16 : 8);
  }

 private:
  /// Golay showed that each quad's product is -1. Against four +1s, these six lower the correlation
  /// at their own shift by 2, as they meet the first quad. Quad 11 lowers it by 6; 4 raises it
  /// by 2.
  static constexpr std::array<std::uint64_t, 6> kCommonQuads = {1, 2, 7, 8, 13, 14};

  PairBits set_quad(PairBits pair, int i, std::uint64_t quad) const {
    const std::uint64_t front = (quad & 1) | (quad >> 2 & 1) << 32;
    const std::uint64_t back = (quad >> 1 & 1) | (quad >> 3) << 32;
    return pair | front << i | back << (length_ - 1 - i);
  }

  int compute_correlation(PairBits pair, int shift) const {
    const std::uint64_t overlap = ((std::uint64_t{1} << (length_ - shift)) - 1) * 0x100000001;
    return 2 * (length_ - shift - count_ones((pair ^ pair >> shift) & overlap));
  }

  template <class Found>
  void extend(PairBits pair, int i, int end, const Found& found) const {
    if (i == end) return found(pair);
    const int partial_sum = compute_correlation(pair, length_ - 1 - i);
    if (partial_sum == 2) {
      for (const std::uint64_t quad : kCommonQuads)
        extend(set_quad(pair, i, quad), i + 1, end, found);
    } else if (partial_sum == -2 || partial_sum == 6) {
      extend(set_quad(pair, i, partial_sum == 6 ? 11 : 4), i + 1, end, found);
    }
  }

  int length_;
};

}  // namespace

std::uint64_t count_golay_pairs(int length) {
  const GolaySearch search(length);
  const int quad_count = std::max(1, length / 4);
  const std::vector<PairBits> prefixes = search.list_prefixes(quad_count);
  Progress progress("counting", static_cast<double>(prefixes.size()));
  std::atomic<std::uint64_t> pairs = 0;
  run_workers(prefixes.size(), std::ldexp(1e-8, length), [&](WorkQueue& queue) {
    while (const auto index = queue.try_pop()) {
      pairs += search.count_completions(prefixes[*index], quad_count);
      progress.advance(1);
    }
  });
  return pairs;
}

}  // namespace pulsesim::eseq
