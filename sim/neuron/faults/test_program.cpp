// The test program, and its sections for the logic that all chips share.
#include "sim/neuron/board/host.h"
#include "sim/neuron/faults/tester.h"

namespace pulsesim::neuron {

#define PULSESIM_PROGRAM(name) std::vector<ProgramSection> get_program_##name();
#include "program_list.inc"
#undef PULSESIM_PROGRAM

namespace {

void randomize_inputs(Tester& tester) {
  tester.pins.in = tester.draw_below(1 << kFanIn);
  tester.pins.ud = tester.draw_below(1 << kWeightCount);
}

/// A word that ends in a run of equal bits, so that a step carries as far as that run is long.
int draw_carry_word(Tester& tester) {
  const int run = (1 << tester.draw_below(13)) - 1;
  const int high =
      tester.draw_below(2) == 0 ? tester.draw_below(4096) : 0x7ff + tester.draw_below(2);
  return tester.draw_below(2) == 0 ? high | run : high & ~run;
}

void exercise_counters(Tester& tester) {
  for (int round = 0; round < 6000; ++round) {
    const int addr =
        tester.draw_below(8) == 0 ? tester.draw_below(32) : tester.draw_below(kWeightCount);
    randomize_inputs(tester);
    tester.write(addr, draw_carry_word(tester));
    randomize_inputs(tester);
    tester.read(tester.draw_below(32));
    tester.read(addr);
  }
}

/// Each weight arrives at its encoder equal to the random number or one below it, so that every
/// bit of both matters.
void exercise_encoders(Tester& tester) {
  constexpr int kFirstTapOff = 18;
  constexpr int kLastWrite = kFrameClocks - 2;
  tester.pins.ud = selftest::kAllWeights;
  for (int round = 0; round < 3000; ++round) {
    if (tester.get_frame_clock() > kLastWrite) tester.finish_frame();
    const int j = round % kWeightCount;
    const int weight = tester.predict_random_number(kFirstTapOff + j) - 2048 - tester.draw_below(2);
    tester.write(j, weight - (kLastWrite - tester.get_frame_clock()));
  }
}

void exercise_reset(Tester& tester) {
  for (int round = 0; round < 8; ++round) {
    tester.reset();
    for (int clock_count = 200 + tester.draw_below(240); clock_count > 0; --clock_count) {
      randomize_inputs(tester);
      tester.read(tester.draw_below(32));
    }
  }
}

/// For a chip without a program of its own: random writes, reads and input densities.
void exercise_at_random(Tester& tester) {
  for (int round = 0; round < 4000; ++round) {
    for (int write = tester.draw_below(8); write >= 0; --write) {
      tester.write(tester.draw_below(32), tester.draw_below(2 << tester.draw_below(12)));
      tester.read(tester.draw_below(32));
    }
    const int fixed_inputs = tester.draw_below(1 << kFanIn);
    for (int clock = 0; clock < 8 * kFrameClocks; ++clock) {
      randomize_inputs(tester);
      if (round % 2 == 0) tester.pins.in = fixed_inputs;
      tester.run_clock();
    }
  }
}

std::vector<ProgramSection> list_sections(ChipKind kind) {
  // program_list.inc is generated, with a line PULSESIM_PROGRAM(NAME) for each program_NAME.cpp.
#define PULSESIM_PROGRAM(name) {#name, get_program_##name},
  const std::map<std::string, std::vector<ProgramSection> (*)()> programs = {
#include "program_list.inc"
  };
#undef PULSESIM_PROGRAM
  std::vector<ProgramSection> sections = {
      {"counters", exercise_counters}, {"encoders", exercise_encoders}, {"reset", exercise_reset}};
  const auto program = programs.find(get_descriptor(kind).name);
  sections.append_range(program != programs.end()
                            ? program->second()
                            : std::vector<ProgramSection>{{"random", exercise_at_random}});
  return sections;
}

}  // namespace

faults::Stimulus make_test_program(const faults::Circuit& circuit, ChipKind kind,
                                   std::uint64_t seed) {
  faults::Stimulus stimulus(circuit);
  Tester tester(circuit, stimulus, seed);
  stimulus.start_section("loading");
  const ChipInstance instance =
      selftest::make_single_instance(kind, selftest::make_uniform_neuron(0));
  for (std::int64_t clock = get_first_clock(instance); clock <= 0; ++clock) {
    tester.pins = get_host_pins(instance, clock);
    tester.run_clock();
  }
  stimulus.masked_cycle_count = selftest::get_loading_clock_count(kind);
  for (const auto& [name, record] : list_sections(kind)) {
    stimulus.start_section(name);
    record(tester);
  }
  return stimulus;
}

}  // namespace pulsesim::neuron
