// An input error that another setting would avoid. The command line adds the option's name.
#pragma once

#include "sim/support/error.h"

namespace pulsesim::rng {

enum class Remedy { kSelectColumn, kReadBinary, kLimitNumbers, kLimitLags, kTestBitCrossOnly };

class SettingError : public InputError {
 public:
  SettingError(const std::string& message, Remedy remedy) : InputError(message), remedy_(remedy) {}

  [[nodiscard]] Remedy get_remedy() const { return remedy_; }

 private:
  Remedy remedy_;
};

}  // namespace pulsesim::rng
