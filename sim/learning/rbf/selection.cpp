#include "sim/learning/rbf/selection.h"

#include <bit>

#include "sim/logic/dut/dut.h"

namespace pulsesim::learning {

Selection::Selection() : block_(std::make_unique<logic::Dut>("pn_argmax")) {}
Selection::~Selection() = default;

std::optional<std::size_t> Selection::select(std::span<const std::uint64_t> counts,
                                             std::uint64_t threshold) {
  constexpr int kWidth = std::bit_width(kMaxCount);
  logic::Dut& block = *block_;
  const logic::Signal& values = block["values_i"];
  const std::size_t block_size = values.width / kWidth;
  block["threshold_i"].set(threshold);
  for (std::size_t first = 0; first < counts.size(); first += block_size) {
    block["best_value_i"].set(first == 0 ? 0 : block.get("best_value_o"));
    block["best_index_i"].set(first == 0 ? 0 : block.get("best_index_o"));
    block["first_index_i"].set(first);
    for (int bit = 0; bit < values.width; ++bit) {
      const std::size_t index = first + bit / kWidth;
      values.set_bit(bit, index < counts.size() && (counts[index] >> bit % kWidth & 1) != 0);
    }
    block.eval();
  }
  if (block.get("known_o") == 0) return std::nullopt;
  return block.get("best_index_o");
}

}  // namespace pulsesim::learning
