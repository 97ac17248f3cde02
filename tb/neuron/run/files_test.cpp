// Files as people save them give the clean file's result.
#include "tb/neuron/run/small_network.h"

namespace pulsesim::test {
namespace {

TEST_F(SmallRun, PatternsAsPeopleSaveThem) {
  const auto clean = run_json(kCommand, box)["patterns"];
  for (const char* const text : {
           "\xef\xbb\xbfleft,right\r\n0.25,1\r\n0,0.5\r\n",
           "left,right\r0.25,1\r0,0.5",
           "left;right\n0,25;1\n0;0,5\n",
           "left\tright\n0.25\t1\n0\t0.5\n",
           "\"left\",\"right\"\n\"0,25\",\"1\"\n\"0\",\"0,5\"\n",
           " LEFT , Right \n .25 , +1.0 \n 0 , 5e-1 \n",
           "\nleft,right\n\n0.25,1\n,\n0,0.5\n\n\n",
           "Patterns, left and right\n\nleft,right,\n0.25,1,\n0,0.5,\n",
           "left,right\n25%,TRUE\nFALSE,50\u00a0%\n",
           "\"left\",\"right\"\n\"1\",0.25,1\n\"2\",0,0.5\n",
           "sep=;\nleft;right\n0.25;1\n0;0.5\n",
           "note,right,left\n\"a, \"\"b\"\"\nc\",1,0.25\n,0.5,0\n",
       }) {
    box.write("p.csv", text);
    EXPECT_EQ(run_json(kCommand, box)["patterns"], clean) << text;
  }
}

TEST_F(SmallRun, APointBesideDecimalCommasGroupsDigits) {
  const std::string command = "run \"$SOURCE/tb/cases/price.toml\" --samples 1000 --inputs ";
  box.write("clean.csv", "price,w\n2400,0.5\n");
  EXPECT_EQ(run_json(command + "\"$SOURCE/tb/cases/price_de.csv\"")["patterns"],
            run_json(command + "clean.csv", box)["patterns"]);
}

TEST_F(SmallRun, NetworksAsPeopleSaveThem) {
  const auto clean = run_json(kCommand, box)["patterns"];
  for (const auto& [from, to] : {std::pair{"\n", "\r\n"},
                                 {"chip",
                                  "\xef\xbb\xbf"
                                  "chip"},
                                 {"\"1995\"", "1995"},
                                 {"\"", "'"},
                                 {"1000", "+1_000"},
                                 {"2047", "2047.0,"},
                                 {" = ", "\t=\t"}}) {
    change_network(from, to);
    EXPECT_EQ(run_json(kCommand, box)["patterns"], clean) << to;
  }
}

TEST_F(SmallRun, NamesStayText) {
  const auto clean = run_json(kCommand, box)["patterns"][1]["neurons"]["out"];
  change_network(R"("out")", R"("出力 \"ü\\\u001b")");
  const auto pattern = run_json(kCommand, box)["patterns"][1];
  EXPECT_EQ(pattern["winner"], "出力 \"ü\\\x1b");
  EXPECT_EQ(pattern["neurons"]["出力 \"ü\\\x1b"], clean);
  EXPECT_THAT(box.shell("pulsesim run n.toml").out, testing::HasSubstr("出力 \"ü\\\\x1b"));

  change_network("left", "лево");
  box.write("p.csv", "right,лево\n1,0.25\n0.5,0\n");
  EXPECT_EQ(run_json(kCommand, box)["patterns"][1]["neurons"]["out"], clean);
}

}  // namespace
}  // namespace pulsesim::test
