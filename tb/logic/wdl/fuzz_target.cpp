// For libFuzzer: any bytes must be rejected with a message, or compile and run to an end.
#include "sim/logic/wdl/interpreter.h"

namespace {

using pulsesim::wdl::Direction;

const std::vector<pulsesim::wdl::Pin> kPins = {
    {{"clk", "ck4"}, "clk_i", Direction::kInput, 1, 0, ""},
    {{"rst"}, "rst_ni", Direction::kInput, 1, 0, ""},
    {{"x", "ld", "rw", "prbs", "rng"}, "x_i", Direction::kInput, 1, 0, ""},
    {{"y", "en", "sumin"}, "y_i", Direction::kInput, 1, 0, ""},
    {{"addr"}, "addr_i", Direction::kInput, 5, 0, ""},
    {{"in"}, "in_i", Direction::kInput, 18, 0, ""},
    {{"ud"}, "ud_i", Direction::kInput, 64, 0, ""},
    {{"wide"}, "wide_i", Direction::kInput, 256, 3, ""},
    {{"init"}, "init", Direction::kInout, 12, 0, ""},
    {{"p"}, "p_o", Direction::kOutput, 27, 1, ""},
    {{"t", "out", "cnt12a"}, "t_o", Direction::kOutput, 18, 0, ""},
    {{"r", "sumout"}, "r_o", Direction::kOutput, 1, 0, ""},
    {{"cntout", "dout", "select", "outwght"}, "q_o", Direction::kOutput, 17, 0, ""},
    {{"u_constants.fraction_o"}, "u_constants.fraction_o", Direction::kInner, 16, 2, ""}};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace wdl = pulsesim::wdl;
  const pulsesim::TextFile file("fuzz.wdl", std::string(data, data + size));
  try {
    const wdl::Program program = wdl::compile(file, kPins);
    wdl::Interpreter interpreter(program, {50, {}});
    while (interpreter.next_step()) {
    }
  } catch (const pulsesim::InputError&) {
    return 0;
  } catch (const pulsesim::CheckFailure&) {
    return 0;
  }
  return 0;
}
