#include "sim/logic/lanes/instruction_set.h"

#include <array>
#include <cstdlib>
#include <string>
#include <utility>

#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::lanes {

std::string_view get_name(InstructionSet set) {
  return std::array{"avx512", "avx2", "portable"}.at(std::to_underlying(set));
}

std::vector<InstructionSet> get_supported_instruction_sets() {
  std::vector<InstructionSet> sets;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) sets.push_back(InstructionSet::kAvx512);
  if (__builtin_cpu_supports("avx2")) sets.push_back(InstructionSet::kAvx2);
#endif
  sets.push_back(InstructionSet::kPortable);
  return sets;
}

InstructionSet select_instruction_set() {
  const char* const variable = std::getenv("PULSESIM_ISA");
  const std::string requested = to_lower_case(variable == nullptr ? "" : variable);
  std::string names;
  for (const InstructionSet set : get_supported_instruction_sets()) {
    if (requested.empty() || requested == get_name(set)) return set;
    names.append(names.empty() ? "" : ", ").append(get_name(set));
  }
  throw InputError("PULSESIM_ISA is " + quote_string(requested) + ", but this processor has only " +
                   names);
}

}  // namespace pulsesim::lanes
