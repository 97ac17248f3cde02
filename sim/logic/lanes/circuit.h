// Cone-of-influence reduction and register classification: the staging compiler's first pass.
#pragma once

#include <optional>
#include <vector>

#include "sim/logic/lanes/design_constraints.h"
#include "sim/logic/lanes/import.h"

namespace pulsesim::lanes {

struct Register {
  Lit current = kFalse;  ///< a variable
  Lit next = kFalse;
  std::optional<bool> reset_value{};
};
using Registers = std::vector<Register>;

/// One clock of a design that is out of reset.
struct Circuit {
  Lits port, settings, levels, streams;  ///< the bits of those pins
  Lit output = kFalse;

  /// The registers without a reset that depend only on each other and on the port. Nothing else
  /// reads the port, so they have period 2 if they repeat once.
  Registers config_registers;

  /// The other registers. The first are the LFSR, which is linear and autonomous.
  Registers state_registers;

  /// The columns of the LFSR's GF(2) transition matrix.
  std::vector<std::uint32_t> lfsr_matrix;
};

/// Throws UnsupportedDesignError if the design violates an invariant of Circuit.
[[nodiscard]] Circuit import_circuit(Graph& graph, const logic::Netlist& netlist,
                                     const DesignConstraints& constraints);

/// Removes the registers that can never affect `roots`, except for the first `kept_count`.
void remove_dead_registers(const Graph& graph, Registers& registers, Lits roots,
                           std::size_t kept_count);

[[nodiscard]] Lits get_current_lits(std::span<const Register> registers);
[[nodiscard]] Lits get_next_lits(std::span<const Register> registers);

/// Whether the node of any of `lits` is set in `nodes`.
[[nodiscard]] bool intersects(const Lits& lits, const std::vector<bool>& nodes);

}  // namespace pulsesim::lanes
