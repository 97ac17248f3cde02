// The bare Verilator loop. `baseline_1995 CLOCK_COUNT` and `baseline_plus CLOCK_COUNT` print the
// count of pn_baseline. `baseline_tracing CLOCK_COUNT FILE` also writes a VCD, with Verilator's own
// tracing.
#include <iostream>

#if VM_TRACE
#include <verilated_vcd_c.h>

#include "Vbaseline_traced/Vbaseline_traced.h"
using Vbaseline = Vbaseline_traced;
#elif defined(PLUS_CHIP)
#include "Vbaseline_plus/Vbaseline_plus.h"
using Vbaseline = Vbaseline_plus;
#else
#include "Vbaseline/Vbaseline.h"
#endif

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  VerilatedContext context;
  context.threads(1);
  Vbaseline baseline(&context);
#if VM_TRACE
  VerilatedVcdC trace;
  context.traceEverOn(true);
  baseline.trace(&trace, 99);
  trace.open(argv[argc - 1]);
#endif
  const std::uint64_t edge_count = 2 * std::stoull(argv[1]);
  for (std::uint64_t edge = 0; edge < edge_count; ++edge) {
    baseline.clk_i = edge % 2;
    baseline.eval();
#if VM_TRACE
    trace.dump(5 * edge);
#endif
  }
  std::cout << baseline.ones_o << '\n';
  return 0;
}
