#include <gtest/gtest.h>

#include <cmath>

#include "sim/learning/learn/learn.h"
#include "sim/neuron/chips/verilated_factory.h"
#include "sim/neuron/engines/clocked_array.h"
#include "sim/neuron/lanes/lane_array.h"
#include "tb/harness/sandbox.h"
#include "tb/harness/statistics.h"

namespace pulsesim::test {
namespace {

struct SpyRecord {
  std::vector<std::vector<int>> weights;  // of each chip, read from its port at the very end
  int late_writes = 0;
};

/// Passes everything on to Verilated chips.
class SpyFactory : public neuron::DeviceFactory {
  class Chip : public neuron::ChipDevice {
   public:
    Chip(std::unique_ptr<neuron::ChipDevice> chip, SpyRecord& spied)
        : chip_(std::move(chip)), spied_(spied) {}

    /// A weight has its value on the odd clocks.
    ~Chip() override {
      std::vector<int>& weights = spied_.weights.emplace_back();
      for (std::uint8_t addr = 0; addr < neuron::kWeightCount; ++addr) {
        last_.addr = addr;
        for (int clock = 0; clock < 2; ++clock) {
          last_.ud ^= (1U << neuron::kWeightCount) - 1;
          chip_->drive(last_);
          chip_->apply_posedge();
        }
        weights.push_back((chip_->outputs().init ^ 0x800) - 0x800);
      }
    }

    void drive(const neuron::ChipInputs& inputs) override {
      if (running_ && (!inputs.rw || !inputs.rst_n)) ++spied_.late_writes;
      running_ = running_ || inputs.rst_n;
      chip_->drive(last_ = inputs);
    }
    void seed(std::uint32_t state) override { chip_->seed(state); }
    bool apply_posedge() override { return chip_->apply_posedge(); }
    neuron::ChipOutputs outputs() const override {
      ADD_FAILURE() << "the host looked at more than Out";
      return {};
    }

   private:
    std::unique_ptr<neuron::ChipDevice> chip_;
    SpyRecord& spied_;
    neuron::ChipInputs last_;
    bool running_ = false;
  };

 public:
  explicit SpyFactory(SpyRecord& spied) : spied_(spied) {}
  std::unique_ptr<neuron::ChipDevice> create_chip(neuron::ChipKind kind) override {
    return std::make_unique<Chip>(factory_->create_chip(kind), spied_);
  }
  std::unique_ptr<neuron::EncoderDevice> create_encoder() override {
    return factory_->create_encoder();
  }
  std::unique_ptr<neuron::EncoderDevice> create_shared_encoder() override {
    return factory_->create_shared_encoder();
  }
  std::unique_ptr<neuron::InverterDevice> create_inverters() override {
    return factory_->create_inverters();
  }

 private:
  std::unique_ptr<neuron::DeviceFactory> factory_ = neuron::make_verilated_factory();
  SpyRecord& spied_;
};

TEST(Host, UdAloneTakesTheChipsToTheWeightsThatAreReported) {
  learning::Task task =
      learning::read_task(source_path("examples/xor.toml"), source_path("examples/xor.csv"));
  task.network.neurons[0].weights = {2047, -2048};
  learning::LearnSettings settings;
  settings.rule = {'q', true, {12, 0.5}, {12, 0.5}};  // large rates, to reach every limit
  settings.runs = 1;
  settings.limit = 60;
  SpyRecord spied;
  const learning::LearnResult learned =
      learning::learn(task, settings, [&](const auto& instances, const auto& states) {
        return neuron::make_clocked_array(std::make_unique<SpyFactory>(spied), instances, states);
      });

  EXPECT_EQ(spied.late_writes, 0);
  ASSERT_EQ(spied.weights.size(), 3U);
  int farthest = 0;
  for (std::size_t n = 0; n < 3; ++n) {
    const neuron::Neuron& neuron = learned.runs[0].network.neurons[n];
    std::vector<int> reported = neuron.weights;
    reported.resize(neuron::kFanIn);
    reported.push_back(neuron.bias);
    EXPECT_EQ(spied.weights[n], reported);
    farthest = std::max(farthest, std::abs(neuron.bias));
  }
  EXPECT_GT(farthest, 500);
}

TEST(Host, CountsThePulsesOfThePatternThatItPresented) {
  neuron::Network network;
  network.chip = neuron::ChipKind::kPlus;
  neuron::Neuron neuron{"n", {0}, {2046}, 0, {}};
  neuron.activation.window = 256;
  std::fill_n(neuron.activation.table.begin(), 8, 0);
  std::fill_n(neuron.activation.table.begin() + 8, 9, 3072);
  learning::ArrayHost host(
      neuron::make_lane_array({neuron::make_instance(network, neuron)}, {12345}), 256);

  constexpr std::uint64_t kRounds = 200;
  std::uint64_t ones = 0, first_ones = 0;
  for (std::uint64_t round = 0; round < kRounds; ++round) {
    host.hold_in(0, 0, true);
    host.run_window();
    if (round > 0) {
      EXPECT_EQ(host.response(0).density, 0) << "In was low in the window before";
    }
    host.run_window();
    ones += std::lround(host.response(0).density * 252);
    first_ones += host.response(0).pulse ? 1 : 0;
  }
  EXPECT_TRUE(fits_binomial(ones, kRounds * 252, 0.75));
  EXPECT_TRUE(fits_binomial(first_ones, kRounds, 0.75));
}

}  // namespace
}  // namespace pulsesim::test
