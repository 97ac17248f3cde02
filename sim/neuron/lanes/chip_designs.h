// The chips and input encoders as the build compiled them, embedded in the program.
#pragma once

#include <span>
#include <string>

#include "sim/logic/lanes/executable.h"
#include "sim/logic/lanes/staged_design.h"
#include "sim/logic/lanes/unsupported_design_error.h"
#include "sim/neuron/chip/chip.h"

namespace pulsesim::neuron {

/// A chip with its inverters, mapped for `set`. Throws lanes::UnsupportedDesignError if the lane
/// compiler rejected the RTL; only a clocked engine can then run it.
[[nodiscard]] const lanes::StagedDesign& get_chip_design(ChipKind chip, lanes::InstructionSet set);

/// An input encoder with that chip's period and sample points. Throws likewise.
[[nodiscard]] const lanes::StagedDesign& get_encoder_design(ChipKind chip, EncoderKind encoder,
                                                            lanes::InstructionSet set);

/// Generates code for a program of one of those designs, once in each process.
[[nodiscard]] const lanes::Executable& get_executable(
    const lanes::Program& program, lanes::InstructionSet set,
    std::span<const lanes::BufferLayout> layouts = {});

/// For tests of the fallback: treats `chip` as rejected for `reason`, until called with "".
void set_chip_rejection(ChipKind chip, const std::string& reason);

}  // namespace pulsesim::neuron
