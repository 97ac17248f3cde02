// Small programs with results worked by hand, and programs that cannot assemble or finish.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/para/run.h"

namespace pulsesim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kInit[] = "init i=2, j=3, Xi(10, 20), Yj(3, -1, 7), Wij(1, 2, 3, 4, 5, 6)\n";

std::vector<double> run_para_source(const std::string& body, const para::InputData& data = {}) {
  const TextFile file("t.para", kInit + body);
  const para::Program program = para::assemble_program(file, {});
  std::vector<double> outputs;
  for (const para::OutputWord& output :
       para::run_program(program, *para::create_core({}), data, {.max_cycle_count = 999}).outputs) {
    outputs.push_back(program.format.decode(output.value));
  }
  return outputs;
}

template <class Error>
void expect_para_error(const std::string& body, const std::string& expected,
                       const para::InputData& data = {}) {
  EXPECT_THAT([&] { run_para_source(body, data); },
              testing::ThrowsMessage<Error>(HasSubstr(expected)))
      << body;
}

TEST(ParaAssembler, GatewaysCountRepeatAndIndex) {
  const auto read = [](const std::string& access) {
    return run_para_source("connect 2 -> R0\nset wt1=" + access + "\nconnect wt1 -> output");
  };
  EXPECT_THAT(read("Wij(i, j)"), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(read("Wij(j, i)"), ElementsAre(1, 3, 5, 2, 4, 6));
  EXPECT_THAT(read("Wij(i, R0)"), ElementsAre(5, 6));
  EXPECT_THAT(read("Wij(1, j)"), ElementsAre(2, 4, 6));
  EXPECT_THAT(read("Wij(0, R0)"), ElementsAre(5));
  EXPECT_THAT(read("Xi(i, j)"), ElementsAre(10, 20, 10, 20, 10, 20));
  EXPECT_THAT(read("Xi(j, i)"), ElementsAre(10, 10, 10, 20, 20, 20));
}

TEST(ParaAssembler, EachNameSelectsItsOperation) {
  const std::pair<std::string, double> cases[] = {{"mul", 15},  {"div", 2.4}, {"add", 8.5},
                                                  {"sub", 3.5}, {"and", 2},   {"or", 6.5},
                                                  {"xor", 4.5}, {"gt", 1}};
  for (const auto& [name, expected] : cases) {
    EXPECT_THAT(run_para_source(fmt::format("connect 6 -> {0}A, 2.5 -> {0}B, {0} -> output", name)),
                ElementsAre(testing::DoubleNear(expected, 0x1p-16)));
  }
  const auto compare = [](const std::string& mode) {
    return run_para_source("set vc1=Yj(j), cmp(" + mode + ")\nconnect vc1 -> cmp, cmp -> output");
  };
  EXPECT_THAT(compare("G"), ElementsAre(0, 2));
  EXPECT_THAT(compare("L, value"), ElementsAre(3, -1));
  EXPECT_THAT(run_para_source("set wt1=Wij(i, j), vc1=Xi(i, r), acu(i)\n"
                              "connect wt1 -> mulA, vc1 -> mulB,\n mul -> acu, acu -> output"),
              ElementsAre(50, 110, 170));
}

TEST(ParaAssembler, BranchesOnSignalsAndRegisters) {
  EXPECT_THAT(run_para_source("connect 3 -> R1\nloop: connect R1 -> output\n"
                              "connect R1 -> subA, 1 -> subB, sub -> R1\nbranch loop if R1"),
              ElementsAre(3, 2, 1));
  const para::InputData data{{1 << 16, 2 << 16}, 2, {3 << 16, 4 << 16}};
  EXPECT_THAT(run_para_source("a: connect input -> R0\nbranch a if train\nconnect R0 -> output\n"
                              "branch a unless end",
                              data),
              ElementsAre(3, 4));
  EXPECT_THAT(run_para_source("a: set acu(3), input(3)\nconnect input -> acu, acu -> output\n"
                              "branch a",
                              data),
              ElementsAre(4, 9));
  expect_para_error<InputError>("set input(7)\nconnect input -> output", "the data ends", data);
}

TEST(ParaAssembler, RejectsBadPrograms) {
  const std::pair<const char*, const char*> cases[] = {
      {"conect 1 -> output", "2:1: expected init, set, connect"},
      {"connect 1 output", "2:11: expected '->'"},
      {"connect 1 -> outpt", "2:14: unknown destination 'outpt'; did you mean 'output'?"},
      {"connect 1 -> mulA, mul -> output", "2:20: an input of this task is not connected"},
      {"connect 1 -> mulA, 1 -> mulB", "the result of this task is not connected"},
      {"connect 1 -> mulA, 1 -> divB", "2:25: the mul/div task does one operation"},
      {"connect 1 -> R0, 2 -> R0", "2:23: this destination already has a source"},
      {"connect 1 -> addA, 2 -> addB, 3 -> R0", "2:31: an instruction has two constants"},
      {"connect 40000 -> R0", "2:9: 40000 does not fit 32 bits with 16 fraction bits"},
      {"connect 1 -> ftn, ftn -> R0", "2:14: ftn needs a setting"},
      {"set wt1=Wij(i)\nconnect wt1 -> R0", "2:9: give j in brackets"},
      {"set wt1=Xi(2)\nconnect wt1 -> R0", "2:12: expected an integer from 0 to 1, got 2"},
      {"set wt1=Zi(i)\nconnect wt1 -> R0", "2:9: init declares no variable 'Zi'"},
      {"set wt1=Xi(i), vc1=Xi(i)\nconnect wt1 -> vc1", "Xi is in the memory of the wt gateways"},
      {"set wt1=Wij(i, j), wt2=Wij(j, i)\nconnect wt1 -> wt2", "3:16: wt1 also uses Wij"},
      {"set wt1=Xi(i), wt2=Xi(i)\nconnect wt1 -> R0, 1 -> wt2", "wt1 also uses Xi"},
      {"set cmp(G)\nconnect 1 -> cmp, cmp -> R0", "3:14: cmp needs a stream of at most 32768"},
      {"set acu(2)\nhalt", "2:1: a connect must follow this set"},
      {"init k=60000, Zjk", "the variables exceed"},
      {"branch nowhere", "2:8: there is no label 'nowhere'"},
      {"connect input -> R0", "2:1: this instruction reads input, but there is no data"}};
  for (const auto& [body, expected] : cases) expect_para_error<InputError>(body, expected);
}

TEST(ParaRun, ReportsTheStalledTask) {
  const std::pair<const char*, const char*> cases[] = {
      {"set wt1=Yj(j), vc1=Xi(i)\nconnect wt1 -> addA, vc1 -> addB, add -> output",
       "addB waits for a word from vc1"},
      {"set wt1=Yj(j), vc1=Xi(i)\nconnect vc1 -> wt1", "wt1 waits for a word from vc1"},
      {"set wt1=Yj(j), vc1=Xi(i)\nconnect wt1 -> vc1", "vc1 has reached its count, but wt1 sends"},
      {"set wt1=Yj(j), acu(i)\nconnect wt1 -> acu, acu -> R0", "acu has begun a sum of 2 words"},
      {"set wt1=Yj(j)\nconnect wt1 -> addA, add -> addB", "addB waits for a word from add"}};
  for (const auto& [body, expected] : cases) {
    expect_para_error<CheckFailure>(body, "t.para:3:1: deadlock in cycle");
    expect_para_error<CheckFailure>(body, expected);
  }
  expect_para_error<CheckFailure>("connect -1 -> R2\nset wt1=Yj(R2)\nconnect wt1 -> output",
                                  "4:1: index R2 is outside 0 to 2");
  expect_para_error<CheckFailure>("a: branch a", "2:4: still running at the limit of 999 cycles");
}

}  // namespace
}  // namespace pulsesim::test
