#include "sim/logic/faults/stimulus.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "sim/support/error.h"
#include "sim/support/random.h"
#include "sim/support/text.h"

namespace pulsesim::faults {

std::size_t Stimulus::find_section(std::size_t cycle) const {
  return std::ranges::upper_bound(sections_, cycle, {}, &Section::first_cycle) - sections_.begin() -
         1;
}

void Stimulus::set_inputs(std::size_t first_input, std::uint64_t bits) {
  for (; bits != 0; bits &= bits - 1) {
    const std::size_t input = first_input + std::countr_zero(bits);
    bits_[(cycle_count_ - 1) * words_per_cycle_ + input / 64] |= std::uint64_t{1} << input % 64;
  }
}

Stimulus make_random_stimulus(const Circuit& circuit, std::size_t cycle_count, std::uint64_t seed) {
  constexpr std::array<std::uint64_t, 8> kSixteenths = {0, 0, 1, 8, 8, 15, 16, 16};
  constexpr int kMaxIntervalBits = 13;
  constexpr std::size_t kMaxBitCount = 10'000'000'000;
  if (cycle_count * circuit.inputs.size() > kMaxBitCount) {
    throw InputError(
        format_grouped(cycle_count) + " clocks of " + format_grouped(circuit.inputs.size()) +
        " input bits exceed the stimulus limit of " + format_grouped(kMaxBitCount) + " bits");
  }
  std::vector<std::optional<bool>> reset_levels(circuit.inputs.size());
  for (const auto& [port, level] : circuit.resets) {
    if (circuit.netlist.inputs.contains(port)) reset_levels[circuit.get_input_index(port)] = level;
  }

  SplitMix random(seed);
  const auto draw_density = [&] { return kSixteenths[random.next_below(kSixteenths.size())]; };
  Stimulus stimulus(circuit);
  stimulus.start_section("random");
  std::vector<std::uint64_t> densities(circuit.inputs.size());
  while (stimulus.get_cycle_count() < cycle_count) {
    throw_if_interrupted();
    // Half of the time a port's bits share one density, which drives an adder to its extremes.
    std::size_t next_input = 0;
    for (const auto& [port, bus] : circuit.netlist.inputs) {
      if (bus.front() == circuit.clock) continue;
      const bool is_shared = random.next_below(2) == 0;
      const std::uint64_t shared_density = draw_density();
      for (std::size_t bit = 0; bit < bus.size(); ++bit) {
        densities[next_input++] = is_shared ? shared_density : draw_density();
      }
    }
    const bool starts_with_reset = stimulus.get_cycle_count() == 0 || random.next_below(8) == 0;
    const std::uint64_t length =
        2 + random.next_below(1U << random.next_below(kMaxIntervalBits + 1));
    for (std::uint64_t cycle = 0; cycle < length && stimulus.get_cycle_count() < cycle_count;
         ++cycle) {
      stimulus.add_cycle();
      const bool is_in_reset = starts_with_reset && cycle == 0;
      for (std::size_t input = 0; input < densities.size(); ++input) {
        const bool level = reset_levels[input] ? is_in_reset == reset_levels[input]
                                               : random() % 16 < densities[input];
        stimulus.set_inputs(input, level ? 1 : 0);
      }
    }
  }
  return stimulus;
}

}  // namespace pulsesim::faults
