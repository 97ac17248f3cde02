#include "sim/systemc/chip_module.h"

#include "sim/neuron/chips/verilated_factory.h"

namespace pulsesim {

ChipModule::ChipModule(const sc_core::sc_module_name& name, ChipKind kind)
    : ChipModule(name, neuron::make_verilated_factory()->create_chip(kind)) {}

ChipModule::ChipModule(const sc_core::sc_module_name& name, std::unique_ptr<ChipDevice> device)
    : sc_module(name), device_(std::move(device)) {
  // Only Rst, R/W and In reach an output without a clock edge. The other inputs are read at the
  // edge, and the falling edge does nothing, so neither wakes the model.
  SC_METHOD(evaluate);
  sensitive << clk.pos() << rst_n << rw << in;
}

void ChipModule::evaluate() {
  ChipInputs pins;
  pins.rst_n = rst_n.read();
  pins.rw = rw.read();
  pins.addr = addr.read() & 0x1f;
  pins.init = init_in.read() & 0xfff;
  pins.in = in.read() & 0xffff;
  pins.ud = ud.read() & 0x1ffff;
  device_->drive(pins);
  if (clk.posedge()) device_->apply_posedge();

  const ChipOutputs outputs = device_->outputs();
  init_out.write(outputs.init);
  init_oe.write(outputs.init_oe);
  out.write(outputs.out);
  sum_out.write(outputs.sum);
  out_wght.write(outputs.wght);
}

void ChipSignals::bind(ChipModule& chip) {
  chip.clk(clk);
  chip.rst_n(rst_n);
  chip.rw(rw);
  chip.addr(addr);
  chip.init_in(init_in);
  chip.in(in);
  chip.ud(ud);
  chip.init_out(init_out);
  chip.init_oe(init_oe);
  chip.out(out);
  chip.sum_out(sum_out);
  chip.out_wght(out_wght);
}

}  // namespace pulsesim
