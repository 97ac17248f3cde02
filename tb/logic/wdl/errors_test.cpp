// Every error in a stimulus gives a message with its location and cause.
#include <gmock/gmock.h>

#include "tb/logic/wdl/replay_text.h"

namespace pulsesim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

struct ErrorCase {
  std::string text;
  const char* location;
  const char* cause;
};

void expect_errors(const std::vector<ErrorCase>& cases, const std::string& status = "2 ") {
  for (const ErrorCase& error_case : cases) {
    EXPECT_THAT(replay_text(error_case.text),
                AllOf(StartsWith(status + "t.wdl:" + error_case.location),
                      HasSubstr(error_case.cause), HasSubstr("^")))
        << error_case.text.substr(0, 200);
  }
}

std::string repeat_text(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(WdlErrors, ReportsSyntaxErrors) {
  EXPECT_EQ(replay_text(wrap_in_main("\tclk = 1\nld = 0;")),
            "2 t.wdl:2:9: expected ';' after '1'\n   clk = 1\n          ^");
  expect_errors({{wrap_in_main("clk = ;"), "2:7", "expected a value"},
                 {wrap_in_main("if (clk { }"), "2:9", "expected ')'"},
                 {wrap_in_main("else ld = 1;"), "2:1", "expected a statement"},
                 {wrap_in_main("do ld = 1; until (1);"), "2:12", "expected 'while'"},
                 {wrap_in_main("if (1) {"), "1:58", "never closed"},
                 {wrap_in_main("}"), "3:1", "expected a function"},
                 {wrap_in_main("/* open"), "2:1", "unterminated comment"},
                 {wrap_in_main("Print(\"open);"), "2:7", "unterminated string"},
                 {wrap_in_main("in[3] = 1;"), "2:3", "no arrays"},
                 {wrap_in_main("in = \xe2\x88\x92"
                               "1;"),
                  "2:6", "typographic"},
                 {wrap_in_main("in = \xff;"), "2:6", "UTF-8"},
                 {wrap_in_main("\x1b[31mld = 1;"), "2:1", "escape code"},
                 {wrap_in_main("ld = 1\b;"), "2:7", "control character"},
                 {wrap_in_main("input rst;"), "2:1", "did you mean 'Input'"},
                 {wrap_in_main("unsigned n;"), "2:1", "not a type"},
                 {wrap_in_main("in = 1.5;"), "2:6", "not an integer"},
                 {wrap_in_main("in = 0x;"), "2:6", "not an integer"},
                 {wrap_in_main("in = 09;"), "2:6", "octal"},
                 {wrap_in_main("in = 99999999999999999999;"), "2:6", "64 bits"},
                 {"#define UP 1\n", "1:1", "no preprocessor"},
                 {"", "1:1", "no function main"},
                 {"main(int a) {}", "1:1", "no parameters"}});
}

TEST(WdlErrors, ReportsNameAndDeclarationErrors) {
  expect_errors({{wrap_in_main("simulate;"), "2:1", "did you mean 'Simulate'"},
                 {wrap_in_main("in = cntot;"), "2:6", "did you mean 'cntout'"},
                 {wrap_in_main("n++;"), "2:1", "no pin or variable 'n'"},
                 {wrap_in_main("{ int n; } in = n;"), "2:17", "no pin or variable 'n'"},
                 {"main() { Toggle(clk); }", "1:17", "declare 'Input clk;'"},
                 {"main() { Input clock; }", "1:16", "only clk, in(11:0), ud, ld, cntout(11:0)"},
                 {"main() { Input in(12:0); }", "1:16", "in(11:0)"},
                 {"main() { Input in(n:0); }", "1:19", "constant"},
                 {wrap_in_main("Input clk;"), "2:7", "twice"},
                 {wrap_in_main("Input clk_i;"), "2:7", "same pin as 'clk'"},
                 {wrap_in_main("int a; int a;"), "2:12", "twice"},
                 {wrap_in_main("", "main() {}"), "4:1", "twice"},
                 {wrap_in_main("f(1, 2);", "f(a) {}"), "2:1", "takes 1 argument, not 2"},
                 {wrap_in_main("f(1);", "f(signal s) {}"), "2:3", "must be a signal"},
                 {wrap_in_main("f;", "f() {}"), "2:1", "call it"},
                 {wrap_in_main("Expect(ld);"), "2:1", "takes 2 arguments"},
                 {wrap_in_main("ld = Simulate;"), "2:6", "has no value"},
                 {wrap_in_main("ld + 1 = 2;"), "2:8", "can be set"},
                 {wrap_in_main("ld = in(1, 2);"), "2:8", "not a function"},
                 {wrap_in_main("break;"), "2:1", "not in a loop"},
                 {wrap_in_main("case 1: ;"), "2:1", "not in a switch"},
                 {wrap_in_main("switch (1) { case 1: case 1: ; }"), "2:22", "twice"},
                 {wrap_in_main("goto end;"), "2:6", "no label"}});
}

TEST(WdlErrors, ReportsRuntimeErrors) {
  expect_errors(
      {{wrap_in_main("Simulate; in = 1 / ld;"), "2:18", "at 50 ns: division by zero"},
       {wrap_in_main("in %= ld;"), "2:4", "division by zero"},
       {wrap_in_main("in = 1 << 64;"), "2:8", "0 to 63"},
       {wrap_in_main("in(12) = 1;"), "2:1", "no bit 12"},
       {wrap_in_main("cntout = 1;"), "2:1", "is an output"},
       {wrap_in_main("f(cntout(2));", "f(signal s) { Toggle(s); }"), "4:22", "'cntout(2)'"},
       {wrap_in_main("f(in);", "f(signal s(3:0)) {}"), "2:3", "width of 12"},
       {wrap_in_main("Set_Cycle(0);"), "2:1", "the cycle"},
       {wrap_in_main("Set_Cycle(1 << 59); clkPulse(clk);"), "2:21", "the time"}});
}

TEST(WdlErrors, DetectsInfiniteLoops) {
  expect_errors(
      {{wrap_in_main("for (i = 0;; i++) clkPulse(clk);"), "2:1", "has no exit"},
       {wrap_in_main("do { while (1) break; } while (1);"), "2:1", "has no exit"},
       {wrap_in_main("for (i = 0; i < 9;) clkPulse(clk);"), "2:1", "every variable unchanged"},
       {wrap_in_main("for (in = 0; in < 4096; in += 64) {}"), "2:1", "every variable unchanged"},
       {wrap_in_main("top: goto top;"), "2:6", "every variable unchanged"},
       {wrap_in_main("for (i = 0; i < 9; i--) {}"), "2:1", "without a Simulate"},
       {wrap_in_main("while (cntout < 5000) clkPulse(clk);"), "2:1", "100,000 Simulates"},
       {wrap_in_main("f(60);", "f(n) { if (n) f(n - 1), f(n - 1); }"), "4:", "infinite loop"},
       {wrap_in_main("f();", "f() { f(); }"), "4:7", "recursion limit"}});
  // Waiting for the part is not an infinite loop, though no variable changes.
  EXPECT_EQ(replay_text(wrap_in_main(
                "ld = ud = 1; in = 0x800; clkPulse(clk); ld = 0;"
                "while (cntout != 0x7FF) { for (i = 0; i < 50; i++); clkPulse(clk); }")),
            "");
}

TEST(WdlErrors, RejectsNestingOnlyPastTheLimit) {
  for (const int depth : {300, 100'000}) {
    for (const std::string& statement :
         {"in = " + repeat_text("(", depth) + "1" + repeat_text(")", depth) + ";",
          "in = " + repeat_text("!", depth) + "1;", "in = " + repeat_text("1 + ", depth) + "1;",
          repeat_text("in = ", depth) + "1;", repeat_text("{", depth) + repeat_text("}", depth),
          repeat_text("if (ld) in = 1; else ", depth) + ";",
          repeat_text("in(", depth) + "0" + repeat_text(")", depth) + ";"}) {
      if (depth == 300) {
        EXPECT_EQ(replay_text(wrap_in_main(statement)), "");
      } else {
        expect_errors({{wrap_in_main(statement), "2:", "nested more than 1,000 deep"}});
      }
    }
  }
}

TEST(WdlErrors, ReportsLineTimeAndValuesOfFailedExpectation) {
  const std::string loaded = "Set_Cycle(100); ld = 1; in = 0x7FA; clkPulse(clk);\n";
  expect_errors(
      {{wrap_in_main(loaded + "Expect(cntout, 5);"), "3:1",
        "at 200 ns: cntout: expected 0x005 (5), actual 0x7FA (2042)\n"},
       {wrap_in_main(loaded + "Expect(cntout(1), 3);"), "3:1", "cntout(1): expected 3, actual 1"},
       {wrap_in_main(loaded + "Expect(cntout, 0x17FA);"), "3:1", "expected 0x17FA"},
       {wrap_in_main(loaded + "in = 1; Expect(cntout, 1);"), "3:9", "only at a Simulate"},
       {wrap_in_main(loaded + "f();", "f() { Expect(7, 1, 6); }"), "5:7",
        "expected 1 to 6, actual 7"},
       {wrap_in_main(loaded + "f();", "f() { Expect(0, 1, 6); }"), "5:7", "called from line 3"}},
      "1 ");
}

TEST(WdlErrors, WarnsOfLikelyErrors) {
  expect_errors({{wrap_in_main("clck = 1;"), "2:1: warning", "did you mean 'clk'"},
                 {wrap_in_main("in = 0x1000;"), "2:6: warning", "lowest 12 bits"},
                 {wrap_in_main("ld == 1;"), "2:4: warning", "no effect"},
                 {"main() { Output ld; ld = 1; }", "1:17: warning", "an input of the part"}},
                "");
}

}  // namespace
}  // namespace pulsesim::test
