// Folds of the pen-based digits by writing style. The file does not say who wrote a row, so each
// digit's rows are clustered, and whole clusters are held back.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "sim/learning/data/classes.h"
#include "sim/learning/data/data_set.h"

namespace pulsesim::test {

constexpr std::size_t kStyleCount = 60;  // of each digit
constexpr std::size_t kFoldCount = 4;
constexpr std::size_t kCoordinateCount = 16;
using Stroke = std::array<float, kCoordinateCount>;

/// The tests are built without optimisation, so this keeps to plain pointers.
inline std::size_t find_nearest(const Stroke& stroke, const std::vector<Stroke>& others) {
  std::pair<float, std::size_t> best{1e30F, 0};
  const float* const a = stroke.data();
  for (std::size_t k = 0; k < others.size(); ++k) {
    const float* const b = others[k].data();
    float squares = 0;
    for (std::size_t i = 0; i < kCoordinateCount && squares < best.first; ++i) {
      squares += (a[i] - b[i]) * (a[i] - b[i]);
    }
    if (squares < best.first) best = {squares, k};
  }
  return best.second;
}

/// Lloyd's k-means, from the first strokes.
inline std::vector<std::size_t> cluster_styles(const std::vector<Stroke>& strokes) {
  std::vector<Stroke> centres(strokes.begin(), strokes.begin() + kStyleCount);
  std::vector<std::size_t> styles(strokes.size());
  for (int round = 0; round < 10; ++round) {
    for (std::size_t s = 0; s < strokes.size(); ++s) styles[s] = find_nearest(strokes[s], centres);
    std::vector<int> members(kStyleCount);
    for (std::size_t s = 0; s < strokes.size(); ++s) {
      Stroke& centre = centres[styles[s]];
      const int seen = ++members[styles[s]];
      for (std::size_t i = 0; i < kCoordinateCount; ++i)
        centre[i] += (strokes[s][i] - centre[i]) / seen;
    }
  }
  return styles;
}

inline std::vector<Stroke> get_strokes(const learning::DataSet& data) {
  std::vector<Stroke> strokes(data.patterns.count);
  for (std::size_t p = 0; p < strokes.size(); ++p) {
    std::copy_n(&data.patterns.levels[p * kCoordinateCount], kCoordinateCount, strokes[p].begin());
  }
  return strokes;
}

inline std::vector<learning::Split> make_style_folds(const learning::DataSet& data) {
  std::vector<learning::Split> folds(kFoldCount);
  for (std::size_t digit = 0; digit < data.labels.classes.size(); ++digit) {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < data.patterns.count; ++row) {
      if (data.labels.of_pattern[row] == digit) rows.push_back(row);
    }
    const std::vector<std::size_t> styles = cluster_styles(get_strokes(data.select_rows(rows)));
    for (std::size_t k = 0; k < rows.size(); ++k) {
      for (std::size_t f = 0; f < kFoldCount; ++f) {
        (styles[k] % kFoldCount == f ? folds[f].held_back : folds[f].training).push_back(rows[k]);
      }
    }
  }
  return folds;
}

}  // namespace pulsesim::test
