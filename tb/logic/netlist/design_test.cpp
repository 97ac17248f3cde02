// The run-time front end: options, inference and the cache.
#include <filesystem>

#include "tb/logic/netlist/fixture.h"

namespace pulsesim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

unsigned get_constant_output(const logic::Design& design) {
  return simulate_netlist(design.netlist, {{}}).front();
}

TEST_F(FrontEnd, SetsMacrosAndSignedAndStringParameters) {
  const logic::Design design = load_text(
      R"(module m #(parameter N = 9, parameter MODE = "") (output [7:0] y);
           assign y = {N - 5 < 0, MODE == "a b;", 6'd`WIDTH};
         endmodule)",
      {.defines = {"WIDTH=12"}, .parameters = {"N=4", "MODE=a b;"}});
  EXPECT_EQ(get_constant_output(design), 0xc0U + 12);
}

TEST_F(FrontEnd, RejectsInvalidNames) {
  const std::string text = "module m (input a, output y); assign y = a; endmodule\n";
  EXPECT_THAT(get_rejection(text, {.top = "m; stat"}), HasSubstr("not a Verilog identifier"));
  EXPECT_THAT(get_rejection(text, {.defines = {"A=1\nstat"}}), HasSubstr("single line"));
  EXPECT_THAT(get_rejection(text, {.parameters = {"DEPTH=1"}}), HasSubstr("DEPTH"));
  EXPECT_THAT(get_rejection(text, {.resets = {"b"}}), HasSubstr("'b' is not an input port"));
  EXPECT_THAT(get_rejection(text + "module n; endmodule"), HasSubstr("choose one of m, n"));
}

TEST_F(FrontEnd, InfersClockAndResetLevelFromRegisters) {
  const logic::Design design = load_text(R"(
    module m (input tick, reset, wipe, first, output reg y, z);
      always @(posedge tick) if (!reset) y <= 0; else y <= !y;
      always @(posedge tick, posedge wipe) if (wipe) z <= 0; else z <= first;
    endmodule)");
  EXPECT_EQ(design.clock, "tick");
  EXPECT_THAT(design.resets,
              ElementsAre(testing::FieldsAre("reset", false), testing::FieldsAre("wipe", true)));
}

TEST_F(FrontEnd, InstantiatesLibraryModules) {
  const logic::RtlLibrary library{
      {"blocks/five.v", "module five (output [2:0] y); assign y = 5; endmodule"}};
  EXPECT_EQ(get_constant_output(logic::load_design({.top = "five"}, library)), 5U);
  const logic::SourceFile user{"m.v", "module m (output [2:0] y); five do (y); endmodule"};
  EXPECT_EQ(get_constant_output(logic::load_design({.sources = {user}}, library)), 5U);
}

TEST_F(FrontEnd, CacheFollowsIncludesAndMemoryFiles) {
  const std::string directory = "a b; \"c\" $(d) [e]*";
  std::filesystem::create_directory(sandbox_.path(directory));
  std::filesystem::create_directory(sandbox_.path("first"));
  sandbox_.write(directory + "/m; 'x'.v",
                 "\xef\xbb\xbf`include \"value.vh\"\r\nmodule m (output [7:0] y); // \xe9\r\n"
                 "reg [3:0] rom [0:0]; initial $readmemh(\"" +
                     sandbox_.path("r.hex") +
                     "\", rom);\r\n"
                     "assign y = {rom[0], 4'd`VALUE};\r\nendmodule\r\n");
  const auto load_value = [&] {
    return get_constant_output(
        logic::load_design({.rtl_paths = {sandbox_.path(directory + "/m; 'x'.v")},
                            .include_directories = {sandbox_.path("first")}},
                           {}, logic::Optimization::kNone));
  };
  sandbox_.write("r.hex", "a\n");
  sandbox_.write(directory + "/value.vh", "`define VALUE 1\n");
  EXPECT_EQ(load_value(), 0xa1U);
  sandbox_.write(directory + "/value.vh", "`define VALUE 2\n");
  EXPECT_EQ(load_value(), 0xa2U);
  sandbox_.write("first/value.vh", "`define VALUE 3\n");
  EXPECT_EQ(load_value(), 0xa3U);
  sandbox_.write("r.hex", "b\n");
  EXPECT_EQ(load_value(), 0xb3U);
}

TEST_F(FrontEnd, CacheHitDoesNotStartYosysAndCorruptEntryIsReplaced) {
  sandbox_.write("yosys", "#!/bin/sh\necho >>\"$0.log\"\nexec yosys \"$@\"\n");
  std::filesystem::permissions(sandbox_.path("yosys"), std::filesystem::perms::owner_all);
  setenv("YOSYS", sandbox_.path("yosys").c_str(), 1);
  const std::string text = "module m (output [3:0] y); assign y = 6; endmodule";
  load_text(text);
  const std::string log = sandbox_.read("yosys.log");
  EXPECT_EQ(get_constant_output(load_text(text)), 6U);
  EXPECT_EQ(sandbox_.read("yosys.log"), log);
  EXPECT_EQ(sandbox_.shell("truncate -s 50 cache/*").status, 0);
  EXPECT_EQ(get_constant_output(load_text(text)), 6U);
  EXPECT_NE(sandbox_.read("yosys.log"), log);

  setenv("YOSYS", "absent-yosys", 1);
  EXPECT_THAT(get_rejection(text), HasSubstr("apt"));
  unsetenv("YOSYS");
}

}  // namespace
}  // namespace pulsesim::test
