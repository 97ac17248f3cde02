// What WDL means. For its share of C, the C++ compiler and the shell give the right answers.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tb/harness/sandbox.h"
#include "tb/logic/wdl/replay_text.h"

namespace pulsesim::test {
namespace {

TEST(WdlLanguage, EveryPairOfOperatorsBindsAsInTheShell) {
  const std::vector<std::string> operators = {"*", "/",  "%",  "+",  "-", "<<", ">>", "<",  "<=",
                                              ">", ">=", "==", "!=", "&", "^",  "|",  "&&", "||"};
  std::string prints, echoes;
  for (const char* form : {"13 {} 5 {} 3", "-14 {} 4 {} 2", "!7 {} 2 {} 1", "~0 {} 1 {} 1",
                           "0 ? 9 : 1 {} 3 {} 2 ? 4 : 5"}) {
    for (const std::string& first : operators) {
      for (const std::string& second : operators) {
        const std::string expression = fmt::format(fmt::runtime(form), first, second);
        prints += fmt::format("Print(\"{0} is\", {0});\n", expression);
        echoes += fmt::format("echo '{0} is' $(({0}))\n", expression);
      }
    }
  }
  const Sandbox sandbox;
  sandbox.write("echoes.sh", echoes);
  EXPECT_EQ(replay_text(wrap_in_main(prints)), sandbox.shell("bash echoes.sh").out);
}

// NOLINTBEGIN: these are to be awkward.
#define EXPECT_AS_IN_C(...)                                                        \
  do {                                                                             \
    long n = 0;                                                                    \
    {__VA_ARGS__} EXPECT_EQ(                                                       \
        replay_text(wrap_in_main("long n = 0; {\n" #__VA_ARGS__ "\n} Print(n);")), \
        std::to_string(n) + '\n');                                                 \
  } while (false)

TEST(WdlLanguage, StatementsAndSideEffectsAreThoseOfC) {
  // clang-format off
  EXPECT_AS_IN_C(n = 0x7Fa + 017 + 0b101 + 12L + 0;);
  EXPECT_AS_IN_C(n = 90; n += 7; n -= 2; n *= 3; n /= 2; n %= 100; n <<= 4; n >>= 1; n &= 0x1f5;
                 n |= 0x21; n ^= 0x0f;);
  EXPECT_AS_IN_C(int a = 5, b; b = a++; n = 10 * b + a; b = --a; n = 100 * n + 10 * b + a;);
  EXPECT_AS_IN_C(int a = 0; a = (a && ++n) + 1; a += 1 || n++; n = (a += n, a * 7););
  EXPECT_AS_IN_C(int a, b; a = b = 3; a > 2 ? n = a : n = b + 1; n += - -a + +b;);
  EXPECT_AS_IN_C(int a = 1; if (a) { int b = 2; n += b; } if (a) { int b = 30; n += b; } n += a;);
  EXPECT_AS_IN_C(for (int i = 0; i < 4; i++) { if (i == 0) n += 1; else if (i == 1) n += 20;
                 else n += 300; });
  EXPECT_AS_IN_C(for (int i = 0, j = 9; i < j; i++, j--) { for (int k = 0;; ++k) {
                 if (k == 1) continue; if (k > i) break; n = 3 * n + k + j; } });
  EXPECT_AS_IN_C(do { n += 3; if (n % 2) continue; n *= 2; } while (n < 40); do n++; while (0););
  EXPECT_AS_IN_C(while (1) { if (++n > 6) break; } while (n > 100) n = 0;);
  EXPECT_AS_IN_C(for (int i = -1; i < 6; i++) { switch (i) { case -1: case 1 + 1: n += 1; break;
                 default: n += 10; break; case 3: continue; case 4: n += 100; } n *= 2; });
  EXPECT_AS_IN_C(again: n += 5; if (n < 17) goto again; goto done; n = 0; done: n++;);
  // clang-format on
}
// NOLINTEND

TEST(WdlLanguage, GivesTheseResults) {
  const std::pair<std::string, const char*> cases[] = {
      {wrap_in_main("switch (1) { case 1: Print(1); case 2: Print(2); }"), "1\n2\n"},
      {wrap_in_main("if (0) if (1) Print(1); else Print(2); Print(3);"), "3\n"},
      {wrap_in_main("int a = 1; { int a = 2; Print(a); } Print(a);"), "2\n1\n"},
      {wrap_in_main("a = 1 << 63; Print(a / -1 == a, a % -1, a - 1 > 0, 0 && 1 / 0);"),
       "1 0 1 0\n"},
      {wrap_in_main("Print(fib(20));",
                    "int fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }"),
       "6765\n"},
      {wrap_in_main(
           "for (i = 0; i < 2; i++) f(); Print(i, G);",
           "void f(void); A = 3; G = A + 1; void f(void) { for (i = 0; i < 5; i++) G++; }"),
       "2 14\n"},
      {wrap_in_main("a = 1; f(a); Print(a);", "f(int a) { a = 2; }"), "1\n"},
      {wrap_in_main("in = -1; Print(in); in = 4096 + 5; Print(in, in++, in, in -= 7); clk = ~clk;"
                    "Print(clk, clk++, clk);"),
       "4095\n5 5 6 4095\n1 1 0\n"},
      {wrap_in_main("in(11:8) = 0xA; in(0:3) = 5; in(4) = 1; Toggle(in(7:6)); Print(in, in(9:2));"),
       "2773 181\n"},
      {wrap_in_main("a = 0x1234; Print(a(7:4), a(2), a(63:0));"), "3 1 4660\n"},
      {wrap_in_main("f(in(7:4)); g(in(11:10)); Print(in);",
                    "f(signal s(4:1)) { s(1) = 1; h(s(4)); } g(signal s) { s(10) = 1; }"
                    "h(signal s) { Toggle(s); }"),
       "1168\n"},
      {wrap_in_main("Simulate; Set_Cycle(7); clkPulse(clk); Simulate(); Print(Time());"), "71\n"},
      {wrap_in_main("clkPulse(clk); Print(Time());", "clkPulse(signal c) { Simulate; }"), "50\n"},
      {wrap_in_main(
           "ld = 1; in = 9; clkPulse(clk); in = 3; clk = 1; clk = 0; Simulate; Print(cntout);"
           "clk = 1; Print(cntout); Simulate; Print(cntout);"),
       "9\n9\n3\n"},
      {wrap_in_main("ld = 1; in = -5; clkPulse(clk); Expect(cntout, -5); Expect(cntout, 0xFFB);"
                    "Expect(cntout, -6, 6); Expect(cntout + 0, 4091); Print(\"a \\\"b\\\"\");"),
       "a \"b\"\n"},
      {wrap_in_main(
           "Print(1); { a note; Print(2);\nPrint(3); { Print(4); }\nPrint(5); {\nPrint(6); }"),
       "1\n3\n4\n5\n6\n"},
      {wrap_in_main("größe = 2; /* a\n// b */ Print(größe); // \xe9"), "2\n"},
      {"W = 12; main() { Input IN(W:1), LOAD_I, clk; Output count(3:2), count_q; LOAD_I = 1;"
       "IN(4) = 1; clkPulse(clk); Print(count, count_q); }",
       "2 8\n"}};
  for (const auto& [text, printed] : cases) EXPECT_EQ(replay_text(text), printed) << text;
}

TEST(WdlLanguage, TakesAPinOfMoreThan64BitsInPieces) {
  // Point 5 of the table, bits 71 to 60, stands at v = -3, which is a mean of -384 at a gain of 1.
  EXPECT_EQ(
      replay_text("main() { Input clk, gain, mean, points; Output level; points(71:60) = 0xABC;"
                  "gain = 64; mean = -384; for (i = 0; i < 12; i++) clkPulse(clk);"
                  "Print(level, points(67:64)); }",
                  "pn_activation"),
      "2748 11\n");
}

TEST(WdlLanguage, ReadsFilesAsPeopleSaveThem) {
  for (const char* text : {"\xef\xbb\xbfmain()\r\n{\r\n\tx = 4; { note\r\n\tPrint(x);\r\n}\r\n\x1a",
                           "// note\rmain()\r{\rPrint(4);\r}",
                           "\f\n\nmain\xc2\xa0(\n)\n{\xe2\x80\x83Print(4);;};  // end"}) {
    EXPECT_EQ(replay_text(text), "4\n") << text;
  }
}

}  // namespace
}  // namespace pulsesim::test
