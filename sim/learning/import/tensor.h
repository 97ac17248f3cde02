// The values of a symbolic evaluation of an ONNX graph, for a batch of one row.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/learning/import/float_model.h"

namespace pulsesim::learning::onnx_import {

using Shape = std::vector<std::int64_t>;
using Index = std::vector<std::int64_t>;

/// A nonlinear function of an Element's sum. It becomes a neuron when a layer first reads it.
struct PendingNeuron {
  ActivationFunction function;
  std::optional<std::size_t> source{};
  std::size_t operation_count = 1;  ///< the operators that one evaluation applies
};

/// scale * f(z) + offset, where z is `sum`, and f is `neuron` or else the identity. Without `sum`
/// it is the constant `offset`.
struct Element {
  std::shared_ptr<const WeightedSum> sum{};
  std::shared_ptr<PendingNeuron> neuron{};
  double scale = 1;
  double offset = 0;

  /// The element's value where its sum is `z`.
  [[nodiscard]] double evaluate(double z) const;
};

/// The product of the dimensions. Throws InputError if one is negative or the product too large.
[[nodiscard]] std::size_t count_elements(std::span<const std::int64_t> shape);

/// Calls `visit` with each index, in row-major order.
void visit_indices(const Shape& shape, const std::function<void(const Index&)>& visit);

struct Tensor {
  Shape shape{};
  std::vector<Element> elements{};  ///< in row-major order

  /// Throws InputError if `index` is out of range.
  [[nodiscard]] const Element& get_element(const Index& index) const;

  /// As get_element(), with NumPy's broadcasting from this tensor's shape to a larger one.
  [[nodiscard]] const Element& get_broadcast_element(const Index& index) const;

  /// Throws InputError if an element depends on the model's input.
  [[nodiscard]] std::vector<double> get_constants() const;
  [[nodiscard]] std::vector<std::int64_t> get_integers() const;
};

[[nodiscard]] Tensor make_tensor(const Shape& shape,
                                 const std::function<Element(const Index&)>& make_element);
[[nodiscard]] Tensor make_constant_tensor(Shape shape, std::span<const double> values);

/// Forms weighted sums of elements, and appends the neurons that they read to a model.
class SumAccumulator {
 public:
  explicit SumAccumulator(FloatModel& model) : model_(model) {}

  /// Adds first * second. Throws InputError unless one of them is constant, or past the limits.
  void add_product(const Element& first, const Element& second);
  void add_element(const Element& element, double weight);

  /// Returns the sum so far, and starts a new one.
  [[nodiscard]] Element take_sum();

 private:
  void add_term(std::size_t source, double weight);

  FloatModel& model_;
  WeightedSum sum_;
  std::vector<std::size_t> term_positions_;  // for each source: 1 + its index in sum_.terms, or 0
  std::size_t total_term_count_ = 0;
  std::size_t operation_count_ = 0;
};

}  // namespace pulsesim::learning::onnx_import
