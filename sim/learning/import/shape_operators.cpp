// Operators that create constants or rearrange elements. They need no chips.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "sim/learning/import/operators.h"

namespace pulsesim::learning::onnx_import {
namespace {

Tensor change_shape(Tensor tensor, Shape shape) {
  if (count_elements(shape) != tensor.elements.size()) {
    throw InputError(fmt::format("cannot reshape [{}] to [{}]", fmt::join(tensor.shape, ", "),
                                 fmt::join(shape, ", ")));
  }
  tensor.shape = std::move(shape);
  return tensor;
}

Tensor apply_constant(const Operation& operation) {
  if (operation.node.attributes.size() != 1) throw InputError("expected one attribute");
  return operation.node.attributes.begin()->second;
}

Tensor apply_cast(const Operation& operation) {
  constexpr double kFloat = 1;  // TensorProto.DataType
  constexpr double kDouble = 11;
  const Tensor& input = operation.get_input(0);
  const double type = operation.get_number("to", kFloat);
  if (type == kFloat || type == kDouble) return input;
  std::vector<double> values = input.get_constants();
  for (double& value : values) value = std::trunc(value);
  return make_constant_tensor(input.shape, values);
}

Tensor apply_shape(const Operation& operation) {
  const Shape& shape = operation.get_input(0).shape;
  const auto get_bound = [&](const char* name, std::int64_t default_value) {
    const std::int64_t bound = operation.get_integers(name, {default_value}).at(0);
    return std::clamp<std::int64_t>(bound < 0 ? bound + std::ssize(shape) : bound, 0,
                                    std::ssize(shape));
  };
  const std::int64_t start = get_bound("start", 0);
  const std::vector<double> sizes(
      shape.begin() + start, shape.begin() + std::max(start, get_bound("end", std::ssize(shape))));
  return make_constant_tensor({std::ssize(sizes)}, sizes);
}

Tensor apply_reshape(const Operation& operation) {
  const Tensor& input = operation.get_input(0);
  Shape shape = operation.get_integers("shape", {}, 1);
  const bool is_data =
      std::ranges::any_of(input.elements, [](const Element& e) { return !!e.sum; });
  if (is_data && !shape.empty() && shape[0] == operation.batch_size) shape[0] = 1;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0) shape[axis] = input.shape.at(axis);
  }
  if (const auto inferred = std::ranges::find(shape, -1); inferred != shape.end()) {
    *inferred = 1;
    *inferred = input.elements.size() / std::max<std::size_t>(count_elements(shape), 1);
  }
  return change_shape(input, shape);
}

Tensor apply_flatten(const Operation& operation) {
  const Tensor& input = operation.get_input(0);
  const std::int64_t axis = operation.get_integers("axis", {1}).at(0);
  const std::size_t split = axis == std::ssize(input.shape)
                                ? input.shape.size()
                                : normalize_axis(axis, input.shape.size());
  const auto count = [](std::span<const std::int64_t> sizes) {
    return static_cast<std::int64_t>(count_elements(sizes));
  };
  const std::span sizes(input.shape);
  return change_shape(input, {count(sizes.first(split)), count(sizes.subspan(split))});
}

Tensor apply_squeeze(const Operation& operation) {
  const Tensor& input = operation.get_input(0);
  const std::vector<std::int64_t> axes = operation.get_integers("axes", {}, 1);
  Shape shape = input.shape;
  for (const std::int64_t axis : axes) shape[normalize_axis(axis, shape.size())] = -1;
  std::erase(shape, axes.empty() ? 1 : -1);
  return change_shape(input, shape);
}

Tensor apply_unsqueeze(const Operation& operation) {
  const Tensor& input = operation.get_input(0);
  const std::vector<std::int64_t> axes = operation.get_integers("axes", {}, 1);
  Shape shape(input.shape.size() + axes.size(), -1);
  for (const std::int64_t axis : axes) shape[normalize_axis(axis, shape.size())] = 1;
  for (const std::int64_t size : input.shape) *std::ranges::find(shape, -1) = size;
  return change_shape(input, shape);
}

Tensor apply_transpose(const Operation& operation) {
  const Tensor& input = operation.get_input(0);
  std::vector<std::int64_t> reversed(input.shape.size());
  std::ranges::iota(reversed | std::views::reverse, 0);
  const std::vector<std::int64_t> permutation = operation.get_integers("perm", reversed);
  if (!std::ranges::is_permutation(permutation, reversed)) throw InputError("perm is invalid");
  Shape shape;
  for (const std::int64_t axis : permutation) shape.push_back(input.shape[axis]);
  return make_tensor(shape, [&](const Index& index) {
    Index source(index.size());
    for (std::size_t axis = 0; axis < index.size(); ++axis) source[permutation[axis]] = index[axis];
    return input.get_element(source);
  });
}

Tensor apply_concat(const Operation& operation) {
  Shape shape = operation.get_input(0).shape;
  const std::size_t axis = normalize_axis(operation.get_integers("axis", {0}).at(0), shape.size());
  for (std::size_t k = 1; k < operation.inputs.size(); ++k) {
    shape[axis] += operation.get_input(k).shape.at(axis);
  }
  return make_tensor(shape, [&](Index index) {
    auto input = operation.inputs.begin();
    while (index[axis] >= (*input)->shape[axis]) index[axis] -= (*input++)->shape[axis];
    return (*input)->get_element(index);
  });
}

Tensor apply_gather(const Operation& operation) {
  const Tensor& input = operation.get_input(0);
  const Tensor& indices = operation.get_input(1);
  const std::vector<std::int64_t> positions = indices.get_integers();
  const std::size_t axis =
      normalize_axis(operation.get_integers("axis", {0}).at(0), input.shape.size());
  Shape shape = input.shape;
  shape[axis] = std::ssize(positions);
  Tensor result = make_tensor(shape, [&](Index index) {
    const std::int64_t position = positions[index[axis]];
    index[axis] = position < 0 ? position + input.shape[axis] : position;
    return input.get_element(index);
  });
  shape.insert_range(shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(axis)), indices.shape);
  return change_shape(std::move(result), shape);
}

Tensor apply_slice(const Operation& operation) {
  const Tensor& input = operation.get_input(0);
  const std::vector<std::int64_t> starts = operation.get_integers("starts", {}, 1);
  const std::vector<std::int64_t> ends = operation.get_integers("ends", {}, 2);
  std::vector<std::int64_t> axes(starts.size());
  std::ranges::iota(axes, 0);
  axes = operation.get_integers("axes", axes, 3);
  const std::vector<std::int64_t> steps = operation.get_integers("steps", Index(axes.size(), 1), 4);

  Shape shape = input.shape;
  Index origins(shape.size());
  Index strides(shape.size(), 1);
  for (std::size_t k = 0; k < axes.size(); ++k) {
    const std::size_t axis = normalize_axis(axes[k], shape.size());
    const std::int64_t size = input.shape[axis];
    const std::int64_t step = strides[axis] = steps.at(k);
    if (step == 0) throw InputError("a step is 0");
    const std::int64_t shift = step < 0 ? 1 : 0;
    const auto resolve = [&](std::int64_t bound) {
      return std::clamp(bound < 0 ? bound + size : bound, -shift, size - shift);
    };
    origins[axis] = resolve(starts.at(k));
    const std::int64_t distance = (resolve(ends.at(k)) - origins[axis]) * (step < 0 ? -1 : 1);
    shape[axis] = (std::max<std::int64_t>(distance, 0) + std::abs(step) - 1) / std::abs(step);
  }
  return make_tensor(shape, [&](Index index) {
    for (std::size_t axis = 0; axis < index.size(); ++axis) {
      index[axis] = origins[axis] + index[axis] * strides[axis];
    }
    return input.get_element(index);
  });
}

Tensor apply_pad(const Operation& operation) {
  const Tensor& input = operation.get_input(0);
  const std::size_t rank = input.shape.size();
  const std::vector<std::int64_t> pads = operation.get_integers("pads", {}, 1);
  if (operation.get_text("mode", "constant") != "constant" || operation.has_input(3) ||
      pads.size() != 2 * rank) {
    throw InputError("only constant padding, with pads for every axis, is supported");
  }
  Element padding{.offset = operation.get_number("value", 0, 2)};
  Shape shape = input.shape;
  for (std::size_t axis = 0; axis < rank; ++axis) shape[axis] += pads[axis] + pads[rank + axis];
  return make_tensor(shape, [&](Index index) {
    for (std::size_t axis = 0; axis < rank; ++axis) {
      index[axis] -= pads[axis];
      if (index[axis] < 0 || index[axis] >= input.shape[axis]) return padding;
    }
    return input.get_element(index);
  });
}

Tensor apply_constant_of_shape(const Operation& operation) {
  const double value = operation.get_number("value", 0);
  return make_tensor(operation.get_input(0).get_integers(),
                     [&](const Index&) { return Element{.offset = value}; });
}

Tensor apply_identity(const Operation& operation) { return operation.get_input(0); }

}  // namespace

void add_shape_operators(OperatorTable& table) {
  table.insert({{"Cast", apply_cast},
                {"Concat", apply_concat},
                {"Constant", apply_constant},
                {"ConstantOfShape", apply_constant_of_shape},
                {"Dropout", apply_identity},
                {"Flatten", apply_flatten},
                {"Gather", apply_gather},
                {"Identity", apply_identity},
                {"Pad", apply_pad},
                {"Reshape", apply_reshape},
                {"Shape", apply_shape},
                {"Slice", apply_slice},
                {"Squeeze", apply_squeeze},
                {"Transpose", apply_transpose},
                {"Unsqueeze", apply_unsqueeze}});
}

}  // namespace pulsesim::learning::onnx_import
