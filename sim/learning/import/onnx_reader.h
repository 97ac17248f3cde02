// Reads an ONNX classifier as a list of neurons.
#pragma once

#include <string>

#include "sim/learning/import/float_model.h"

namespace pulsesim::learning {

constexpr std::size_t kOnnxLimitMib = 256;

/// The inputs are the elements of the model's input, in row-major order. A last Softmax,
/// LogSoftmax or Sigmoid changes no winner, and is left out. A single output is the logit of the
/// second of two classes. Throws InputError, naming the node, for what chips cannot compute.
[[nodiscard]] FloatModel read_onnx_model(const std::string& path);

}  // namespace pulsesim::learning
