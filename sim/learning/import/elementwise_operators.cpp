// Element-wise operators. Any composition of them on one sum, such as x * sigmoid(x), becomes the
// table of one neuron.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <ranges>

#include "sim/learning/import/operators.h"

namespace pulsesim::learning::onnx_import {
namespace {

using UnaryFunction = std::function<double(double)>;
using BinaryFunction = double (*)(double, double);

/// function(first, second), where each is constant or depends on the same sum. `knot` is a value of
/// `first` at which the slope is discontinuous.
Element compose_elements(const Element& first, const Element& second,
                         const std::function<double(double, double)>& function,
                         std::optional<double> knot) {
  constexpr std::size_t kMaxOperations = 64;
  if (!first.sum && !second.sum) return {.offset = function(first.offset, second.offset)};
  if (first.sum && second.sum && first.sum != second.sum) {
    throw InputError("a chip cannot combine two different sums, except by adding them");
  }
  PendingNeuron neuron{{[=](double z) { return function(first.evaluate(z), second.evaluate(z)); }}};
  if (knot && first.sum && !first.neuron && first.scale != 0) {
    neuron.function.knot = (*knot - first.offset) / first.scale;
  }
  for (const Element* operand : {&first, &second}) {
    if (!operand->neuron) continue;
    neuron.operation_count += operand->neuron->operation_count;
    if (!neuron.function.knot) neuron.function.knot = operand->neuron->function.knot;
  }
  if (neuron.operation_count > kMaxOperations) {
    throw InputError("an activation function exceeds the limit of 64 operators");
  }
  return {first.sum ? first.sum : second.sum, std::make_shared<PendingNeuron>(std::move(neuron))};
}

Tensor map_elements(const Operation& operation, const UnaryFunction& function,
                    std::optional<double> knot = {}) {
  Tensor result = operation.get_input(0);
  for (Element& element : result.elements) {
    element = compose_elements(element, {}, [=](double x, double) { return function(x); }, knot);
  }
  return result;
}

Tensor broadcast_elements(const Operation& operation,
                          const std::function<Element(const Element&, const Element&)>& combine) {
  if (operation.inputs.size() != 2) throw InputError("expected two inputs");
  const Tensor& first = operation.get_input(0);
  const Tensor& second = operation.get_input(1);
  Shape shape(std::max(first.shape.size(), second.shape.size()), 1);
  for (const Tensor* operand : {&first, &second}) {
    std::ranges::transform(operand->shape | std::views::reverse, shape | std::views::reverse,
                           shape.rbegin(),
                           [](std::int64_t a, std::int64_t b) { return std::max(a, b); });
  }
  return make_tensor(shape, [&](const Index& index) {
    return combine(first.get_broadcast_element(index), second.get_broadcast_element(index));
  });
}

Element scale_element(Element element, double factor) {
  element.scale *= factor;
  element.offset *= factor;
  return element;
}

Element add_elements(SumAccumulator& accumulator, Element first, Element second) {
  if (!first.sum) std::swap(first, second);
  if (!second.sum || (first.sum == second.sum && first.neuron == second.neuron)) {
    first.scale += second.sum ? second.scale : 0;
    first.offset += second.offset;
    return first;
  }
  if (first.sum == second.sum) return compose_elements(first, second, std::plus{}, {});
  accumulator.add_element(first, 1);
  accumulator.add_element(second, 1);
  return accumulator.take_sum();
}

Element multiply_elements(const Element& first, const Element& second) {
  if (!first.sum) return scale_element(second, first.offset);
  if (!second.sum) return scale_element(first, second.offset);
  return compose_elements(first, second, std::multiplies{}, {});
}

Element divide_elements(const Element& first, const Element& second) {
  if (first.sum && !second.sum) return scale_element(first, 1 / second.offset);
  return compose_elements(first, second, std::divides{}, {});
}

void add_binary_operators(OperatorTable& table) {
  for (const auto& [name, sign] : {std::pair{"Add", 1}, std::pair{"Sub", -1}}) {
    table[name] = [sign](const Operation& operation) {
      return broadcast_elements(operation, [&](const Element& first, const Element& second) {
        return add_elements(operation.accumulator, first, scale_element(second, sign));
      });
    };
  }
  table["Mul"] = [](const Operation& op) { return broadcast_elements(op, multiply_elements); };
  table["Div"] = [](const Operation& op) { return broadcast_elements(op, divide_elements); };

  const auto add_operator = [&](const char* name, BinaryFunction function,
                                bool has_knot_at_second) {
    table[name] = [=](const Operation& operation) {
      return broadcast_elements(operation, [&](const Element& first, const Element& second) {
        return compose_elements(first, second, function, has_knot_at_second ? second.offset : 0);
      });
    };
  };
  add_operator("Max", [](double a, double b) { return std::max(a, b); }, true);
  add_operator("Min", [](double a, double b) { return std::min(a, b); }, true);
  add_operator("Pow", [](double a, double b) { return std::pow(a, b); }, false);
  add_operator("PRelu", [](double x, double slope) { return x < 0 ? slope * x : x; }, false);
}

double compute_softplus(double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }

void add_unary_operators(OperatorTable& table) {
  const auto add_operator = [&](const char* name, double (*function)(double),
                                std::optional<double> knot = {}) {
    table[name] = [=](const Operation& op) { return map_elements(op, function, knot); };
  };
  add_operator("Abs", [](double x) { return std::abs(x); }, 0);
  add_operator("Atan", [](double x) { return std::atan(x); });
  add_operator("Cos", [](double x) { return std::cos(x); });
  add_operator("Erf", [](double x) { return std::erf(x); });
  add_operator("Exp", [](double x) { return std::exp(x); });
  add_operator("HardSwish", [](double x) { return x * std::clamp(x / 6 + 0.5, 0.0, 1.0); }, -3);
  add_operator("Log", [](double x) { return std::log(x); });
  add_operator("Mish", [](double x) { return x * std::tanh(compute_softplus(x)); });
  add_operator("Relu", [](double x) { return std::max(x, 0.0); }, 0);
  add_operator("Sigmoid", [](double x) { return 1 / (1 + std::exp(-x)); });
  add_operator("Sin", [](double x) { return std::sin(x); });
  add_operator("Softplus", compute_softplus);
  add_operator("Softsign", [](double x) { return x / (1 + std::abs(x)); }, 0);
  add_operator("Sqrt", [](double x) { return std::sqrt(x); });
  add_operator("Tanh", [](double x) { return std::tanh(x); });
  table["Neg"] = [](const Operation& operation) {
    Tensor result = operation.get_input(0);
    for (Element& element : result.elements) element = scale_element(element, -1);
    return result;
  };
}

/// scale * (x if x > 0, or else alpha * (exp(x / divisor) - 1)).
Tensor apply_exponential_unit(const Operation& operation, double alpha, double divisor,
                              double scale) {
  return map_elements(
      operation, [=](double x) { return scale * (x > 0 ? x : alpha * std::expm1(x / divisor)); },
      0);
}

void add_parametric_operators(OperatorTable& table) {
  table["Celu"] = [](const Operation& op) {
    return apply_exponential_unit(op, op.get_number("alpha", 1), op.get_number("alpha", 1), 1);
  };
  table["Elu"] = [](const Operation& op) {
    return apply_exponential_unit(op, op.get_number("alpha", 1), 1, 1);
  };
  table["Selu"] = [](const Operation& op) {
    return apply_exponential_unit(op, op.get_number("alpha", 1.67326324), 1,
                                  op.get_number("gamma", 1.05070099));
  };
  table["Clip"] = [](const Operation& op) {
    const double low = op.get_number("min", std::numeric_limits<double>::lowest(), 1);
    const double high = op.get_number("max", std::numeric_limits<double>::max(), 2);
    return map_elements(
        op, [=](double x) { return std::min(std::max(x, low), high); },
        std::abs(low) <= std::abs(high) ? low : high);
  };
  table["Gelu"] = [](const Operation& op) {
    return map_elements(op, [is_exact = op.get_text("approximate", "none") == "none"](double x) {
      using std::numbers::sqrt2, std::numbers::inv_sqrtpi;
      return x / 2 *
             (1 + (is_exact ? std::erf(x / sqrt2)
                            : std::tanh(sqrt2 * inv_sqrtpi * (x + 0.044715 * x * x * x))));
    });
  };
  table["HardSigmoid"] = [](const Operation& op) {
    const double alpha = op.get_number("alpha", 0.2);
    const double beta = op.get_number("beta", 0.5);
    return map_elements(op, [=](double x) { return std::clamp(alpha * x + beta, 0.0, 1.0); });
  };
  table["LeakyRelu"] = [](const Operation& op) {
    const double alpha = op.get_number("alpha", 0.01);
    return map_elements(op, [=](double x) { return x < 0 ? alpha * x : x; }, 0);
  };
}

}  // namespace

void add_elementwise_operators(OperatorTable& table) {
  add_binary_operators(table);
  add_unary_operators(table);
  add_parametric_operators(table);
}

}  // namespace pulsesim::learning::onnx_import
