#include "sim/para/machine.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace pulsesim::para {

std::optional<Word> Format::encode(double value) const {
  const double scaled = std::round(std::ldexp(value, fraction));
  if (scaled > get_max_word() || scaled < -1.0 - get_max_word()) return std::nullopt;
  return static_cast<Word>(scaled);
}

InstructionWord encode_instruction(const Instruction& instruction, Format format) {
  InstructionWord word{};
  int position = 0;
  const auto append_field = [&](int width, std::uint32_t value) {
    for (int bit = 0; bit < width; ++bit, ++position) {
      word[position / 32] |= (value >> bit & 1) << position % 32;
    }
  };
  append_field(2, std::to_underlying(instruction.opcode));
  append_field(2, std::to_underlying(instruction.condition));
  append_field(1, instruction.inverts_condition);
  append_field(10, instruction.target);
  append_field(2, instruction.index_register);
  append_field(2, instruction.read_register);
  append_field(2, instruction.write_register);
  append_field(16, instruction.index_limit);

  append_field(1, instruction.operations[0]);
  append_field(1, instruction.operations[1]);
  append_field(2, instruction.operations[2]);
  append_field(2, std::to_underlying(instruction.function));
  append_field(1, instruction.selects_least);
  append_field(1, instruction.sends_value);
  append_field(16, instruction.accumulator_count - 1);

  append_field(16, instruction.input_count);
  for (const Route& route : instruction.routes) append_field(4, route.source);
  for (const Route& route : instruction.routes) append_field(1, route.is_finite);
  for (const Gateway& gateway : instruction.gateways) {
    append_field(1, gateway.is_enabled);
    append_field(1, gateway.reloads);
    append_field(1, gateway.index_stride != 0);
    append_field(4, std::countr_zero(gateway.index_stride));
    append_field(16, gateway.base);
    for (int counter = 0; counter < 2; ++counter) {
      append_field(16, gateway.counts[counter] - 1);
      append_field(16, gateway.strides[counter]);
    }
  }
  for (const Word constant : instruction.constants) append_field(format.width, constant);
  return word;
}

std::uint64_t compute_rom_word(std::uint32_t address, Format format) {
  const auto function = static_cast<Function>(address / 2048);
  const int segment = static_cast<int>(address % 2048);
  const auto compute_point = [&](int offset) {
    double value = 0;
    if (function == Function::kLn) {
      const int octave = segment / 64;
      const double x = std::ldexp(1 + (segment % 64 + offset) / 64.0, octave - format.fraction);
      value = octave == 31 ? -HUGE_VAL : std::log(x);
    } else {
      value = std::exp(-((segment < 1024 ? segment : segment - 2048) + offset) / 64.0);
      if (function == Function::kLogistic) value = 1 / (1 + value);
    }
    return format.encode(value).value_or(value > 0 ? format.get_max_word()
                                                   : ~format.get_max_word());
  };
  const Word first = compute_point(0);
  return pack_words(first, compute_point(1) - first, format);
}

}  // namespace pulsesim::para
