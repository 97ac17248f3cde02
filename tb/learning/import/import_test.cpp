#include <fmt/format.h>

#include <cmath>

#include "sim/learning/import/onnx_reader.h"
#include "sim/support/random.h"
#include "tb/harness/command.h"
#include "tb/learning/import/onnx_writer.h"

namespace pulsesim::test {
namespace {

void expect_logits(const OnnxWriter& model, const std::vector<float>& inputs,
                   const std::vector<float>& expected) {
  const Sandbox box;
  box.write("m.onnx", model.serialize());
  EXPECT_THAT(learning::read_onnx_model(box.path("m.onnx")).compute_logits(inputs),
              testing::Pointwise(testing::FloatNear(1e-4), expected));
}

TEST(OnnxOperators, DenseLayersWithScalingAndBatchNormalization) {
  OnnxWriter model({0, 2});
  model.add_node("Sub", {model.add_constant({2}, {1, 2})});
  model.add_node("Div", {model.add_constant({}, {2})});  // 1, 3
  model.add_node("Gemm",
                 {model.add_constant({2, 2}, {1, 2, -3, 0}), model.add_constant({2}, {1, 0})},
                 {{"transB", {1}}});  // 8, -3
  model.add_node("BatchNormalization",
                 {model.add_constant({2}, {20, 10}), model.add_constant({2}, {1, -1}),
                  model.add_constant({2}, {4, 0}), model.add_constant({2}, {100, 100})});  // 9, -4
  model.add_node("Relu");
  model.add_node("MatMul", {model.add_constant({2, 3}, {1, 2, 3, 4, 5, 6})});
  model.add_node("Softmax");
  expect_logits(model, {3, 8}, {9, 18, 27});
}

TEST(OnnxOperators, ConvolutionWithStridePaddingAndGroups) {
  OnnxWriter strided({1, 1, 3, 3});
  strided.add_node(
      "Conv",
      {strided.add_constant({1, 1, 2, 2}, {1000, 100, 10, 1}), strided.add_constant({1}, {0.5})},
      {{"strides", {2, 2}}, {"pads", {1, 1, 0, 0}}});
  expect_logits(strided, {1, 2, 3, 4, 5, 6, 7, 8, 9}, {1.5, 23.5, 407.5, 5689.5});

  OnnxWriter grouped({1, 2, 3});
  grouped.add_node("Conv", {grouped.add_constant({2, 1, 2}, {10, 1, -10, -1})},
                   {{"group", {2}}, {"dilations", {2}}});
  expect_logits(grouped, {1, 2, 3, 4, 5, 6}, {13, -46});
}

TEST(OnnxOperators, AveragePoolingCountsPaddingOnlyIfAsked) {
  for (const int counts_padding : {0, 1}) {
    OnnxWriter model({1, 1, 3});
    model.add_node("AveragePool", {},
                   {{"kernel_shape", {2}},
                    {"strides", {2}},
                    {"pads", {1, 0}},
                    {"count_include_pad", {counts_padding}}});
    expect_logits(model, {4, 1, 2}, {counts_padding == 1 ? 2.F : 4.F, 1.5});
  }
  OnnxWriter global({1, 2, 2});
  global.add_node("GlobalAveragePool");
  expect_logits(global, {1, 2, 5, 7}, {1.5, 6});
}

TEST(OnnxOperators, ReshapingKeepsTheOrderOfElements) {
  OnnxWriter model({32, 6});
  model.add_node("Reshape", {model.add_constant({3}, {32, 2, -1})});
  model.add_node("Transpose", {}, {{"perm", {0, 2, 1}}});
  model.add_node("Flatten");  // 1, 4, 2, 5, 3, 6
  model.add_node("Slice", {}, {{"starts", {1}}, {"ends", {-1}}, {"axes", {1}}});
  model.add_node("Concat", {"x"}, {{"axis", {1}}});
  model.add_node("Gather", {model.add_constant({5}, {0, 1, 2, 3, -1})}, {{"axis", {1}}});
  expect_logits(model, {1, 2, 3, 4, 5, 6}, {4, 2, 5, 3, 6});
}

TEST(OnnxOperators, AComposedActivationIsOneNeuron) {
  OnnxWriter model({1, 2});
  model.add_node("Sigmoid");
  model.add_node("Mul", {"x"});
  expect_logits(model, {1, -2}, {1 / (1 + std::exp(-1.F)), -2 / (1 + std::exp(2.F))});
  const Sandbox box;
  box.write("m.onnx", model.serialize());
  EXPECT_EQ(learning::read_onnx_model(box.path("m.onnx")).neurons.size(), 2U);
}

TEST(OnnxOperators, OneOutputIsTheLogitOfTheSecondClass) {
  OnnxWriter model({1, 2});
  model.add_node("MatMul", {model.add_constant({2, 1}, {1, -1})});
  model.add_node("Sigmoid");
  expect_logits(model, {5, 1}, {-2, 2});
}

/// A model that tells which half of 40 inputs is further from a sum of 1,000, and data for it.
void write_import_files(const Sandbox& box) {
  constexpr int kInputCount = 40;
  OnnxWriter model({0, kInputCount});
  std::vector<float> weights;
  for (int i = 0; i < kInputCount; ++i)
    weights.append_range(i < 20 ? std::vector<float>{1, -1, 0, 0}
                                : std::vector<float>{0, 0, 1, -1});
  model.add_node("Gemm", {model.add_constant({kInputCount, 4}, weights),
                          model.add_constant({4}, {-1000, 1000, -1000, 1000})});
  model.add_node("Relu");
  model.add_node("MatMul", {model.add_constant({4, 2}, {0.05, 0, 0.05, 0, 0, 0.05, 0, 0.05})});
  box.write("m.onnx", model.serialize());

  std::string text = "side";
  for (int i = 0; i < kInputCount; ++i) text += fmt::format(",x{}", i);
  SplitMix random(1);
  for (int row_count = 0; row_count < 300;) {
    std::vector<int> values;
    std::array<int, 2> sums{-1000, -1000};
    for (int i = 0; i < kInputCount; ++i)
      sums[i / 20] += values.emplace_back(random.next_below(101));
    const int margin = std::abs(sums[0]) - std::abs(sums[1]);
    if (std::abs(margin) < 20) continue;
    text += fmt::format("\n{},{}", margin > 0 ? "left" : "right", fmt::join(values, ","));
    ++row_count;
  }
  box.write("d.csv", text);
}

constexpr const char* kImport = "import m.onnx --data d.csv --out n.toml ";

TEST(Import, TheRtlMatchesTheModelAndRunReproducesIt) {
  const Sandbox box;
  write_import_files(box);
  const auto report = run_json(kImport + std::string("--label side --windows 16,1024"), box);
  EXPECT_EQ(report["chips"], 4 * 3 + 2);
  EXPECT_EQ(report["float_accuracy"], 1);
  EXPECT_GE(report["rtl_accuracy"], 0.99);
  EXPECT_EQ(report["agreement"], report["rtl_accuracy"]);
  EXPECT_LT(report["latency"][0]["accuracy"], report["latency"][1]["accuracy"]);
  EXPECT_EQ(run_json("run n.toml --inputs d.csv --label side", box)["accuracy"],
            report["rtl_accuracy"]);
  EXPECT_EQ(box.shell("pulsesim export n.toml -o n.v").status, 0);

  const auto unlabeled = run_json(kImport + std::string("--ignore side"), box);
  EXPECT_THAT(unlabeled["classes"], testing::ElementsAre("0", "1"));
  EXPECT_GE(unlabeled["agreement"], 0.99);
  EXPECT_FALSE(unlabeled.contains("rtl_accuracy"));
}

TEST(Import, RejectsDataThatDoesNotFitTheModel) {
  const Sandbox box;
  write_import_files(box);
  expect_rejection(kImport, "d.csv:2:1", box);
  expect_rejection(kImport + std::string("--label side --ignore x3"),
                   "has 40 inputs, but there are 39 columns", box);
  box.shell("sed -i '2s/^[a-z]*/middle/' d.csv");
  expect_rejection(kImport + std::string("--label side"), "has 2 classes, but the data has 3", box);
  expect_rejection(kImport + std::string("--plot m.onnx"), "this is an input", box);
}

TEST(Import, NamesTheNodeThatChipsCannotCompute) {
  const Sandbox box;
  box.write("d.csv", "a,b\n0,1\n");
  box.write("n.toml", "earlier");
  const auto expect_model_rejection = [&](const std::vector<std::string>& types,
                                          const std::string& cause) {
    OnnxWriter model({1, 2});
    for (const std::string& type : types) model.add_node(type, {"x"});
    box.write("m.onnx", model.serialize());
    expect_rejection(kImport, cause, box);
  };
  expect_model_rejection({"Relu", "MaxPool"},
                         "m.onnx: node 2 '/layer2' (MaxPool): this operator is not supported");
  expect_model_rejection({"Softmax", "Relu"},
                         "node 1 '/layer1' (Softmax): this operator is supported only as the last");
  expect_model_rejection({"Transpose", "Mul"}, "(Mul): a chip cannot combine two different sums");
  expect_model_rejection({"Conv"}, "(Conv): ");
  box.write("m.onnx", "a,b\n");
  expect_rejection(kImport, "not an ONNX model", box);
  EXPECT_EQ(box.read("n.toml"), "earlier");
}

}  // namespace
}  // namespace pulsesim::test
