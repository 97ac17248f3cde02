// What a release stored and printed still holds. Each directory beside this file is named for a
// release. It has network files and stimuli of that release, and three records of that release's
// own program: counts.json, json_keys.json and options.json. Never regenerate them.
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

class Release : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    std::filesystem::copy(source_path("tb/compatibility/" + GetParam()), sandbox_.path("."));
  }

  [[nodiscard]] nlohmann::json read_record(const std::string& name) const {
    nlohmann::json record = nlohmann::json::parse(sandbox_.read(name));
    EXPECT_FALSE(record.empty()) << name;
    return record;
  }

  Sandbox sandbox_;
};

TEST_P(Release, NetworkFilesGiveTheSameCounts) {
  for (const nlohmann::json& expected : read_record("counts.json")) {
    const std::string arguments = expected["arguments"];
    SCOPED_TRACE(arguments);
    const nlohmann::json actual = run_json("run " + arguments, sandbox_);
    EXPECT_EQ(actual.value("accuracy", -1.0), expected.value("accuracy", -1.0));
    ASSERT_EQ(actual["patterns"].size(), expected["patterns"].size());
    for (std::size_t index = 0; index < expected["patterns"].size(); ++index) {
      const nlohmann::json& pattern = actual["patterns"][index];
      EXPECT_EQ(pattern["winner"], expected["patterns"][index]["winner"]) << "pattern " << index;
      for (const auto& [name, ones] : expected["patterns"][index]["ones"].items()) {
        EXPECT_EQ(pattern["neurons"].at(name)["ones"], ones) << "pattern " << index << ", " << name;
      }
    }
  }
}

TEST_P(Release, JsonOutputKeepsEveryKey) {
  const nlohmann::json record = read_record("json_keys.json");
  for (const auto& [arguments, pointers] : record.items()) {
    const nlohmann::json actual = run_json(arguments, sandbox_);
    for (const std::string pointer : pointers) {
      EXPECT_TRUE(actual.contains(nlohmann::json::json_pointer(pointer)))
          << arguments << ": " << pointer;
    }
  }
}

TEST_P(Release, CommandsKeepEveryOption) {
  const nlohmann::json record = read_record("options.json");
  for (const auto& [command, options] : record.items()) {
    const std::string help = sandbox_.shell("pulsesim " + command + " --help").out;
    for (const std::string option : options) {
      EXPECT_THAT(help, testing::ContainsRegex("[ ,]" + option + "[^a-z-]")) << command;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, Release, testing::Values("0.1.0"));

}  // namespace
}  // namespace pulsesim::test
