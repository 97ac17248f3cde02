#include "sim/neuron/modules/rtl_source.h"

#include <fmt/format.h>

#include <array>
#include <memory>
#include <stdexcept>

#include "sim/logic/dut/dut.h"
#include "sim/neuron/board/job.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

constexpr int kStageCount = 27;
constexpr int kTapOffCount = 38;

/// Simulates one frame from a state: returns the next state, and writes a number for each output.
class FrameSimulator {
 public:
  FrameSimulator(bool uses_tap_offs, int first, int output_count)
      : uses_tap_offs_(uses_tap_offs), first_(first), output_count_(output_count) {
    prbs_.reset();
  }

  std::uint32_t operator()(std::uint32_t state, std::uint16_t* numbers) {
    prbs_.set("stages_q", state);
    std::fill_n(numbers, output_count_, 0);
    for (int clock = 0; clock < rng::kNumberBits; ++clock, prbs_.tick()) {
      stages_in_.set(stages_.get());
      tap_offs_.eval();
      const std::uint64_t outputs = (uses_tap_offs_ ? random_ : stages_).get() >> (first_ - 1);
      for (int k = 0; k < output_count_; ++k) numbers[k] = 2 * numbers[k] + (outputs >> k & 1);
    }
    return stages_.get();
  }

 private:
  bool uses_tap_offs_;
  int first_;
  int output_count_;
  logic::Dut prbs_{"pn_prbs"};
  logic::Dut tap_offs_{"pn_tap_offs"};
  const logic::Signal& stages_ = prbs_["stages_o"];
  const logic::Signal& stages_in_ = tap_offs_["stages_i"];
  const logic::Signal& random_ = tap_offs_["random_o"];
};

/// The same by table lookup. The circuit is linear over GF(2), so its response to a state is the
/// XOR of its responses to the three 9-bit fields of that state.
class FrameTable {
 public:
  FrameTable(FrameSimulator& rtl, int output_count)
      : output_count_(output_count), numbers_(kRowCount * output_count) {
    for (std::size_t row = 0; row < kRowCount; ++row) {
      next_[row] = rtl(row % kFieldValueCount << row / kFieldValueCount * kFieldBits,
                       &numbers_[row * output_count]);
    }
  }

  std::uint32_t operator()(std::uint32_t state, std::uint16_t* numbers) const {
    const std::size_t a = state % kFieldValueCount;
    const std::size_t b = kFieldValueCount + (state >> kFieldBits) % kFieldValueCount;
    const std::size_t c = 2 * kFieldValueCount + (state >> 2 * kFieldBits);
    for (std::size_t k = 0; k < output_count_; ++k) {
      numbers[k] = numbers_[a * output_count_ + k] ^ numbers_[b * output_count_ + k] ^
                   numbers_[c * output_count_ + k];
    }
    return next_[a] ^ next_[b] ^ next_[c];
  }

 private:
  static constexpr std::size_t kFieldBits = kStageCount / 3;
  static constexpr std::size_t kFieldValueCount = 1 << kFieldBits;
  static constexpr std::size_t kRowCount = 3 * kFieldValueCount;

  std::size_t output_count_;
  std::vector<std::uint16_t> numbers_;
  std::array<std::uint32_t, kRowCount> next_{};
};

void check_agreement(FrameSimulator& rtl, const FrameTable& table, std::uint32_t state) {
  constexpr int kCheckedFrames = 256;
  std::array<std::uint16_t, kTapOffCount> expected{};
  std::array<std::uint16_t, kTapOffCount> actual{};
  for (int frame = 0; frame < kCheckedFrames; ++frame) {
    const std::uint32_t next = rtl(state, expected.data());
    if (table(state, actual.data()) != next || actual != expected) {
      throw std::logic_error("pn_prbs and pn_tap_offs must be made of XORs alone");
    }
    state = next;
  }
}

/// Outputs `first` to `last`, from 1, of the tap-offs or of the register itself.
rng::Source make_rtl_source(bool uses_tap_offs, int first, int last, std::uint64_t seed) {
  const int output_count = last - first + 1;
  const std::uint32_t start = derive_seeds(seed, 0).chips;
  FrameSimulator rtl(uses_tap_offs, first, output_count);
  const auto table = std::make_shared<const FrameTable>(rtl, output_count);
  check_agreement(rtl, *table, start);

  rng::Source source;
  for (int k = first; k <= last; ++k) {
    source.names.push_back(fmt::format("{}:{}", uses_tap_offs ? "tap" : "stage", k));
  }
  source.next = [table, state = start](std::uint16_t* numbers) mutable {
    state = (*table)(state, numbers);
  };
  return source;
}

}  // namespace

std::string list_random_source_names() {
  return "taps, tap:K, prbs, stage:K, " + rng::list_generator_names();
}

rng::Source make_random_source(const std::string& name, std::uint64_t seed,
                               std::size_t source_index) {
  if (to_lower_case(name) == "taps") return make_rtl_source(true, 1, kTapOffCount, seed);
  if (to_lower_case(name) == "prbs") return {{"prbs"}, make_rtl_source(false, 1, 1, seed).next};
  if (const auto tap = rng::parse_source_index(name, "tap:", 1, kTapOffCount)) {
    return make_rtl_source(true, *tap, *tap, seed);
  }
  if (const auto stage = rng::parse_source_index(name, "stage:", 1, kStageCount)) {
    return make_rtl_source(false, *stage, *stage, seed);
  }
  if (auto source = rng::make_generator_source(name, seed, source_index)) return std::move(*source);
  throw InputError(fmt::format("there is no source {}; there are {}", quote_string(name),
                               list_random_source_names()));
}

}  // namespace pulsesim::neuron
