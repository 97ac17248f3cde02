#include "sim/neuron/network/patterns.h"

#include <gmock/gmock.h>

#include "tb/harness/sandbox.h"

namespace pulsesim::test {
namespace {

using testing::ElementsAre;

neuron::Network make_classifier(std::vector<neuron::Input> inputs) {
  neuron::Network network;
  network.inputs = std::move(inputs);
  network.labels = {"class"};
  return network;
}

std::vector<std::uint16_t> read_levels(const neuron::Network& network, const std::string& text,
                                       neuron::InputReport* report = nullptr) {
  const CsvTable table(TextFile("p.csv", text), network.get_column_names());
  return neuron::read_patterns(table, network, report).levels;
}

auto throws_with(const std::string& cause) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
}

TEST(Patterns, AppliesEachKindOfPreprocessing) {
  const neuron::Network network = make_classifier({
      {"x", 0, 100, {.missing_value = 10, .breakpoints = {{0, 0}, {10, 0.5}, {100, 1}}}},
      {"x missing", 0, 1, {.column = "x", .indicates_missing = true}},
      {"red", 0, 1, {.column = "colour", .category = "red", .missing_value = 0}},
      {"blue", 0, 1, {.column = "colour", .category = "blue", .missing_value = 0}},
  });
  neuron::InputReport report;
  EXPECT_THAT(read_levels(network, "colour,x\nRED,5\nblue,NA\ngreen,55\n?,100\n", &report),
              ElementsAre(1024, 0, 4096, 0, 2048, 4096, 0, 4096, 3072, 0, 0, 0, 4096, 0, 0, 0));
  EXPECT_EQ(report.missing.count, 2U);
  EXPECT_EQ(report.unknown_category.count, 1U);
  EXPECT_THAT([&] { read_levels(network, "colour,x\n1,5\n2,5\n1,5\n2,5\n3,5\n"); },
              throws_with("neither '1' nor any other cell is a category"));
}

TEST(Patterns, SaturatesAnOutlierButRejectsAnotherScale) {
  const neuron::Network network = make_classifier({{"a", 0, 1}, {"b", 0, 1}});
  neuron::InputReport report;
  EXPECT_THAT(read_levels(network, "a,b\n0.5,1e9\n0,0\n1,1\n", &report),
              ElementsAre(2048, 4096, 0, 0, 4096, 4096));
  EXPECT_THAT(report.describe(), ElementsAre("1 out-of-range value in 'b': saturated"));
  EXPECT_THAT(read_levels(network, "a,b\n-70,1\n"), ElementsAre(0, 4096));
  for (const char* text : {"a,b\n0,255\n0,0\n1,128\n", "a,b\n255,128\n"}) {
    EXPECT_THAT([&] { read_levels(network, text); }, throws_with("another scale"));
  }
}

TEST(Patterns, ReadsIdxImagesWithTheirLabels) {
  using namespace std::string_literals;
  const Sandbox box;
  const std::string images = "\0\0\x08\x03\0\0\0\x02\0\0\0\x01\0\0\0\x02\x00\xff\x33\x66"s;
  box.write("t-images-idx3-ubyte", images);
  box.write("t-labels-idx1-ubyte", "\0\0\x08\x01\0\0\0\x02\x07\x09"s);
  ASSERT_EQ(box.shell("gzip -k t-images-idx3-ubyte t-labels-idx1-ubyte").status, 0);
  const neuron::Network network = make_classifier({{"pixel2", 0, 255}, {"pixel1", 0, 255}});
  for (const char* name : {"t-images-idx3-ubyte", "t-images-idx3-ubyte.gz"}) {
    const CsvTable table = neuron::read_pattern_table(box.path(name), network, {"label"});
    EXPECT_THAT(neuron::read_patterns(table, network).levels, ElementsAre(4096, 0, 1638, 819));
    EXPECT_EQ(table.get_text(1, table.find_column("label").value()), "9");
  }
  box.write("short", images.substr(0, images.size() - 1));
  EXPECT_THAT([&] { return neuron::read_pattern_table(box.path("short"), network); },
              throws_with("truncated"));
}

}  // namespace
}  // namespace pulsesim::test
