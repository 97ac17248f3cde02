#include "sim/logic/sweep/trial_trace.h"

#include <ranges>

#include "sim/logic/sweep/trial_runner.h"

namespace pulsesim::sweep {
namespace {

/// The probes of a design, and the memory that they read.
struct TracedSignals {
  std::vector<logic::Probe> probes;
  std::vector<std::vector<std::uint64_t>> values;  ///< by probe; little-endian, as Probe::data is
  logic::Netlist::Bus nets;                        ///< the bits of all probes

  void add_signal(const logic::Design& design, const std::string& path,
                  const logic::Netlist::Bus& bus, logic::Probe::View view) {
    logic::Probe probe{logic::sanitize_trace_name(design.spec.top), ""};
    for (const auto part : std::views::split(path, '.')) {
      if (!probe.name.empty()) probe.scope += '.' + probe.name;
      probe.name = logic::sanitize_trace_name(std::string_view(part));
    }
    probe.width = static_cast<int>(bus.size());
    const auto& lowest_bits = design.netlist.lowest_bits;
    if (lowest_bits.contains(path)) probe.lowest_bit = lowest_bits.at(path);
    probe.data = values.emplace_back(bus.size() / 64 + 1).data();
    probe.view = view;
    probes.push_back(std::move(probe));
    nets.insert(nets.end(), bus.begin(), bus.end());
  }

  /// Reads one lane of the observed nets, and sets the bits that are the clock.
  void load_values(const BlockView& outputs, std::size_t cycle, std::size_t lane,
                   std::optional<logic::Netlist::Net> clock, bool clock_level) {
    std::size_t slot = 0;
    for (auto [probe, limbs] : std::views::zip(probes, values)) {
      std::ranges::fill(limbs, 0);
      for (int bit = 0; bit < probe.width; ++bit, ++slot) {
        const bool value = nets[slot] == clock ? clock_level : outputs[cycle, slot].get_lane(lane);
        limbs[bit / 64] |= std::uint64_t{value} << bit % 64;
      }
    }
  }
};

TracedSignals list_traced_signals(const logic::Design& design, bool has_inner_signals) {
  const logic::Netlist& netlist = design.netlist;
  TracedSignals signals;
  for (const std::string& port : netlist.port_order) {
    const auto& ports = netlist.inputs.contains(port) ? netlist.inputs : netlist.outputs;
    signals.add_signal(design, port, ports.at(port), logic::Probe::View::kDecimal);
  }
  for (const auto& [path, bus] : netlist.wires) {
    if (has_inner_signals && !bus.empty() && !netlist.inputs.contains(path) &&
        !netlist.outputs.contains(path)) {
      signals.add_signal(design, path, bus, logic::Probe::View::kHidden);
    }
  }
  return signals;
}

}  // namespace

void write_trial_trace(const logic::Design& design, const Stimulus& stimulus, std::size_t point,
                       std::uint64_t trial, const logic::TraceRequest& request,
                       const std::string& size_advice) {
  const Testbench testbench(design, stimulus);
  TracedSignals signals = list_traced_signals(design, request.inner);
  const std::unique_ptr<Engine> engine = make_lane_engine(testbench, signals.nets);
  TrialRunner runner(testbench, *engine);
  const std::uint64_t lane = point * stimulus.trial_count + trial;
  const std::uint64_t block_index = lane / kBlockLaneCount;
  std::size_t length = runner.start_word(block_index / engine->block_count);

  const logic::Window window = request.window.value_or(logic::Window{});
  const std::uint64_t cycle_count = length + stimulus.warmup_cycle_count + stimulus.cycle_count;
  if (window.from >= cycle_count) {
    throw InputError("the trace window starts after the trial's " + std::to_string(cycle_count) +
                     " cycles");
  }
  const std::uint64_t end = std::min(cycle_count, window.to);
  std::optional<logic::Netlist::Net> clock;
  if (!design.clock.empty()) clock = design.netlist.inputs.at(design.clock).front();

  logic::TraceFile file(request, signals.probes, size_advice, 2.0 * (end - window.from));
  for (std::uint64_t cycle = 0; cycle < end; length = runner.run_chunk(end - cycle)) {
    const BlockView outputs = runner.get_outputs(block_index % engine->block_count);
    for (std::size_t offset = 0; offset < length && cycle < end; ++offset, ++cycle) {
      if (cycle < window.from) continue;
      // A cycle begins with the rising edge that ends the cycle before it.
      for (const int half : {0, 1}) {
        signals.load_values(outputs, offset, lane % kBlockLaneCount, clock, half == 0 && cycle > 0);
        file.sample((2 * cycle + half) * logic::kTraceClockNs / 2);
      }
    }
  }
  file.finish();
}

}  // namespace pulsesim::sweep
