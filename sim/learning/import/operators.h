// The supported ONNX operators, evaluated on symbolic tensors.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sim/learning/import/onnx_graph.h"

namespace pulsesim::learning::onnx_import {

/// One node with its operands. Each accessor throws InputError if what it needs is absent.
struct Operation {
  const Node& node;
  std::vector<const Tensor*> inputs;  ///< null for an omitted input
  SumAccumulator& accumulator;
  std::int64_t batch_size;  ///< that the model declares; it is evaluated with 1

  [[nodiscard]] bool has_input(std::size_t index) const {
    return index < inputs.size() && inputs[index] != nullptr;
  }
  [[nodiscard]] const Tensor& get_input(std::size_t index) const;

  /// A parameter that is an attribute in some opsets and input `input_index` in others.
  [[nodiscard]] const Tensor* find_parameter(const std::string& name,
                                             std::size_t input_index = ~std::size_t{0}) const;
  [[nodiscard]] double get_number(const std::string& name, double default_value,
                                  std::size_t input_index = ~std::size_t{0}) const;
  [[nodiscard]] std::vector<std::int64_t> get_integers(const std::string& name,
                                                       std::vector<std::int64_t> default_value,
                                                       std::size_t input_index = ~std::size_t{
                                                           0}) const;
  [[nodiscard]] std::string get_text(const std::string& name,
                                     const std::string& default_value) const;
};

/// An axis from -rank to rank - 1 as an index.
[[nodiscard]] std::size_t normalize_axis(std::int64_t axis, std::size_t rank);

using OperatorTable = std::map<std::string, std::function<Tensor(const Operation&)>>;

void add_shape_operators(OperatorTable& table);
void add_linear_operators(OperatorTable& table);
void add_elementwise_operators(OperatorTable& table);

}  // namespace pulsesim::learning::onnx_import
