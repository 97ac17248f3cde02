// A sandbox with a network and patterns in it, which a test can spoil.
#pragma once

#include <boost/algorithm/string/replace.hpp>

#include "tb/harness/command.h"

namespace pulsesim::test {

constexpr const char* kSmallNetwork = R"(chip = "1995"
inputs = ["left", "right"]
outputs = ["out"]

[[neuron]]
name = "out"
from = ["left", "mid"]
weights = [1000, -2000]

[[neuron]]
name = "mid"
bias = 5
from = ["right"]
weights = [2047]
)";

class SmallRun : public testing::Test {
 protected:
  static constexpr const char* kCommand = "run n.toml --inputs p.csv";

  SmallRun() {
    box.write("n.toml", kSmallNetwork);
    box.write("p.csv", "left,right\n0.25,1\n0,0.5\n");
  }

  void change_network(const std::string& from, const std::string& to) const {
    box.write("n.toml", boost::replace_all_copy(std::string(kSmallNetwork), from, to));
  }

  Sandbox box;
};

}  // namespace pulsesim::test
