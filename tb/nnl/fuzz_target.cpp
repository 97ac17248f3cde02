// For libFuzzer: any bytes must be rejected with a diagnostic, or compile, translate and run.
#include "sim/nnl/emit_c.h"
#include "tb/nnl/memory_host.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace nnl = pulsesim::nnl;
  const pulsesim::TextFile file("fuzz.nnl", std::string(data, data + size));
  try {
    const nnl::Program program = nnl::compile_program(file);
    if (nnl::emit_c(program).empty()) __builtin_trap();
    pulsesim::test::MemoryHost host("2 3 1 4 0 0.5 -1 1e9 y 1,5");
    nnl::run_program(program, host, {.max_step_count = 500, .max_element_count = 500});
  } catch (const pulsesim::InputError&) {
    return 0;
  }
  return 0;
}
