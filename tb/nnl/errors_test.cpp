// Bad programs, and the location and cause that each diagnostic gives.
#include <gmock/gmock.h>

#include "tb/nnl/memory_host.h"

namespace pulsesim::test {
namespace {

constexpr char kNetwork[] = "define(A)\nNi = 2\nNj = 3\nend\n";

void expect_diagnostic(const std::string& source, const std::string& expected,
                       const std::string& input = "") {
  EXPECT_THAT([&] { run_nnl_source(source, input); },
              testing::ThrowsMessage<InputError>(
                  testing::AllOf(testing::HasSubstr(expected), testing::EndsWith("^"))))
      << source.substr(0, 200);
}

TEST(NnlErrors, RejectsBadStatements) {
  const std::pair<const char*, const char*> cases[] = {
      {"int_a = (1 + 2", "2:15: expected ')'"},
      {"int_a = 1 +", "2:12: expected a value"},
      {"int_a = 1 int_b = 2", "2:11: expected the end of the line"},
      {"if(int_a = 1)\nendif", "2:10: NNL tests for equality with =="},
      {"if(1)", "3:1: expected endif"},
      {"Ej{", "3:1: expected }"},
      {"output(screen, “a”)", "2:16: '“' is a typographic character"},
      {"output(screen, \"a)", "2:16: unterminated string"},
      {"outptl(screen)", "2:1: unknown statement 'outptl'; did you mean 'outputl'?"},
      {"var_a = sigmod(1)", "2:9: unknown function 'sigmod'; did you mean 'sigmoid'?"},
      {"var_a = max(1)", "2:9: max takes 2 arguments, got 1"},
      {"gain = 1", "2:1: unknown name 'gain'"},
      {"int_count = 1\nint_a = int_cont", "3:9: int_cont is never given a value; did you mean"},
      {"A_Oj = 1", "2:1: index j has no value here"},
      {"Ej{ j = 1 }", "2:5: index j cannot be set inside its loop"},
      {"A_Ni = 4", "2:1: a size can be set only in define(A)"},
      {"load(A_Wjk, 0)", "2:6: A_Nk is never given a value"},
      {"init(A)", "2:1: there is no procedure init(A)"},
      {"var_a = 3000000", "2:9: this does not fit 32 bits"},
      {"representation(16, 15)", "2:1: expected a width from 2 to 32"},
      {"system(\"ls\")", "2:1: system() is not supported"},
      {"ccode \"exit(0);\"", "2:1: raw C needs a C compiler"}};
  for (const auto& [body, expected] : cases) {
    expect_diagnostic(make_nnl_source(body, kNetwork), expected);
  }
  expect_diagnostic("", "1:1: expected program(");
  expect_diagnostic(make_nnl_source("", "run(system)\nrun(system)\nend"),
                    "5:1: this call is recursive");
}

TEST(NnlErrors, ReportsRunTimeErrors) {
  const std::pair<const char*, const char*> cases[] = {
      {"int_a = 0\nint_a = 1 / int_a", "3:1: division by zero"},
      {"var_a = 2000\nvar_a = var_a * var_a", "3:1: overflow"},
      {"flt_a = exp(90)", "2:1: overflow"},
      {"var_a = ln(0)", "2:1: the argument of ln is not positive"},
      {"define(A)\nj = 3", "3:1: j: index 3 is out of range; the size is 3"},
      {"load(A_Wij, 0)", "2:1: A_Wij is used before it is created"},
      {"define(A)\nload(A_Oj, list(1, 2))", "3:1: A_Oj has 3 elements, but 2 are given"},
      {"create(input, 100000, 100000)", "2:1: input: 100000 by 100000 elements exceed the limit"},
      {"for(int_a, 1, 2, 0)\nnext", "2:1: the step of for is 0"},
      {"var_a = infile", "2:1: infile needs an earlier filein"},
      {"output(file, 1)", "2:1: output to a file needs an earlier fileout"},
      {"var_a = inkey()", "2:1: end of input"}};
  for (const auto& [body, expected] : cases) {
    expect_diagnostic(make_nnl_source(body, kNetwork), expected);
  }
  const std::string reader = make_nnl_source("var_a = inkey()\nint_a = inkey()");
  expect_diagnostic(reader, "expected a number, got '0,5' on input line 2", "\n0,5 1");
  expect_diagnostic(reader, "expected an integer, got '2.5'", "1 2.5");
}

TEST(NnlErrors, LimitsNesting) {
  const auto make_nested = [](std::size_t depth) {
    return make_nnl_source("output(screen, " + std::string(depth, '-') + "1)");
  };
  EXPECT_EQ(run_nnl_source(make_nested(900)), "1");
  expect_diagnostic(make_nested(100'000), "nested more than 1,000 deep");
  std::string functions;
  for (int index = 0; index < 20; ++index) {
    functions += "define(f" + std::to_string(index) + "(x))\nreturn(" +
                 (index == 0 ? "x" : "f" + std::to_string(index - 1) + "(x)") + ")\nend\n";
  }
  expect_diagnostic(make_nnl_source("", functions), "calls are nested more than 16 deep");
}

}  // namespace
}  // namespace pulsesim::test
