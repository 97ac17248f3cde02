// baseline_cxxrtl CLOCK_COUNT prints pn_baseline's count.
#include "baseline_cxxrtl.h"

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  cxxrtl_design::p_pn__baseline baseline;
  // The last falling edge lets the outputs settle.
  const std::uint64_t edge_count = 2 * std::stoull(argv[1]) + 1;
  for (std::uint64_t edge = 0; edge < edge_count; ++edge) {
    baseline.p_clk__i.set(edge % 2 != 0);
    baseline.step();
  }
  std::cout << baseline.p_ones__o.get<std::uint32_t>() << '\n';
  return 0;
}
