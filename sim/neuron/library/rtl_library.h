// The project's RTL, embedded in the program.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pulsesim {

/// The text of each file of rtl/, by its path there, such as "blocks/pn_addie.v".
[[nodiscard]] std::map<std::string, std::string_view> get_rtl_library();

}  // namespace pulsesim
