#include "sim/learning/import/operators.h"

#include <fmt/format.h>

namespace pulsesim::learning::onnx_import {

const Tensor& Operation::get_input(std::size_t index) const {
  if (!has_input(index)) throw InputError(fmt::format("input {} is missing", index + 1));
  return *inputs[index];
}

const Tensor* Operation::find_parameter(const std::string& name, std::size_t input_index) const {
  if (has_input(input_index)) return inputs[input_index];
  const auto found = node.attributes.find(name);
  return found == node.attributes.end() ? nullptr : &found->second;
}

double Operation::get_number(const std::string& name, double default_value,
                             std::size_t input_index) const {
  const Tensor* const parameter = find_parameter(name, input_index);
  if (parameter == nullptr) return default_value;
  if (parameter->elements.size() != 1) throw InputError(name + " must be one number");
  return parameter->get_constants().front();
}

std::vector<std::int64_t> Operation::get_integers(const std::string& name,
                                                  std::vector<std::int64_t> default_value,
                                                  std::size_t input_index) const {
  const Tensor* const parameter = find_parameter(name, input_index);
  return parameter == nullptr ? std::move(default_value) : parameter->get_integers();
}

std::string Operation::get_text(const std::string& name, const std::string& default_value) const {
  const auto found = node.text_attributes.find(name);
  return found == node.text_attributes.end() ? default_value : found->second;
}

std::size_t normalize_axis(std::int64_t axis, std::size_t rank) {
  const auto limit = static_cast<std::int64_t>(rank);
  if (axis < -limit || axis >= limit) {
    throw InputError(fmt::format("axis {} is out of range for rank {}", axis, rank));
  }
  return axis < 0 ? axis + limit : axis;
}

}  // namespace pulsesim::learning::onnx_import
