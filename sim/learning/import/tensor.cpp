#include "sim/learning/import/tensor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/support/text.h"

namespace pulsesim::learning::onnx_import {
namespace {

/// The weights that the largest network can hold.
constexpr std::size_t kMaxTerms = neuron::kMaxNeurons * neuron::kFanIn;

void check_limit(std::size_t count, std::size_t limit, std::string_view what) {
  if (count <= limit) return;
  throw InputError(
      fmt::format("the model exceeds the limit of {} {}", format_grouped(limit), what));
}

}  // namespace

double Element::evaluate(double z) const {
  if (!sum) return offset;
  return scale * (neuron ? neuron->function.evaluate(z) : z) + offset;
}

std::size_t count_elements(std::span<const std::int64_t> shape) {
  std::size_t count = 1;
  for (const std::int64_t size : shape) {
    if (size < 0)
      throw InputError(fmt::format("the shape [{}] is invalid", fmt::join(shape, ", ")));
    check_limit(size, kMaxTerms, "elements in a tensor");
    check_limit(count *= size, kMaxTerms, "elements in a tensor");
  }
  return count;
}

void visit_indices(const Shape& shape, const std::function<void(const Index&)>& visit) {
  throw_if_interrupted();
  Index index(shape.size());
  for (std::size_t remaining = count_elements(shape); remaining > 0; --remaining) {
    visit(index);
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      if (++index[axis] < shape[axis]) break;
      index[axis] = 0;
    }
  }
}

const Element& Tensor::get_element(const Index& index) const {
  std::size_t offset = 0;
  bool is_valid = index.size() == shape.size();
  for (std::size_t axis = 0; is_valid && axis < shape.size(); ++axis) {
    is_valid = index[axis] >= 0 && index[axis] < shape[axis];
    offset = offset * shape[axis] + index[axis];
  }
  if (is_valid) return elements[offset];
  throw InputError(
      fmt::format("the shapes do not match: a tensor of shape [{}] has no element [{}]",
                  fmt::join(shape, ", "), fmt::join(index, ", ")));
}

const Element& Tensor::get_broadcast_element(const Index& index) const {
  Index own(index.end() - static_cast<std::ptrdiff_t>(std::min(shape.size(), index.size())),
            index.end());
  for (std::size_t axis = 0; axis < own.size(); ++axis) {
    if (shape[axis] == 1) own[axis] = 0;
  }
  return get_element(own);
}

std::vector<double> Tensor::get_constants() const {
  std::vector<double> values;
  values.reserve(elements.size());
  for (const Element& element : elements) {
    if (element.sum) throw InputError("a parameter depends on the model's input");
    values.push_back(element.offset);
  }
  return values;
}

std::vector<std::int64_t> Tensor::get_integers() const {
  constexpr double kMaxMagnitude = 1e9;  // ONNX marks an open end with the largest int64
  std::vector<std::int64_t> values;
  for (const double value : get_constants()) {
    values.push_back(std::llround(std::clamp(value, -kMaxMagnitude, kMaxMagnitude)));
  }
  return values;
}

Tensor make_tensor(const Shape& shape, const std::function<Element(const Index&)>& make_element) {
  Tensor tensor{shape};
  tensor.elements.reserve(count_elements(shape));
  visit_indices(shape, [&](const Index& index) { tensor.elements.push_back(make_element(index)); });
  return tensor;
}

Tensor make_constant_tensor(Shape shape, std::span<const double> values) {
  if (values.size() != count_elements(shape)) {
    throw InputError(
        fmt::format("a tensor of shape [{}] has {} values", fmt::join(shape, ", "), values.size()));
  }
  Tensor tensor{std::move(shape)};
  tensor.elements.reserve(values.size());
  for (const double value : values) tensor.elements.push_back({.offset = value});
  return tensor;
}

void SumAccumulator::add_product(const Element& first, const Element& second) {
  if (first.sum && second.sum) {
    throw InputError("a chip cannot multiply two values that both depend on the model's input");
  }
  first.sum ? add_element(first, second.offset) : add_element(second, first.offset);
}

void SumAccumulator::add_element(const Element& element, double weight) {
  check_limit(++operation_count_, 1000 * kMaxTerms, "multiplications");
  sum_.bias += weight * element.offset;
  weight *= element.scale;
  if (!element.sum || weight == 0) return;
  if (!element.neuron) {
    sum_.bias += weight * element.sum->bias;
    for (const Term& term : element.sum->terms) add_term(term.source, weight * term.weight);
    return;
  }
  if (!element.neuron->source) {
    element.neuron->source = model_.input_count + model_.neurons.size();
    model_.neurons.push_back({*element.sum, element.neuron->function});
    check_limit(model_.neurons.size(), neuron::kMaxNeurons, "neurons");
  }
  add_term(*element.neuron->source, weight);
}

void SumAccumulator::add_term(std::size_t source, double weight) {
  ++operation_count_;
  if (source >= term_positions_.size()) term_positions_.resize(source + 1);
  if (term_positions_[source] == 0) {
    sum_.terms.push_back({source, 0});
    term_positions_[source] = sum_.terms.size();
  }
  sum_.terms[term_positions_[source] - 1].weight += weight;
}

Element SumAccumulator::take_sum() {
  bool is_finite = std::isfinite(sum_.bias);
  for (const Term& term : sum_.terms) {
    term_positions_[term.source] = 0;
    is_finite = is_finite && std::isfinite(term.weight);
  }
  if (!is_finite) throw InputError("a weight or bias is not finite");
  check_limit(total_term_count_ += sum_.terms.size(), 2 * kMaxTerms, "connections");
  WeightedSum sum = std::exchange(sum_, {});
  if (sum.terms.empty()) return {.offset = sum.bias};
  return {std::make_shared<const WeightedSum>(std::move(sum))};
}

}  // namespace pulsesim::learning::onnx_import
