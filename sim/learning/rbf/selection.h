// The selection block's decision, from the RTL of pn_argmax.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace pulsesim::logic {
class Dut;
}

namespace pulsesim::learning {

class Selection {
 public:
  static constexpr std::uint64_t kMaxCount = (1U << 20) - 1;

  Selection();
  ~Selection();
  Selection(const Selection&) = delete;
  Selection& operator=(const Selection&) = delete;

  /// The index of the largest count, the lowest on a tie; or nothing ("don't know") if that count
  /// is below `threshold`. Every 16 counts take one block of a cascade.
  [[nodiscard]] std::optional<std::size_t> select(std::span<const std::uint64_t> counts,
                                                  std::uint64_t threshold);

 private:
  std::unique_ptr<logic::Dut> block_;
};

}  // namespace pulsesim::learning
