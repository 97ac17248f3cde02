#include "tb/rtl/blocks/block_harness.h"

#include <cmath>

#include "sim/neuron/chip/chip.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/support/error.h"

namespace pulsesim::neuron::curve {

BlockHarness::BlockHarness(const Block& block) : block_(block), dut_(block.part) {}

const logic::Signal* BlockHarness::find_pin(std::string_view name) const {
  for (const logic::Signal& signal : dut_.get_signals()) {
    if (signal.kind == logic::Signal::Kind::kInput && signal.name == name) return &signal;
  }
  return nullptr;
}

int BlockHarness::get_sample_clocks() const {
  if (block_.reading == Reading::kSigmoidSample)
    return neuron::get_descriptor(ChipKind::k1995).sample_clocks;
  return block_.reading == Reading::kWindow ? block_.full_scale : 1;
}

void BlockHarness::start(const Operands& operands, std::uint64_t seed) {
  operands_ = operands;
  random_ = SplitMix(seed);
  samples_ = 0;
  if (const logic::Signal* value = find_pin("value_i"))
    value->set(std::lround(operands.a * block_.full_scale));
  if (const logic::Signal* used = find_pin("m_i")) used->set(operands.used);
  if (clock_ != nullptr) dut_.reset();
  for (int n = 0; n < block_.settling_clocks; ++n) run_clock();
}

unsigned BlockHarness::encode_lines(double value) {
  if (block_.code == Code::kBipolar) return 1 + draw_pulse((value + 1) / 2);
  return unsigned{draw_pulse(std::abs(value))} << (value < 0 ? 0 : 1);
}

void BlockHarness::drive(const logic::Signal* stream, double value) {
  if (stream != nullptr) stream->set(encode_lines(value) >> (stream->width == 2 ? 0 : 1));
}

std::uint64_t BlockHarness::run_clock() {
  drive(a_, operands_.a);
  drive(b_, operands_.b);
  if (select_ != nullptr) select_->set(draw_pulse(operands_.select));
  if (number_ != nullptr) number_->set(random_());
  if (terms_ != nullptr) {
    unsigned terms = draw_pulse(operands_.a);
    unsigned fractions = 0;
    for (int k = 2; k <= kAdderInputs; ++k) {
      terms |= unsigned{draw_pulse(operands_.b)} << (k - 1);
      fractions |= unsigned{draw_pulse(1.0 / k)} << (k - 2);
    }
    terms_->set(terms);
    fractions_->set(fractions);
  }
  if (clock_ != nullptr) clock_->set(0);
  dut_.eval();
  const std::uint64_t output = output_.get();
  if (clock_ != nullptr) {
    clock_->set(1);
    dut_.eval();
  }
  return output;
}

std::int64_t BlockHarness::read_sample() {
  constexpr int kClocksFromStops = 32;  // an integrator that starts halfway cannot reach a stop
  switch (block_.reading) {
    case Reading::kPulse: {
      const auto out = static_cast<std::int64_t>(run_clock());
      if (block_.code == Code::kDual) return (out >> 1) - (out & 1);
      return block_.code == Code::kBipolar ? 2 * (out & 1) - 1 : out;
    }
    case Reading::kSlope: {
      if (samples_ % kClocksFromStops == 0) dut_.reset();
      const std::uint64_t before = run_clock();
      return static_cast<std::int64_t>(output_.get() - before);
    }
    default: {
      for (int n = get_sample_clocks(); n > 0; --n) run_clock();
      const auto out = static_cast<std::int64_t>(output_.get());
      const int sign = block_.code == Code::kUnipolar ? 0 : 1 << (output_.width - 1);
      return (out ^ sign) - sign;
    }
  }
}

double BlockHarness::measure_mean(std::uint64_t samples) {
  std::int64_t total = 0;
  for (const std::uint64_t end = samples_ + samples; samples_ < end; ++samples_) {
    if (samples_ % 4096 == 0) throw_if_interrupted();
    total += read_sample();
  }
  const bool scaled = block_.reading == Reading::kCount || block_.reading == Reading::kWindow;
  return static_cast<double>(total) / static_cast<double>(samples) /
         (scaled ? block_.full_scale : 1);
}

}  // namespace pulsesim::neuron::curve
