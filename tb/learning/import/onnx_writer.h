// Builds ONNX models for tests, as a chain of nodes.
#pragma once

#include <onnx.pb.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace pulsesim::test {

using Integers = std::vector<std::int64_t>;

class OnnxWriter {
 public:
  explicit OnnxWriter(const Integers& input_shape) {
    onnx::ValueInfoProto& input = *model_.mutable_graph()->add_input();
    input.set_name(last_output_);
    auto& shape = *input.mutable_type()->mutable_tensor_type()->mutable_shape();
    for (const std::int64_t size : input_shape) shape.add_dim()->set_dim_value(size);
  }

  /// Returns the constant's name.
  std::string add_constant(const Integers& shape, const std::vector<float>& values) {
    onnx::TensorProto& tensor = *model_.mutable_graph()->add_initializer();
    tensor.set_name("constant" + std::to_string(model_.graph().initializer_size()));
    tensor.set_data_type(onnx::TensorProto::FLOAT);
    for (const std::int64_t size : shape) tensor.add_dims(size);
    tensor.set_raw_data(values.data(), values.size() * sizeof(float));
    return tensor.name();
  }

  /// Adds a node whose first input is the previous node's output. Returns its output's name.
  std::string add_node(const std::string& type, const std::vector<std::string>& other_inputs = {},
                       const std::map<std::string, Integers>& attributes = {}) {
    onnx::NodeProto& node = *model_.mutable_graph()->add_node();
    node.set_op_type(type);
    node.set_name("/layer" + std::to_string(model_.graph().node_size()));
    node.add_input(last_output_);
    for (const std::string& name : other_inputs) node.add_input(name);
    for (const auto& [name, values] : attributes) {
      onnx::AttributeProto& attribute = *node.add_attribute();
      attribute.set_name(name);
      attribute.set_type(onnx::AttributeProto::INTS);
      for (const std::int64_t value : values) attribute.add_ints(value);
    }
    node.add_output(last_output_ = node.name() + "_output");
    return last_output_;
  }

  [[nodiscard]] std::string serialize() const {
    onnx::ModelProto model = model_;
    model.mutable_graph()->add_output()->set_name(last_output_);
    return model.SerializeAsString();
  }

 private:
  onnx::ModelProto model_;
  std::string last_output_ = "x";
};

}  // namespace pulsesim::test
