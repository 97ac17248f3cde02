// The binary form in which the build embeds compiled designs in the program. It is read only by the
// build that wrote it.
#pragma once

#include <string_view>

#include "sim/logic/lanes/staged_design.h"

namespace pulsesim::lanes {

struct DesignArchive {
  std::string rejection;  ///< if not empty, why the compiler rejected the RTL
  std::vector<StagedDesign> designs;
};

[[nodiscard]] std::string serialize_archive(DesignArchive archive);
[[nodiscard]] DesignArchive deserialize_archive(std::string_view bytes);

}  // namespace pulsesim::lanes
