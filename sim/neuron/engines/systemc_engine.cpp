#include "sim/neuron/engines/systemc_engine.h"

#include <memory>
#include <systemc>
#include <utility>
#include <vector>

#include "sim/logic/dut/private_kernel.h"
#include "sim/neuron/chips/verilated_factory.h"
#include "sim/neuron/engines/host_module.h"

namespace pulsesim::neuron {
namespace {

/// The encoders, chips and inverters of a board. One process evaluates them all on the rising edge,
/// and only the wires to the host are signals: a process for each chip and a signal for each pin
/// would cost as much as the RTL itself.
class BoardModule : public sc_core::sc_module {
 public:
  BoardModule(const sc_core::sc_module_name& name, const Job& job, HostBus& bus,
              DeviceFactory& factory)
      : sc_module(name),
        board_(job.board),
        bus_(bus),
        inverters_(factory.create_inverters()),
        pulses_(board_.inputs + board_.instances.size()) {
    const bool is_shared = board_.encoder == EncoderKind::kShared;
    for (const std::uint32_t seed : job.seeds.encoders) {
      encoders_.push_back(is_shared ? factory.create_shared_encoder() : factory.create_encoder());
      encoders_.back()->seed(seed);
    }
    for (const ChipInstance& instance : board_.instances) {
      chips_.push_back({factory.create_chip(instance.chip)});
      chips_.back().device->seed(job.seeds.chips);
    }
    SC_METHOD(apply_posedge);
    sensitive << bus.posedge;
    dont_initialize();
  }

 private:
  SC_HAS_PROCESS(BoardModule);

  struct ChipState {
    std::unique_ptr<ChipDevice> device;
    std::uint16_t in = 0;
    bool out = false;
  };

  void apply_posedge() {
    // After the edge that ends the reset, the encoders' levels are constant, and the inverters are
    // evaluated only when one of their inputs changes.
    const bool rst_n = bus_.rst_n.read();
    const bool is_loading = !std::exchange(was_running_, rst_n) || !rst_n;
    const ChipInputs* const host_pins = bus_.chip_pins.read();
    bool has_changed = is_loading;
    for (std::size_t input = 0; input < encoders_.size(); ++input) {
      if (is_loading) encoders_[input]->drive(rst_n, bus_.level[input].read());
      const std::uint8_t pulse = encoders_[input]->apply_posedge() ? 1 : 0;
      has_changed |= std::exchange(pulses_[input], pulse) != pulse;
    }
    for (std::size_t index = 0; index < chips_.size(); ++index) {
      ChipState& chip = chips_[index];
      ChipInputs pins = host_pins[index];
      pins.in = chip.in;
      chip.device->drive(pins);
      const bool out = chip.device->apply_posedge();
      if (std::exchange(chip.out, out) == out && !is_loading) continue;
      const bool pulse = inverters_->pulse(out, board_.inverts_out());
      pulses_[encoders_.size() + index] = pulse ? 1 : 0;
      bus_.pulse[index].write(pulse);
      has_changed = true;
    }
    if (has_changed) propagate_pulses();
  }

  void propagate_pulses() {
    for (std::size_t index = 0; index < chips_.size(); ++index) {
      const ChipInstance& instance = board_.instances[index];
      chips_[index].in = inverters_->in(
          instance.gather([&](std::size_t source) { return pulses_[source]; }), instance.invert_in);
    }
  }

  const Board& board_;
  HostBus& bus_;
  std::vector<std::unique_ptr<EncoderDevice>> encoders_;
  std::vector<ChipState> chips_;
  std::unique_ptr<InverterDevice> inverters_;
  bool was_running_ = false;          // rst_n on the previous edge
  std::vector<std::uint8_t> pulses_;  // indexed as ChipInstance::sources
};

}  // namespace

Counts count_with_systemc(const Job& job, Progress& progress) {
  const logic::PrivateKernel kernel;
  const std::unique_ptr<DeviceFactory> factory = make_verilated_factory();
  HostBus bus(job.board);
  HostModule host("host", job, bus);
  BoardModule board("board", job, bus, *factory);

  const double stride_ns =
      static_cast<double>(job.clocks_between_reports()) * HostModule::kClockPeriodNs;
  while (!host.is_finished()) {
    const std::uint64_t previous_count = host.get_cycle_count();
    sc_core::sc_start(stride_ns, sc_core::SC_NS);
    progress.advance(job.share_of(host.get_cycle_count() - previous_count));
  }
  return host.get_counts();
}

}  // namespace pulsesim::neuron
