// The range and the ticks of one axis.
#pragma once

#include <string>
#include <vector>

#include "sim/support/plot/plot.h"

namespace pulsesim::plot {

struct Tick {
  double value = 0;
  std::string label;  ///< empty for a minor tick
};

class Scale {
 public:
  /// Takes in those of `values` that it can show, unless the axis fixes its ends.
  Scale(const Axis& axis, const std::vector<double>& values);

  bool can_show(double value) const;

  /// 0 at the low end and 1 at the high end.
  double fraction(double value) const;

  std::vector<Tick> ticks() const;

 private:
  bool log_;
  double low_ = 0;  // these three count decades on a log axis
  double high_ = 1;
  double step_ = 1;
};

}  // namespace pulsesim::plot
