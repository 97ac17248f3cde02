// baseline_systemc CLOCK_COUNT runs six plain `verilator --sc` chips on an sc_clock, as most
// SystemC users would. They are not wired together and have no encoders, which flatters them a
// little.
#include <systemc>

#include "Vbaseline_sc/Vbaseline_sc.h"

namespace {

using sc_core::sc_signal;

class Board : public sc_core::sc_module {
 public:
  explicit Board(const sc_core::sc_module_name& name) : sc_module(name) {
    for (std::size_t c = 0; c < chips_.size(); ++c) {
      Vbaseline_sc& chip = chips_[c];
      chip.clk_i(clk_);
      chip.rst_ni(loaded_);
      chip.rw_i(loaded_);
      chip.addr_i(addr_);
      chip.init_i(init_);
      chip.in_i(in_);
      chip.ud_i(ud_);
      chip.init_o(outputs_[c].init);
      chip.init_oe_o(outputs_[c].init_oe);
      chip.out_o(outputs_[c].out);
      chip.sum_o(outputs_[c].sum);
      chip.wght_o(outputs_[c].wght);
    }
    SC_METHOD(host);
    sensitive << clk_.negedge_event();
  }

 private:
  SC_HAS_PROCESS(Board);

  struct Outputs {
    sc_signal<bool> init_oe, out, sum;
    sc_signal<std::uint32_t> init, wght;
  };

  void host() {
    ud_ = ++clock_count_ % 2 * 0x1ffff;
    if (clock_count_ > 33) return;
    loaded_ = clock_count_ == 33;
    addr_ = clock_count_ % 32;
    init_ = clock_count_ * 0x111 % 0x1000;
  }

  sc_core::sc_clock clk_{"clk", 10, sc_core::SC_NS};
  sc_signal<bool> loaded_;
  sc_signal<std::uint32_t> addr_, init_, in_, ud_;
  std::array<Outputs, 6> outputs_;
  sc_core::sc_vector<Vbaseline_sc> chips_{"chip", 6};
  std::uint64_t clock_count_ = 0;
};

}  // namespace

int sc_main(int argc, char* argv[]) {
  if (argc != 2) return 2;
  Verilated::defaultContextp()->threads(1);
  const Board board("board");
  sc_core::sc_start(10 * std::stod(argv[1]), sc_core::SC_NS);
  return 0;
}
