#include "sim/logic/lanes/program.h"

#include <algorithm>
#include <utility>

namespace pulsesim::lanes {

void Program::append(const Program& other) {
  const auto offset = static_cast<Value>(operations.size());
  for (Operation operation : other.operations) {
    for (Value& operand : operation.get_operands()) operand += offset;
    add(operation);
  }
}

std::size_t Program::count_computations() const {
  return std::ranges::count_if(
      operations, [](const Operation& operation) { return operation.opcode > Opcode::kStore; });
}

std::string format_program(const Program& program) {
  constexpr std::array kNames{"load",    "constant", "store", "and", "or",  "xor", "andnot",
                              "ternary", "add",      "sub",   "mul", "shl", "shr"};
  std::string text;
  for (Value value = 0; const Operation& operation : program.operations) {
    const Opcode opcode = operation.opcode;
    if (opcode != Opcode::kStore) text += "v" + std::to_string(value) + " = ";
    text += kNames.at(std::to_underlying(opcode));
    for (const Value operand : operation.get_operands()) text += " v" + std::to_string(operand);
    if (opcode == Opcode::kLoad || opcode == Opcode::kStore) {
      text += " b" + std::to_string(operation.address.buffer) + "[" +
              std::to_string(operation.address.index) + "]";
    } else if (operation.count_operands() != 2) {
      text += " " + std::to_string(operation.immediate);
    }
    text += '\n';
    ++value;
  }
  return text;
}

}  // namespace pulsesim::lanes
