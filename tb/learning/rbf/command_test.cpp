// The commands `cluster` and `recall`, and the distance chip in the other commands.
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string kRbfExamples = "\"$SOURCE\"/examples/rbf/";
const std::string kWordFiles =
    "recall --memories " + kRbfExamples + "words.csv --probes " + kRbfExamples + "word_probes.csv";

TEST(RecallCommand, RestoresExampleWords) {
  for (const char* method : {"hebbian", "hidr", "qlin", "hamming", "rbf"}) {
    const json probes = run_json(kWordFiles + " --method " + method)["probes"];
    ASSERT_EQ(probes.size(), 4U) << method;
    for (std::size_t k = 0; k < probes.size(); ++k) EXPECT_EQ(probes[k]["memory"], k) << method;
  }
}

TEST(RecallCommand, FeedbackFollowsSequence) {
  const Sandbox box;
  box.write("start.csv", "Green;Amber;Red\n0;0;1\n1;0;1\n");
  const json probes =
      run_json("recall --method hamming --radius 0 --feedback --probes start.csv --memories " +
                   kRbfExamples + "lights.csv --outputs " + kRbfExamples + "next_lights.csv",
               box)["probes"];
  EXPECT_EQ(probes[0], json::parse(R"({"output": [1, 0, 0], "memory": 3, "steps": 4,
                                       "ending": "cycle", "sequence": [0, 1, 2, 3]})"));
  EXPECT_EQ(probes[1]["output"], nullptr);
  EXPECT_EQ(probes[1]["memory"], nullptr);
}

TEST(RecallCommand, PlotsCapacityBesideBounds) {
  const Sandbox box;
  const json result = run_json("recall --capacity 30 --exact --plot capacity.svg", box);
  EXPECT_GT(result["capacity"], result["bounds"][0]);
  EXPECT_LT(result["capacity"], result["bounds"][1]);
  EXPECT_THAT(box.read("capacity.svg"), HasSubstr("upper bound on capacity"));
}

TEST(RecallCommand, RejectsBadInput) {
  const Sandbox box;
  box.write("words.csv", "a,b\n0,1\n1,0\n");
  box.write("two.csv", "a,b\n0,2\n");
  box.write("other.csv", "a,c\n0,1\n");
  expect_rejection("recall --memories words.csv --probes two.csv", "two.csv:2", box);
  expect_rejection("recall --memories words.csv --probes other.csv", "'b' is missing", box);
  expect_rejection("recall --memories words.csv", "--probes", box);
  expect_rejection("recall --memories words.csv --probes words.csv --radius 1", "hamming or rbf",
                   box);
  expect_rejection("recall --memories words.csv --probes words.csv --method rbf --outputs two.csv",
                   "1 rows, but there are 2", box);
}

TEST(ClusterCommand, ReportsDataUnitsAndWritesNetworkThatRuns) {
  const Sandbox box;
  box.write("data.csv", "x,y\n100,-5\n104,-5\n200,15\n204,15\n");
  const json result = run_json(
      "cluster --data data.csv --method sorbfn --nodes 2 --presentations 300 --out net.toml --plot "
      "nodes.svg",
      box);
  const std::size_t left = result["centers"][0][0] < 150 ? 0 : 1;
  EXPECT_NEAR(result["centers"][left][0].get<double>(), 102, 2);
  EXPECT_NEAR(result["centers"][1 - left][1].get<double>(), 15, 2);
  EXPECT_NEAR(result["quantization_error"].get<double>(), 2, 1);
  const json patterns = run_json("run net.toml --inputs data.csv --samples 1000", box)["patterns"];
  EXPECT_EQ(patterns[0]["winner"], "node" + std::to_string(left + 1));
  EXPECT_EQ(patterns[3]["winner"], "node" + std::to_string(2 - left));
  EXPECT_THAT(box.read("nodes.svg"), HasSubstr("<svg"));

  expect_rejection("cluster --data data.csv --nodes 3x", "ROWSxCOLUMNS", box);
  expect_rejection("cluster --data data.csv --out same --plot same", "same", box);
}

TEST(DistanceWdl, EntryWritesIncrementIndex) {
  const Sandbox box;
  box.write("entries.wdl", R"(Input clk, rst, rw, addr(4:0), in(15:0), ud(16:0);
Inout init(11:0);
void put(int address, int value) { rw = 0; addr = address; init = value; clkPulse(clk); rw = 1; }
main() {
    rst = 1;
    put(21, 16); put(22, 111); put(22, 222);
    addr = 21; clkPulse(clk); Expect(init, 18);
    put(21, 17); addr = 22; clkPulse(clk); Expect(init, 222);
}
)");
  const CommandResult result = box.shell("pulsesim wdl entries.wdl --part distance");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("expectations met: 2"));
}

TEST(DistanceTrace, ShowsInnerSignals) {
  const Sandbox box;
  const CommandResult result =
      box.shell("pulsesim run " + kRbfExamples +
                "ellipse.toml --samples 4 --vcd d.vcd --inner --window 0:+100");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(box.read("d.vcd"), HasSubstr("differs_q"));
}

}  // namespace
}  // namespace pulsesim::test
