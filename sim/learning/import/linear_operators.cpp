// Operators that form weighted sums. Consecutive ones fold into the weights of the next neuron.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/learning/import/operators.h"

namespace pulsesim::learning::onnx_import {
namespace {

constexpr std::size_t kFirstSpatialAxis = 2;  // after the batch and the channel

Tensor apply_gemm(const Operation& operation) {
  const Tensor& a = operation.get_input(0);
  const Tensor& b = operation.get_input(1);
  const bool transposes_a = operation.get_number("transA", 0) != 0;
  const bool transposes_b = operation.get_number("transB", 0) != 0;
  const double alpha = operation.get_number("alpha", 1);
  const double beta = operation.get_number("beta", 1);
  const std::int64_t inner_count = a.shape.at(transposes_a ? 0 : 1);
  if (inner_count != b.shape.at(transposes_b ? 1 : 0)) throw InputError("the shapes do not match");
  SumAccumulator& accumulator = operation.accumulator;
  const Shape shape{a.shape.at(transposes_a ? 1 : 0), b.shape.at(transposes_b ? 0 : 1)};
  return make_tensor(shape, [&](const Index& index) {
    for (std::int64_t k = 0; k < inner_count; ++k) {
      Element left = a.get_element(transposes_a ? Index{k, index[0]} : Index{index[0], k});
      left.scale *= alpha;
      left.offset *= alpha;
      accumulator.add_product(
          left, b.get_element(transposes_b ? Index{index[1], k} : Index{k, index[1]}));
    }
    if (operation.has_input(2)) {
      accumulator.add_element(operation.get_input(2).get_broadcast_element(index), beta);
    }
    return accumulator.take_sum();
  });
}

Tensor apply_matmul(const Operation& operation) {
  const Tensor& a = operation.get_input(0);
  const Tensor& b = operation.get_input(1);
  if (a.shape.empty() || b.shape.size() != 2 || a.shape.back() != b.shape.front()) {
    throw InputError("the second operand must be a matrix with a row for each column of the first");
  }
  Shape shape = a.shape;
  shape.back() = b.shape.back();
  return make_tensor(shape, [&](Index index) {
    const std::int64_t column = index.back();
    for (index.back() = 0; index.back() < b.shape.front(); ++index.back()) {
      operation.accumulator.add_product(a.get_element(index),
                                        b.get_element({index.back(), column}));
    }
    return operation.accumulator.take_sum();
  });
}

/// The geometry of a convolution or a pooling, over the spatial axes.
class SlidingWindow {
 public:
  SlidingWindow(const Operation& operation, Shape kernel)
      : input_shape_(operation.get_input(0).shape),
        output_shape_(input_shape_),
        kernel_(std::move(kernel)),
        strides_(operation.get_integers("strides", Index(kernel_.size(), 1))),
        dilations_(operation.get_integers("dilations", Index(kernel_.size(), 1))),
        pads_(operation.get_integers("pads", Index(2 * kernel_.size(), 0))) {
    const std::size_t rank = kernel_.size();
    if (input_shape_.size() != kFirstSpatialAxis + rank)
      throw InputError("the shapes do not match");
    const std::string auto_pad = operation.get_text("auto_pad", "NOTSET");
    const bool rounds_up = operation.get_number("ceil_mode", 0) != 0;
    for (std::size_t axis = 0; axis < rank; ++axis) {
      const std::int64_t size = input_shape_[kFirstSpatialAxis + axis];
      const std::int64_t stride = strides_.at(axis);
      if (std::min({stride, dilations_.at(axis), kernel_[axis]}) < 1) {
        throw InputError("strides, dilations and kernel sizes must be positive");
      }
      const std::int64_t extent = (kernel_[axis] - 1) * dilations_[axis] + 1;
      std::int64_t& front = pads_.at(axis);
      std::int64_t& back = pads_.at(rank + axis);
      if (auto_pad.starts_with("SAME")) {
        const auto total = std::max<std::int64_t>((size - 1) / stride * stride + extent - size, 0);
        front = (auto_pad == "SAME_LOWER" ? total + 1 : total) / 2;
        back = total - front;
      }
      const std::int64_t slack = size + front + back - extent;
      if (slack < 0) throw InputError("the kernel is larger than its input");
      std::int64_t count = (slack + (rounds_up ? stride - 1 : 0)) / stride + 1;
      if (rounds_up && (count - 1) * stride >= size + front) --count;
      output_shape_[kFirstSpatialAxis + axis] = count;
    }
  }

  [[nodiscard]] const Shape& get_output_shape() const { return output_shape_; }

  /// Calls `visit` with the kernel index and the input index of each tap of an output element that
  /// is inside the input. Returns the number of taps that are inside it or in its padding.
  std::size_t visit_taps(const Index& output,
                         const std::function<void(const Index&, Index&)>& visit) const {
    std::size_t padded_count = 0;
    visit_indices(kernel_, [&](const Index& tap) {
      Index input = output;
      bool is_inside = true;
      for (std::size_t axis = 0; axis < tap.size(); ++axis) {
        const std::int64_t size = input_shape_[kFirstSpatialAxis + axis];
        std::int64_t& position = input[kFirstSpatialAxis + axis];
        position = position * strides_[axis] + tap[axis] * dilations_[axis] - pads_[axis];
        if (position >= size + pads_[tap.size() + axis]) return;
        is_inside = is_inside && position >= 0 && position < size;
      }
      ++padded_count;
      if (is_inside) visit(tap, input);
    });
    return padded_count;
  }

 private:
  Shape input_shape_, output_shape_, kernel_;
  Index strides_, dilations_, pads_;
};

Tensor apply_conv(const Operation& operation) {
  const Tensor& input = operation.get_input(0);
  const Tensor& weights = operation.get_input(1);  // [output channel][channel of its group][tap]
  const std::int64_t group_count = operation.get_integers("group", {1}).at(0);
  const std::int64_t group_size = weights.shape.at(1);
  if (group_count < 1 || input.shape.at(1) != group_count * group_size) {
    throw InputError("the channel counts do not match");
  }
  const SlidingWindow window(operation,
                             {weights.shape.begin() + kFirstSpatialAxis, weights.shape.end()});
  Shape shape = window.get_output_shape();
  shape[1] = weights.shape[0];
  SumAccumulator& accumulator = operation.accumulator;
  return make_tensor(shape, [&](const Index& output) {
    const std::int64_t first_channel = output[1] * group_count / shape[1] * group_size;
    window.visit_taps(output, [&](const Index& tap, Index& source) {
      Index weight_index{output[1], 0};
      weight_index.append_range(tap);
      for (std::int64_t& channel = weight_index[1]; channel < group_size; ++channel) {
        source[1] = first_channel + channel;
        accumulator.add_product(input.get_element(source), weights.get_element(weight_index));
      }
    });
    if (operation.has_input(2)) {
      accumulator.add_element(operation.get_input(2).get_element({output[1]}), 1);
    }
    return accumulator.take_sum();
  });
}

Element take_mean(SumAccumulator& accumulator, std::size_t count) {
  Element mean = accumulator.take_sum();
  mean.scale /= static_cast<double>(count);
  mean.offset /= static_cast<double>(count);
  return mean;
}

Tensor apply_average_pool(const Operation& operation) {
  const SlidingWindow window(operation, operation.get_integers("kernel_shape", {}));
  const bool counts_padding = operation.get_number("count_include_pad", 0) != 0;
  return make_tensor(window.get_output_shape(), [&](const Index& output) {
    std::size_t inside_count = 0;
    const std::size_t padded_count = window.visit_taps(output, [&](const Index&, Index& source) {
      operation.accumulator.add_element(operation.get_input(0).get_element(source), 1);
      ++inside_count;
    });
    return take_mean(operation.accumulator, counts_padding ? padded_count : inside_count);
  });
}

/// The result keeps the reduced axes, with size 1.
Tensor average_axes(const Operation& operation, const std::vector<bool>& is_reduced) {
  const Tensor& input = operation.get_input(0);
  Shape shape = input.shape;
  Shape block(shape.size(), 1);
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (is_reduced[axis]) std::swap(shape[axis], block[axis]);
  }
  return make_tensor(shape, [&](const Index& output) {
    visit_indices(block, [&](Index source) {
      std::ranges::transform(source, output, source.begin(), std::plus{});
      operation.accumulator.add_element(input.get_element(source), 1);
    });
    return take_mean(operation.accumulator, count_elements(block));
  });
}

Tensor apply_global_average_pool(const Operation& operation) {
  std::vector<bool> is_reduced(operation.get_input(0).shape.size(), true);
  is_reduced.at(0) = is_reduced.at(1) = false;
  return average_axes(operation, is_reduced);
}

Tensor apply_reduce_mean(const Operation& operation) {
  const std::size_t rank = operation.get_input(0).shape.size();
  const std::vector<std::int64_t> axes = operation.get_integers("axes", {}, 1);
  std::vector<bool> is_reduced(
      rank, axes.empty() && operation.get_number("noop_with_empty_axes", 0) == 0);
  for (const std::int64_t axis : axes) is_reduced[normalize_axis(axis, rank)] = true;
  Tensor result = average_axes(operation, is_reduced);
  if (operation.get_number("keepdims", 1) != 0) return result;
  for (std::size_t axis = 0; axis < rank; ++axis) {
    if (is_reduced[axis]) result.shape[axis] = -1;
  }
  std::erase(result.shape, -1);
  return result;
}

Tensor apply_batch_normalization(const Operation& operation) {
  if (operation.get_number("training_mode", 0) != 0) {
    throw InputError("the model is in training mode; call eval() before exporting it");
  }
  const Tensor& input = operation.get_input(0);
  const std::vector<double> scales = operation.get_input(1).get_constants();
  const std::vector<double> biases = operation.get_input(2).get_constants();
  const std::vector<double> means = operation.get_input(3).get_constants();
  const std::vector<double> variances = operation.get_input(4).get_constants();
  const double epsilon = operation.get_number("epsilon", 1e-5);
  return make_tensor(input.shape, [&](const Index& index) {
    const std::size_t channel = index.at(1);
    const double factor = scales.at(channel) / std::sqrt(variances.at(channel) + epsilon);
    Element element = input.get_element(index);
    element.scale *= factor;
    element.offset = (element.offset - means.at(channel)) * factor + biases.at(channel);
    return element;
  });
}

}  // namespace

void add_linear_operators(OperatorTable& table) {
  table.insert({{"AveragePool", apply_average_pool},
                {"BatchNormalization", apply_batch_normalization},
                {"Conv", apply_conv},
                {"Gemm", apply_gemm},
                {"GlobalAveragePool", apply_global_average_pool},
                {"MatMul", apply_matmul},
                {"ReduceMean", apply_reduce_mean}});
}

}  // namespace pulsesim::learning::onnx_import
