// Test vectors: the levels on a circuit's inputs in each cycle.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/logic/faults/circuit.h"

namespace pulsesim::faults {

class Stimulus {
 public:
  /// A named range of cycles, which ends where the next one starts.
  struct Section {
    std::string name;
    std::size_t first_cycle = 0;
  };

  explicit Stimulus(const Circuit& circuit) : words_per_cycle_((circuit.inputs.size() + 63) / 64) {}

  void start_section(std::string name) { sections_.push_back({std::move(name), cycle_count_}); }
  [[nodiscard]] const std::vector<Section>& get_sections() const { return sections_; }
  [[nodiscard]] std::size_t find_section(std::size_t cycle) const;

  /// Appends a cycle with every input low.
  void add_cycle() { bits_.resize(++cycle_count_ * words_per_cycle_); }
  [[nodiscard]] std::size_t get_cycle_count() const { return cycle_count_; }

  /// In the last cycle, sets input `first_input` + i of Circuit::inputs for each bit i of `bits`.
  void set_inputs(std::size_t first_input, std::uint64_t bits);

  [[nodiscard]] bool get_level(std::size_t cycle, std::size_t input) const {
    return (bits_[cycle * words_per_cycle_ + input / 64] >> input % 64 & 1) != 0;
  }

  /// The first cycles, in which outputs may depend on the power-up state and are not compared.
  std::size_t masked_cycle_count = 0;

 private:
  std::size_t words_per_cycle_;
  std::size_t cycle_count_ = 0;
  std::vector<std::uint64_t> bits_;
  std::vector<Section> sections_;
};

/// Weighted random vectors for any circuit. Each input's density changes at random intervals,
/// because unbiased bits would never take a counter to its limit.
[[nodiscard]] Stimulus make_random_stimulus(const Circuit& circuit, std::size_t cycle_count,
                                            std::uint64_t seed);

}  // namespace pulsesim::faults
