#include <fmt/format.h>

#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

std::string format_learn_command(const std::string& name, const std::string& options) {
  return fmt::format(
      "learn $SOURCE/examples/{0}.toml --data $SOURCE/examples/{0}.csv "
      "--out out.toml {1}",
      name, options);
}

/// The least margin of out.toml on an example, in a run with a seed that learning has not used.
double measure_margin(const Sandbox& box, const std::string& name) {
  const auto run =
      run_json(fmt::format("run out.toml --inputs $SOURCE/examples/{}.csv --seed 77", name), box);
  double margin = 1;
  for (std::size_t p = 0; p < run["patterns"].size(); ++p) {
    for (const auto& [neuron, counted] : run["patterns"][p]["neurons"].items()) {
      if (neuron[0] != 'y') continue;
      const bool high = name == "xor" ? p == 1 || p == 2 : neuron == fmt::format("y{}", p + 1);
      margin = std::min(margin, (counted["p"].get<double>() - 0.5) * (high ? 1 : -1));
    }
  }
  return margin;
}

class Converges : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(Converges, InThirtyOf32RunsAndTheFileDoesAsReported) {
  const auto& [name, rule] = GetParam();
  const Sandbox box;
  const auto report = run_json(format_learn_command(name, "--rule " + rule), box);
  EXPECT_EQ(report["runs"], 32);
  EXPECT_GE(report["converged"], 30);
  const double margin = measure_margin(box, name);
  EXPECT_GE(margin, 0.05);
  EXPECT_NEAR(margin, report["each_run"][report["best"].get<int>() - 1]["margin"], 0.05);
}

std::string format_test_name(const testing::TestParamInfo<Converges::ParamType>& test) {
  return std::get<0>(test.param) + "_" + std::get<1>(test.param);
}

INSTANTIATE_TEST_SUITE_P(Learn, Converges,
                         testing::Combine(testing::Values("xor", "learn424"),
                                          testing::Values("p", "s", "q", "t")),
                         format_test_name);

TEST(Learn, The838ConvergesIn28Of32Runs) {
  for (const std::string rule : {"p", "s", "t"}) {
    const Sandbox box;
    EXPECT_GE(run_json(format_learn_command("learn838", "--rule " + rule), box)["converged"], 28)
        << rule;
    EXPECT_GE(measure_margin(box, "learn838"), 0.05) << rule;
  }
}

TEST(Learn, TheThesisRuleWithoutABaselineLearnsXor) {
  const Sandbox box;
  const auto report =
      run_json(format_learn_command("xor", "--rule t --no-baseline --plot c.svg"), box);
  EXPECT_EQ(report["baseline"], false);
  EXPECT_GE(report["converged"], 30);
  EXPECT_THAT(box.read("c.svg"), testing::HasSubstr("Learning curve"));
}

TEST(Learn, CsvHasARowForEachRun) {
  const CommandResult outcome =
      Sandbox().shell("pulsesim " + format_learn_command("xor", "--rule t --runs 2 --csv"));
  EXPECT_THAT(outcome.out,
              testing::MatchesRegex(
                  "run,converged,presentations,margin,rms_error\n1,1,[0-9.,]+\n2,1,[0-9.,]+\n"));
}

TEST(Learn, GoesOnToAWiderMargin) {
  const Sandbox box;
  EXPECT_GE(run_json(format_learn_command("learn424", "--rule s --runs 4 --margin 0.4"),
                     box)["converged"],
            1);
  EXPECT_GE(measure_margin(box, "learn424"), 0.4);
}

TEST(Learn, ReportsThatOneNeuronCannotLearnXor) {
  const Sandbox box;
  box.write("one.toml",
            "chip='plus'\ninputs=['a','b']\noutputs=['y']\n"
            "[[neuron]]\nname='y'\nfrom=['a','b']\n");
  box.write("out.toml", "earlier");
  const std::string command =
      "learn one.toml --data $SOURCE/examples/xor.csv --rule s --limit 2000 --out out.toml";
  const auto report = run_json(command, box, 1);
  EXPECT_EQ(box.read("out.toml"), "earlier");
  run_json(command + " --keep-best", box, 1);
  EXPECT_EQ(report["converged"], 0);
  EXPECT_TRUE(report["presentations"].is_null());
  EXPECT_LT(measure_margin(box, "xor"), 0.05);
}

/// Inputs that pulse, inverters, a gain, and a link that skips a layer.
void write_irregular_task(const Sandbox& box) {
  box.write("n.toml",
            "chip='plus'\ninputs=['a','b']\noutputs=['y']\ninvert_inputs=true\ninput_range=[0,10]\n"
            "[[neuron]]\nname='y'\nfrom=['h','g','a']\ngain=2\n"
            "[[neuron]]\nname='h'\nfrom=['a','b']\n"
            "[[neuron]]\nname='g'\nfrom=['a','b']\n");
  box.write("d.csv", "a,b,y\n1,1,0\n2,10,1\n9,2,1\n8,9,0\n5,5,0.5\n");
}

TEST(Learn, LearnsFromInputsThatPulse) {
  const Sandbox box;
  write_irregular_task(box);
  EXPECT_GE(run_json("learn n.toml --data d.csv --rule s --runs 8 --out o.toml", box)["converged"],
            7);
}

TEST(Learn, EveryEngineGivesTheSameResult) {
  const Sandbox box;
  write_irregular_task(box);
  for (const char* options :
       {"--rule p --window 16 --batch 1", "--rule t", "--rule q --window 128"}) {
    const auto result = [&](const char* engine, const char* environment = "") {
      const CommandResult outcome = box.shell(
          fmt::format("{} pulsesim learn n.toml --data d.csv --runs 2 --limit 30 --samples 100 "
                      "--out o.toml --keep-best --json {} --engine {}",
                      environment, options, engine));
      const auto report = nlohmann::json::parse(outcome.out);
      EXPECT_EQ(report["engine"], *environment == 0 ? engine : "verilator");
      return report["each_run"].dump() + box.read("o.toml");
    };
    const std::string lanes = result("lanes");
    EXPECT_EQ(result("verilator"), lanes) << options;
    EXPECT_EQ(result("lanes", "PULSESIM_LANES=off"), lanes) << options;
    EXPECT_EQ(result("model"), lanes) << options;
  }
}

TEST(Learn, ARunDependsOnItsSeedAndNumberAlone) {
  const auto runs = [](const std::string& options) {
    const std::string command =
        format_learn_command("xor", "--rule t --limit 100 --samples 500 --json " + options);
    return nlohmann::json::parse(Sandbox().shell("pulsesim " + command).out)["each_run"];
  };
  const auto many = runs("--runs 200 --threads 1");
  EXPECT_EQ(runs("--runs 200 --threads 2"), many);
  EXPECT_EQ(runs("--runs 3")[2], many[2]);
  EXPECT_NE(many[1], many[0]) << "the first runs of two arrays";
  EXPECT_NE(runs("--runs 3 --seed 1")[2], many[2]);
}

TEST(Learn, BadInputIsNamedAndTheEarlierFileStays) {
  const Sandbox box;
  box.write("out.toml", "earlier");
  const auto expect_rejected = [&](const std::string& edit, const std::string& data,
                                   const char* cause) {
    box.shell("sed '" + edit + "' $SOURCE/examples/xor.toml >n.toml");
    box.write("d.csv", data);
    expect_rejection("learn n.toml --data d.csv --rule p --out out.toml", cause, box);
  };
  expect_rejected("s/plus/1995/", "a,b,y\n0,0,1\n", "needs chip = \"plus\"");
  expect_rejected(R"(s/"h1", "h2"/"h1", "y"/)", "a,b,y\n0,0,1\n", "'y' is on a loop");
  expect_rejected("", "a,b\n0,0\n", "'y'");
  expect_rejected("", "a,b,y\n", "no rows");
  expect_rejected("", "a,b,y\n0,0,-1\n", "a target is a density from 0 to 1, not -1");
  expect_rejected("", "a,b,y\n0,0,1\n0,1,\n", "d.csv:3:5");
  expect_rejected("", "a,b,y\n0,0,0.5\n", "nothing to learn");
  expect_rejection(format_learn_command("xor", "--rule x"), "--rule", box);
  expect_rejection(format_learn_command("xor", "--rule p --window 8"), "--window", box);
  EXPECT_EQ(box.read("out.toml"), "earlier");
}

}  // namespace
}  // namespace pulsesim::test
