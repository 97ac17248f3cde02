#include "sim/logic/lanes/fast_path.h"

#include "sim/logic/lanes/specialize.h"
#include "sim/logic/lanes/technology_mapping.h"

namespace pulsesim::lanes {

Program compute_cofactor(const Program& pattern, std::uint32_t guard, bool value) {
  const Logic logic = specialize_program(pattern, [&](WordAddress address) {
    return address == WordAddress{kInstanceExports, guard} ? std::optional(value) : std::nullopt;
  });
  return map_to_binary(logic.graph, logic.block);
}

std::optional<FastPath> find_fast_path(const Program& pattern) {
  std::optional<FastPath> best;
  std::size_t max_count = pattern.count_computations() / 2;
  for (const Operation& load : pattern.operations) {
    if (load.opcode != Opcode::kLoad || load.address.buffer != kInstanceExports) continue;
    FastPath candidate{load.address.index, compute_cofactor(pattern, load.address.index, false)};
    if (candidate.program.count_computations() >= max_count) continue;
    max_count = candidate.program.count_computations();
    best = std::move(candidate);
  }
  return best;
}

}  // namespace pulsesim::lanes
