#include <fmt/format.h>

#include "sim/learning/data/classes.h"
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

using testing::ElementsAre;

constexpr const char* kTrainOnData = "train --data d.csv --label c --out n.toml --epochs 2000 ";

TEST(TrainData, RejectsBadDataAndKeepsTheEarlierFile) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "empty"},
      {"a,b,c\n", "no rows"},
      {"a,b,kind\n1,2,x\n", "'c'"},
      {"a,b,c\n1,2,x\n3,4,x\n", "every row has the label 'x'"},
      {"a,b,c\n1,2,x\n3,4O,y\n5,6,x\n", "d.csv:3:3"},
      {"a,b,c\n1,2,x\n3,4,\n", "the label is missing"},
      {"a,b,c\n1,2,x\n1,2,y\n", "no column to learn from; left out 'a' and 'b' (constant)"},
      {"a,b,c\n1,\"1,200\",x\n2,\"3,400\",y\n", "'1,200'"},
      {"a,c\n-1e308,x\n1e308,y\n", "too wide"},
  };
  const Sandbox box;
  box.write("n.toml", "earlier");
  for (const auto& [text, cause] : cases) {
    box.write("d.csv", text);
    expect_rejection(kTrainOnData, cause, box);
    EXPECT_EQ(box.read("n.toml"), "earlier");
  }
}

TEST(TrainData, RejectsBadOptions) {
  const Sandbox box;
  box.write("d.csv", "a,c\n1,x\n2,y\n");
  for (const auto& [options, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--hidden 0", "--hidden"},
           {"--hidden 2,2,2,2,2,2,2,2,2", "at most 8 layers"},
           {"--hidden 1024,1024,1024,1024,1024", "links"},
           {"--window 100", "power of two"},
           {"--features b", "'b'"},
           {"--regions r.svg", "two features"},
           {"--regions d.csv", "this is an input"},
           {"--plot n.toml", "--out"},
           {"--regions same --plot ./same", "--regions"}}) {
    expect_rejection(kTrainOnData + options, cause, box);
  }
}

TEST(TrainData, DropsAndNamesUninformativeColumns) {
  const Sandbox box;
  std::string text = "row,name,fixed,a,c\n";
  for (int row = 0; row < 40; ++row) {
    text += fmt::format("{},r{},7,{},{}\n", row, row, row % 2 * 10 + row % 3, row % 2);
  }
  box.write("d.csv", text);
  const auto report = run_json(kTrainOnData, box);
  EXPECT_THAT(report["features"], ElementsAre("a"));
  EXPECT_THAT(report["notes"],
              ElementsAre(testing::HasSubstr("'row' (a row number"), "left out 'fixed' (constant)",
                          "left out 'name' (free text or identifiers)"));
  EXPECT_EQ(report["rtl_accuracy"], 1);
}

TEST(TrainData, RoundTripsLabelsAndScoresATinySetOnItself) {
  const Sandbox box;
  box.write("d.csv", "a,h1_1,c\n0,0,a\n0,1,\"say \"\"x\"\", \\é\"\n1,0,10\n1,1,9.0\n");
  const auto report = run_json(kTrainOnData, box);
  EXPECT_THAT(report["classes"], ElementsAre("9.0", "10", "a", "say \"x\", \\é"));
  EXPECT_EQ(report["scored_on"], "training");
  EXPECT_EQ(run_json("run n.toml --inputs d.csv --label c", box)["accuracy"], 1);
}

TEST(TrainData, NotesSuspiciousLabels) {
  const Sandbox box;
  std::string text = "a,c\n0,Low\n";
  for (int row = 0; row < 10; ++row) text += "0,low\n1,high\n";
  box.write("d.csv", text);
  EXPECT_THAT(
      run_json(kTrainOnData, box)["notes"],
      ElementsAre(testing::HasSubstr("'Low' and 'low'"), testing::HasSubstr("one row: 'Low'")));
}

TEST(TrainData, CountsAnUnknownTestLabelAsWrong) {
  const Sandbox box;
  box.write("d.csv", "a,c\n0,low\n1,high\n");
  box.write("t.csv", "a,c\n0,low\n1,high\n1,high\n1,odd\n");
  const auto report = run_json(kTrainOnData + std::string("--test t.csv"), box);
  EXPECT_THAT(report["notes"], ElementsAre(testing::HasSubstr("no class 'odd'")));
  EXPECT_EQ(report["float_accuracy"], 0.75);
  EXPECT_EQ(report["rtl_accuracy"], 0.75);
}

/// Trains on a file of tb/cases, and checks that `run` takes that raw file.
nlohmann::json train_on_case(const std::string& name, const std::string& label) {
  const Sandbox box;
  const std::string arguments = fmt::format("$SOURCE/tb/cases/{} --label {}", name, label);
  const auto report =
      run_json("train --hidden 8 --hold-back 0.3 --out n.toml --data " + arguments, box);
  const double accuracy = run_json("run n.toml --inputs " + arguments, box)["accuracy"];
  EXPECT_NEAR(
      accuracy,
      0.7 * report["training_accuracy"].get<double>() + 0.3 * report["rtl_accuracy"].get<double>(),
      0.06)
      << name;
  return report;
}

auto has_note(const std::string& text) { return testing::Contains(testing::HasSubstr(text)); }

TEST(TrainCases, ReadsGroupingPoints) {
  EXPECT_GE(train_on_case("thousands_points.csv", "cls")["rtl_accuracy"], 0.95);
}

TEST(TrainCases, DropsIndexColumns) {
  const auto report = train_on_case("unnamed0.csv", "kind");
  EXPECT_THAT(report["notes"], has_note("left out 'Unnamed: 0'"));
  EXPECT_LT(report["rtl_accuracy"], 0.65);
  EXPECT_THAT(train_on_case("r_table.csv", "kind")["features"], ElementsAre("a", "b", "c"));
}

TEST(TrainCases, KeepsLabelsAsWritten) {
  EXPECT_THAT(train_on_case("labels.csv", "ver")["classes"], ElementsAre("3.1", "3.10", "007"));
}

TEST(TrainCases, CountsUnlabeledRows) {
  const auto report = train_on_case("na_label.csv", "kind");
  EXPECT_THAT(report["classes"], testing::Not(testing::Contains("NA")));
  EXPECT_THAT(report["notes"], has_note("unlabeled row"));
}

TEST(TrainCases, NumbersTheColumnsOfAHeaderlessFile) {
  expect_rejection("train --data $SOURCE/tb/cases/noheader.data --label alpha --out n.toml",
                   "header");
  EXPECT_THAT(train_on_case("noheader.data", "4")["features"], ElementsAre("1", "2", "3"));
}

TEST(TrainCases, ImputesMissingValues) {
  EXPECT_THAT(train_on_case("question.csv", "kind")["notes"], has_note("replaced by the median"));
  const auto report = train_on_case("ship.csv", "Survived");
  EXPECT_THAT(report["features"], testing::IsSupersetOf({"Sex", "Age"}));
  EXPECT_THAT(report["notes"], has_note("left out 'PassengerId'"));
  EXPECT_THAT(report["notes"], has_note("left out 'Name'"));
}

TEST(TrainCases, EncodesCategories) {
  EXPECT_GE(train_on_case("mixed.csv", "y")["rtl_accuracy"], 0.97);
}

TEST(TrainCases, ResolvesALongTail) {
  EXPECT_GE(train_on_case("longtail.csv", "cls")["rtl_accuracy"], 0.96);
}

TEST(TrainData, OtherSpellingsGiveTheSameNetwork) {
  const Sandbox box;
  const auto train_file = [&](const std::string& text) {
    box.write("d.csv", text);
    run_json(kTrainOnData, box);
    return box.read("n.toml");
  };
  EXPECT_EQ(
      train_file("a,b,k,c\n−1,TRUE,red,1\n50%,false,RED,1.0\n2,True,blue,−1\n3,FALSE,Blue,-1\n"),
      train_file("a,b,k,c\n-1,1,red,1\n0.5,0,red,1\n2,1,blue,-1\n3,0,blue,-1\n"));
}

TEST(TrainData, SaturatesAnOutlierInTheTestFile) {
  const Sandbox box;
  box.write("d.csv", "a,c\n0,low\n1,high\n");
  box.write("t.csv", "a,c\n0,low\n1,high\n1000,high\n");
  const auto report = run_json(kTrainOnData + std::string("--test t.csv"), box);
  EXPECT_THAT(report["notes"], has_note("1 out-of-range value in 'a': saturated"));
  EXPECT_EQ(report["rtl_accuracy"], 1);
}

TEST(TrainData, TrainsOnIdxImages) {
  using namespace std::string_literals;
  const Sandbox box;
  box.write("t-images-idx3", "\0\0\x08\x03\0\0\0\x02\0\0\0\x01\0\0\0\x02\x00\xff\xf0\x10"s);
  box.write("t-labels-idx1", "\0\0\x08\x01\0\0\0\x02\x07\x09"s);
  const auto report = run_json("train --data t-images-idx3 --label label --out n.toml", box);
  EXPECT_THAT(report["classes"], ElementsAre("7", "9"));
  EXPECT_EQ(run_json("run n.toml --inputs t-images-idx3 --label t-labels-idx1", box)["accuracy"],
            1);
}

TEST(TrainData, SplitIsStratifiedAndKeepsARowOfEachClass) {
  neuron::Labels labels{{"many", "few", "one"}, std::vector<std::size_t>(100, 0)};
  labels.of_pattern.insert(labels.of_pattern.end(), {1, 1, 1, 1, 1, 2});
  const learning::Split split = learning::split_rows(labels, 0.6, 7);
  std::vector<int> held(3);
  for (const std::size_t row : split.held_back) {
    ++held[labels.of_pattern[row]];
    EXPECT_THAT(split.training, testing::Not(testing::Contains(row)));
  }
  EXPECT_THAT(held, ElementsAre(60, 3, 0));
  EXPECT_EQ(split.training.size(), 43U);
}

}  // namespace
}  // namespace pulsesim::test
