// An ONNX file as plain data, which keeps the protobuf headers in one source file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/learning/import/tensor.h"

namespace pulsesim::learning::onnx_import {

struct Node {
  std::string operator_name;  ///< with its domain, unless that is the default
  std::string name;
  std::vector<std::string> inputs{};  ///< an omitted optional input is empty
  std::vector<std::string> outputs{};
  std::map<std::string, Tensor> attributes{};  ///< numbers, lists and tensors
  std::map<std::string, std::string> text_attributes{};
};

struct Graph {
  std::string input_name;
  Shape input_shape;  ///< a dynamic dimension is 0
  std::string output_name;
  std::map<std::string, Tensor> initializers;
  std::vector<Node> nodes;  ///< in topological order
};

/// Throws InputError unless `bytes` is an ONNX model with one input and one output.
[[nodiscard]] Graph parse_graph(const std::string& bytes);

}  // namespace pulsesim::learning::onnx_import
