// Yosys says which names inside a chip are one net. Verilator, which keeps them apart, checks it.
#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "sim/logic/dut/dut.h"
#include "sim/logic/dut/registry.h"

namespace pulsesim::test {
namespace {

TEST(Aliases, EachNameKeepsTheValueThatItHasOnItsOwn) {
  for (const char* name : {"pn_chip", "pn_plus"}) {
    const logic::RegistryEntry entry = logic::get_module_registry().at(name);
    logic::Dut merged(entry);
    logic::Dut separate(logic::RegistryEntry{entry.make, entry.module});
    const std::string weight = "u_synapses.u_weights.g_weight[3].u_weight.";
    EXPECT_EQ(merged[weight + "weight_o"].data, merged[weight + "u_counter.count_q"].data);
    EXPECT_NE(separate[weight + "weight_o"].data, separate[weight + "u_counter.count_q"].data);

    std::mt19937 random(1);
    for (int step = 0; step < 3000; ++step) {
      for (const logic::Signal& pin : merged.get_signals()) {
        if (pin.kind != logic::Signal::Kind::kInput) continue;
        const std::uint64_t value = pin.is_active_low() ? random() % 500 != 0 : random();
        pin.set(value);
        separate[pin.name].set(value);
      }
      merged.eval();
      separate.eval();
      for (std::size_t s = 0; s < merged.get_signals().size(); ++s) {
        const logic::Signal& signal = merged.get_signals()[s];
        ASSERT_EQ(std::memcmp(signal.data, separate.get_signals()[s].data, (signal.width + 7) / 8),
                  0)
            << signal.get_path() << " at step " << step;
      }
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
