// The build's driver for the staging compiler:
//   lanec CHIP CHIP.json ENCODER.json...
// writes CHIP_binary.lanes and CHIP_ternary.lanes. If LANEC_DUMP names a directory, it also writes
// each stage there after each pass. The constraints below are all that it knows of the board.
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <span>

#include "sim/logic/lanes/design_archive.h"
#include "sim/logic/lanes/staging_compiler.h"
#include "sim/logic/lanes/unsupported_design_error.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/support/output_file.h"
#include "sim/support/text_file.h"

namespace pulsesim::lanes {
namespace {

DesignConstraints make_board_constraints(const neuron::ChipDescriptor& chip) {
  DesignConstraints constraints;
  constraints.reset = "rst_ni";
  constraints.output = "pulse_o";
  constraints.lfsr = "u_prbs.stages_q";
  constraints.step_clocks = {neuron::kFrameClocks, static_cast<unsigned>(chip.sample_clocks)};
  constraints.period_clocks = chip.unrolled_period;
  return constraints;
}

StagedDesign compile_file(const std::string& path, const DesignConstraints& constraints) {
  PassObserver dump;
  if (const char* const directory = std::getenv("LANEC_DUMP")) {
    dump = [&, directory](const std::string& name, const Program& program) {
      const std::string stem = std::filesystem::path(path).stem();
      write_output_file(fmt::format("{}/{}.{}.txt", directory, stem, name),
                        format_program(program));
    };
  }
  return compile_design(logic::parse_netlist(read_binary_file(path, 1024)), constraints, dump);
}

std::vector<StagedDesign> compile_board(const neuron::ChipDescriptor& chip,
                                        std::span<const std::string> paths) {
  DesignConstraints constraints = make_board_constraints(chip);
  constraints.port = {"rw_i", "addr_i", "init_i", "ud_i"};
  constraints.settings = {"invert_in_i"};
  constraints.streams = {"sources_i"};
  constraints.pulse_clocks = chip.sample_clocks;
  std::vector<StagedDesign> designs{compile_file(paths.front(), constraints)};

  constraints = make_board_constraints(chip);
  constraints.levels = {"level_i"};
  constraints.sample_points = designs.front().sample_points;
  for (const std::string& path : paths.subspan(1))
    designs.push_back(compile_file(path, constraints));
  return designs;
}

void write_archives(const std::vector<std::string>& arguments) {
  if (arguments.size() < 2) {
    throw std::runtime_error(
        fmt::format("expected at least 2 arguments, got {}", arguments.size()));
  }
  const std::string& name = arguments.front();
  const neuron::ChipDescriptor* const chip = neuron::find_descriptor(name);
  if (chip == nullptr) throw std::runtime_error("there is no chip " + name);
  DesignArchive archive;
  try {
    archive.designs = compile_board(*chip, std::span(arguments).subspan(1));
  } catch (const UnsupportedDesignError& error) {
    archive.rejection = error.what();
    fmt::print(stderr, "lanec: chip {} will run on the verilator engine: {}\n", name, error.what());
  }
  write_output_file(name + "_binary.lanes", serialize_archive(archive));
  for (StagedDesign& design : archive.designs) design = remap_to_ternary(std::move(design));
  write_output_file(name + "_ternary.lanes", serialize_archive(archive));
}

}  // namespace
}  // namespace pulsesim::lanes

int main(int argc, char** argv) {
  try {
    pulsesim::lanes::write_archives({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "lanec: {}\n", error.what());
    return 1;
  }
  return 0;
}
