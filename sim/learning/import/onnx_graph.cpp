#include "sim/learning/import/onnx_graph.h"

#include <fmt/format.h>
#include <onnx.pb.h>

#include <cstring>

#include "sim/support/text.h"

namespace pulsesim::learning::onnx_import {
namespace {

/// ONNX stores values in a typed field, or little-endian in raw_data.
template <class Value, class Field>
std::vector<double> decode_values(const onnx::TensorProto& proto, const Field& field) {
  if (!proto.has_raw_data()) return {field.begin(), field.end()};
  std::vector<double> values(proto.raw_data().size() / sizeof(Value));
  for (std::size_t k = 0; k < values.size(); ++k) {
    Value value;
    std::memcpy(&value, &proto.raw_data()[k * sizeof value], sizeof value);
    values[k] = static_cast<double>(value);
  }
  return values;
}

std::vector<double> decode_values(const onnx::TensorProto& proto) {
  if (proto.data_location() == onnx::TensorProto::EXTERNAL) {
    throw InputError(fmt::format("tensor {} is in an external file; export the model as one file",
                                 quote_string(proto.name())));
  }
  switch (proto.data_type()) {
    case onnx::TensorProto::FLOAT:
      return decode_values<float>(proto, proto.float_data());
    case onnx::TensorProto::DOUBLE:
      return decode_values<double>(proto, proto.double_data());
    case onnx::TensorProto::INT64:
      return decode_values<std::int64_t>(proto, proto.int64_data());
    case onnx::TensorProto::INT32:
      return decode_values<std::int32_t>(proto, proto.int32_data());
    case onnx::TensorProto::BOOL:
      return decode_values<std::uint8_t>(proto, proto.int32_data());
    default:
      throw InputError(fmt::format("tensor {} has the element type {}; export the model as float32",
                                   quote_string(proto.name()),
                                   onnx::TensorProto::DataType_Name(proto.data_type())));
  }
}

Tensor convert_tensor(const onnx::TensorProto& proto) {
  return make_constant_tensor({proto.dims().begin(), proto.dims().end()}, decode_values(proto));
}

Node convert_node(const onnx::NodeProto& proto) {
  const bool is_standard = proto.domain().empty() || proto.domain() == "ai.onnx";
  Node node{is_standard ? proto.op_type() : proto.domain() + "." + proto.op_type(),
            proto.name(),
            {proto.input().begin(), proto.input().end()},
            {proto.output().begin(), proto.output().end()}};
  for (const onnx::AttributeProto& attribute : proto.attribute()) {
    std::vector<double> values(attribute.ints().begin(), attribute.ints().end());
    values.insert(values.end(), attribute.floats().begin(), attribute.floats().end());
    Shape shape{std::ssize(values)};
    if (attribute.type() == onnx::AttributeProto::INT ||
        attribute.type() == onnx::AttributeProto::FLOAT) {
      values = {attribute.has_f() ? attribute.f() : static_cast<double>(attribute.i())};
      shape.clear();
    }
    if (attribute.has_s()) node.text_attributes[attribute.name()] = attribute.s();
    node.attributes[attribute.name()] =
        attribute.has_t() ? convert_tensor(attribute.t()) : make_constant_tensor(shape, values);
  }
  return node;
}

}  // namespace

Graph parse_graph(const std::string& bytes) {
  onnx::ModelProto model;
  if (!model.ParseFromString(bytes) || !model.has_graph()) {
    throw InputError("not an ONNX model; from PyTorch, write one with torch.onnx.export");
  }
  const onnx::GraphProto& proto = model.graph();
  Graph graph;
  for (const onnx::TensorProto& tensor : proto.initializer()) {
    graph.initializers[tensor.name()] = convert_tensor(tensor);
  }
  int input_count = 0;
  for (const onnx::ValueInfoProto& input : proto.input()) {
    if (graph.initializers.contains(input.name())) continue;
    ++input_count;
    graph.input_name = input.name();
    for (const auto& dimension : input.type().tensor_type().shape().dim()) {
      graph.input_shape.push_back(std::max<std::int64_t>(dimension.dim_value(), 0));
    }
  }
  if (input_count != 1 || proto.output_size() != 1) {
    throw InputError(fmt::format("expected one input and one output, but the model has {} and {}",
                                 input_count, proto.output_size()));
  }
  graph.output_name = proto.output(0).name();
  for (const onnx::NodeProto& node : proto.node()) graph.nodes.push_back(convert_node(node));
  return graph;
}

}  // namespace pulsesim::learning::onnx_import
