// Each statement and operator, against values worked by hand, in the interpreter and in C.
#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "sim/nnl/emit_c.h"
#include "tb/harness/sandbox.h"
#include "tb/nnl/memory_host.h"

namespace pulsesim::test {
namespace {

void expect_output(const std::string& source, const std::string& expected,
                   const std::string& input = "") {
  EXPECT_EQ(run_nnl_source(source, input), expected);
  const Sandbox sandbox;
  const TextFile file("t.nnl", source);
  sandbox.write("t.c", nnl::emit_c(nnl::compile_program(file)));
  sandbox.write("input", input);
  const CommandResult result =
      sandbox.shell("gcc -std=c89 -pedantic-errors -Wall -Werror t.c -o t && ./t <input");
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(result.out, "T\n" + expected);
}

TEST(NnlLanguage, ArithmeticTakesTheWidestType) {
  expect_output(make_nnl_source(R"(
    representation(16, 2)
    int_a = 7
    var_b = int_a / 2
    flt_c = int_a / 3
    outputl(screen, int_a / 2, " ", var_b, " ", flt_c, " ", 1 + 2 * 3 - 4 % 3, " ", -int_a / 2)
    outputl(screen, 0.75 * 0.75, " ", -0.75 * 0.75, " ", 1.0 / 3, " ", 0.4, " ", 5.5 % 2)
    int_a = var_b * -3
    var_b *= 2
    var_b /= 4
    var_b -= 1
    outputl(screen, int_a, " ", var_b, " ", 3 > 2, " ", 3 <= 2, " ", TRUE, " ", 2 >= 2.25 != TRUE)
    outputl(screen, 0 != 0 && 1 / 0 > 0, " ", 1 || 1 / 0, " ", 1 || 0 && 0, " ", 65536 * 32767)
  )"),
                "3 3.5   2.33 6 -3\n0.5 -0.5 0.25 0.5 1.5\n-10 0.75 -1 0 -1 -1\n"
                "0 -1 -1 2147418112\n");
}

TEST(NnlLanguage, ControlFlow) {
  expect_output(make_nnl_source(R"(
    for(int_a 1 9 4)
      output(screen, int_a)
    next
    for(int_a, 3, 1, -1)
      if(int_a == 2)
        output(screen, "two")
      else
        output(screen, int_a)
      end if
    next
    while(int_a < 3)
      int_a += 1
      output(screen, "w")
    endwhile
    repeat
      output(screen, "r")
    until(TRUE)
    output(screen, clip(clip(5) - 3), clip(0.5))
  )",
                                "define(clip(x))\nif(x > 1)\nreturn(1)\nendif\nreturn(x)\nend"),
                "1593two1wwwr-20.5");
}

TEST(NnlLanguage, BuiltInFunctions) {
  expect_output(make_nnl_source(R"(
    var_a = 40
    var_b = -40
    check(var_a, int_count)
    check(var_b, int_count)
    check(var_b, int_count)
    outputl(screen, var_a, " ", var_b, " ", int_count)
    outputl(screen, sigmoid(0), sqr(-1.5), abs(-3), qlin(-2), min(2, 1.5), max(2, 7), sqrt(6.25))
    outputl(screen, unithresh(-0.1), unithresh(0), bipthresh(-2), bipthresh(0))
  )"),
                "31.999 -32 2\n0.52.25301.572.5\n01-11\n");
}

TEST(NnlLanguage, ElementaryFunctionsRoundToTheNearestStep) {
  const std::pair<const char*, double (*)(double)> functions[] = {
      {"exp(-var_x)", [](double x) { return std::exp(-x); }},
      {"exp(var_x / 4)", [](double x) { return std::exp(x / 4); }},
      {"ln(var_x)", [](double x) { return std::log(x); }},
      {"sqrt(var_x)", [](double x) { return std::sqrt(x); }},
      {"sigmoid(var_x - 4)", [](double x) { return 1 / (1 + std::exp(4 - x)); }}};
  for (const auto& [call, compute_expected] : functions) {
    std::istringstream values(run_nnl_source(make_nnl_source(
        "representation(32, 24)\nfor(int_a, 1, 127)\nvar_x = int_a / 8\noutputl(screen, " +
        std::string(call) + ")\nnext")));
    for (int step = 1; step <= 127; ++step) {
      double value = NAN;
      values >> value;
      EXPECT_EQ(std::lround(value * 0x1p24), std::lround(compute_expected(step / 8.0) * 0x1p24))
          << call << ' ' << step;
    }
  }
}

TEST(NnlLanguage, NetworksAndStores) {
  expect_output(make_nnl_source(R"(
    filein(name, "input")
    define(A)
    create(input, A_Ni, infile)
    create(output, A_Nj)
    En{
      load(input, infile)
      load(output, infile)
    }
    load(A_Wij, list(1 2 3, 4 5 6))
    load(A_Wcj, 0.5)
    En{
      run(A, input)
      outputl(screen, n, ": ", A_Oj, " ", Hamming(A_Oj, output), argmax(A_Oj), argmin(A_Oj))
    }
    outputl(screen, extent, A_Wij)
    Ej{ output(screen, Ej[j], j, input(0), " ") }
  )",
                                R"(
    define(A)
      Ni = infile
      Nj = 3
      create(Wij)
    end
    run(A, Xi)
      Ej{ Oj = Ei[Wij * Xi] + Oc * Wcj }
    end
  )"),
                "0: 9.5 12.5 15.5 020\n1: -0.5 -1.5 -2.5 202\n2\n1 2 3\n4 5 6\n301 311 321 ",
                "\xef\xbb\xbf"
                "2 2\r\n1 2\t9.5 12.5 15.5\r\n\r\n-1 0  0 -1.5 0");
}

TEST(NnlLanguage, BinaryFlipsExactlyTheGivenCount) {
  expect_output(make_nnl_source(R"(
    create(memory, 50, 2)
    create(input, 50, 3)
    load(memory, binary(1, -1, 0))
    Em{
      for(int_errors, 0, 50, 25)
        load(input, binary(1, -1, int_errors))
        En{ output(screen, Hamming(input, memory), " ") }
      next
    }
  )"),
                "0 0 0 25 25 25 50 50 50 0 0 0 25 25 25 50 50 50 ");
}

TEST(NnlLanguage, SeedsRepeatAndRandomIsUniform) {
  expect_output(make_nnl_source(R"(
    seedr = 9
    var_first = random(8)
    seedr = 1
    output(screen, var_first == random(8))
    seedr = 0
    output(screen, var_first == random(8))
    seedr = 10
    output(screen, var_first == random(8))
    for(int_a, 1, 10000)
      flt_x = random(3)
      flt_sum += flt_x
      flt_squares += sqr(flt_x)
    next
    # The mean is 0 and the variance 3; the bounds are four standard errors.
    output(screen, abs(flt_sum / 10000) < 0.07, abs(flt_squares / 10000 - 3) < 0.11)
  )"),
                "0-10-1-1");
}

TEST(NnlLanguage, ReadsTheKeyboard) {
  expect_output(make_nnl_source("chr_a = inkey(\"? \")\nvar_b = inkey()\nint_c = inkey()\n"
                                "output(screen, chr_a, chr_a == 'y', var_b, \" \", int_c)"),
                "? y-10.25 100000000", "yes\n0.25\n1e8\n");
}

TEST(NnlLanguage, TextStaysTextInC) {
  expect_output(make_nnl_source("comment(\"*/ exit(3); /* ?\?/\")\ntrace(6)\n"
                                "output(screen, \"%s %% \\\"); ?\?/ \\\\ é */ $@\\n\")"),
                "4: output(screen, \"%s %% \\\"); ?\?/ \\\\ é */ $@\\n\")\n"
                "%s % \"); ?\?/ \\ é */ $@\n");
}

}  // namespace
}  // namespace pulsesim::test
