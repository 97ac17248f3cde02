#pragma once

#include <stdexcept>

namespace pulsesim::lanes {

/// The design violates an assumption of the lane compiler. The message says which.
class UnsupportedDesignError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace pulsesim::lanes
