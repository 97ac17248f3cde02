#include "sim/learning/import/onnx_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "sim/learning/import/operators.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace onnx_import {
namespace {

bool is_softmax(const Node& node) {
  return node.operator_name == "Softmax" || node.operator_name == "LogSoftmax";
}

/// The indices of the last nodes that preserve the order of the classes.
std::set<std::size_t> find_monotonic_tail(const Graph& graph) {
  const std::set<std::string> reshaping{"Identity", "Flatten", "Reshape", "Squeeze"};
  std::set<std::size_t> tail;
  std::optional<std::size_t> logarithm;  // which is monotonic only of a probability
  std::string value = graph.output_name;
  for (std::size_t index = graph.nodes.size(); index-- > 0;) {
    const Node& node = graph.nodes[index];
    if (node.outputs.empty() || node.outputs.front() != value || node.inputs.empty()) continue;
    if (is_softmax(node) || node.operator_name == "Sigmoid") {
      tail = {index, logarithm.value_or(index)};
      break;
    }
    if (node.operator_name == "Log" && !logarithm) {
      logarithm = index;
    } else if (!reshaping.contains(node.operator_name)) {
      break;
    }
    value = node.inputs.front();
  }
  return tail;
}

Tensor make_input_tensor(Shape shape) {
  if (shape.size() > 1) shape.front() = 1;
  if (shape.empty() || std::ranges::contains(shape, 0)) {
    throw InputError("every dimension of the input but the batch must have a fixed size");
  }
  if (count_elements(shape) > neuron::kMaxInputs) {
    throw InputError(fmt::format("the model has {} inputs, and the limit is {}",
                                 format_grouped(count_elements(shape)),
                                 format_grouped(neuron::kMaxInputs)));
  }
  std::size_t source = 0;
  return make_tensor(shape, [&](const Index&) {
    return Element{std::make_shared<const WeightedSum>(std::vector<Term>{{source++, 1}})};
  });
}

class GraphEvaluator {
 public:
  explicit GraphEvaluator(Graph graph)
      : graph_(std::move(graph)),
        values_(std::move(graph_.initializers)),
        tail_(find_monotonic_tail(graph_)) {
    add_shape_operators(operators_);
    add_linear_operators(operators_);
    add_elementwise_operators(operators_);
    values_[graph_.input_name] = make_input_tensor(graph_.input_shape);
    model_.input_count = values_[graph_.input_name].elements.size();
  }

  FloatModel evaluate() && {
    for (std::size_t index = 0; index < graph_.nodes.size(); ++index) {
      try {
        evaluate_node(index);
      } catch (const InputError& error) {
        throw make_node_error(index, error.what());
      } catch (const std::out_of_range&) {
        throw make_node_error(index, "an operand or attribute has too few elements or dimensions");
      }
    }
    const std::vector<Element>& outputs = get_value(graph_.output_name).elements;
    if (outputs.size() == 1) append_logit(outputs.front(), -0.5);
    for (const Element& output : outputs) append_logit(output, outputs.size() == 1 ? 0.5 : 1);
    if (outputs.empty()) throw InputError("the model's output is empty");
    return std::move(model_);
  }

 private:
  [[nodiscard]] InputError make_node_error(std::size_t index, std::string_view cause) const {
    const Node& node = graph_.nodes[index];
    return InputError{fmt::format("node {}{} ({}): {}", index + 1,
                                  node.name.empty() ? "" : " " + quote_string(node.name),
                                  escape_control_characters(node.operator_name), cause)};
  }

  [[nodiscard]] const Tensor& get_value(const std::string& name) const {
    const auto found = values_.find(name);
    if (found == values_.end()) throw InputError("no earlier node computes " + quote_string(name));
    return found->second;
  }

  void evaluate_node(std::size_t index) {
    const Node& node = graph_.nodes[index];
    const auto found = operators_.find(tail_.contains(index) ? "Identity" : node.operator_name);
    if (found == operators_.end()) {
      throw InputError(is_softmax(node) ? "this operator is supported only as the last layer"
                       : node.operator_name.contains("MaxPool")
                           ? "this operator is not supported; use average pooling or a stride"
                           : "this operator is not supported");
    }
    Operation operation{
        node,
        {},
        accumulator_,
        graph_.input_shape.size() > 1 ? std::max<std::int64_t>(graph_.input_shape[0], 1) : 1};
    for (const std::string& name : node.inputs) {
      operation.inputs.push_back(name.empty() ? nullptr : &get_value(name));
    }
    Tensor result = found->second(operation);
    if (is_softmax(node)) check_softmax_axis(operation);
    values_[node.outputs.at(0)] = std::move(result);
  }

  static void check_softmax_axis(const Operation& operation) {
    const Tensor& input = operation.get_input(0);
    const std::size_t axis =
        normalize_axis(operation.get_integers("axis", {-1}).at(0), input.shape.size());
    if (input.shape[axis] != std::ssize(input.elements)) {
      throw InputError("its axis must span all of the classes");
    }
  }

  void append_logit(const Element& element, double weight) {
    accumulator_.add_element(element, weight);
    const Element logit = accumulator_.take_sum();
    model_.logits.push_back(logit.sum ? *logit.sum : WeightedSum{{}, logit.offset});
  }

  Graph graph_;
  std::map<std::string, Tensor> values_;
  std::set<std::size_t> tail_;
  OperatorTable operators_;
  FloatModel model_;
  SumAccumulator accumulator_{model_};
};

}  // namespace
}  // namespace onnx_import

FloatModel read_onnx_model(const std::string& path) {
  const std::string bytes = read_binary_file(path, kOnnxLimitMib);
  try {
    return onnx_import::GraphEvaluator(onnx_import::parse_graph(bytes)).evaluate();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", escape_control_characters(path), error.what()));
  }
}

}  // namespace pulsesim::learning
