pkg_check_modules(MUPARSER REQUIRED IMPORTED_TARGET GLOBAL muparser)
pulsesim_library(sweep LINKS pulsesim_lanes pulsesim_netlist pulsesim_trace PkgConfig::MUPARSER
                       ${CMAKE_DL_LIBS})
# lane_block.h: vectors are passed by value only to functions that are always inlined.
target_compile_options(pulsesim_sweep PRIVATE -Wno-psabi)
