#include "sim/learning/import/float_model.h"

#include <algorithm>

namespace pulsesim::learning {

std::vector<float> FloatModel::compute_logits(std::span<const float> inputs) const {
  constexpr std::size_t kBlockSize = 128;
  const std::size_t row_count = inputs.size() / input_count;
  std::vector<float> result(row_count * logits.size());
  SourceValues values(input_count + neurons.size());
  for (std::size_t first = 0; first < row_count; first += kBlockSize) {
    throw_if_interrupted();
    const std::size_t count = std::min(kBlockSize, row_count - first);
    for (std::size_t i = 0; i < input_count; ++i) {
      values[i].resize(count);
      for (std::size_t k = 0; k < count; ++k) values[i][k] = inputs[(first + k) * input_count + i];
    }
    for (std::size_t n = 0; n < neurons.size(); ++n) {
      values[input_count + n] = evaluate_sum(neurons[n].sum, values, count);
      for (float& value : values[input_count + n]) value = neurons[n].function.evaluate(value);
    }
    for (std::size_t c = 0; c < logits.size(); ++c) {
      const std::vector<float> column = evaluate_sum(logits[c], values, count);
      for (std::size_t k = 0; k < count; ++k) result[(first + k) * logits.size() + c] = column[k];
    }
  }
  return result;
}

}  // namespace pulsesim::learning
