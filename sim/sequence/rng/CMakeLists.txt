pulsesim_library(rng LINKS pulsesim_plot pulsesim_taps)
# GCC vectorises a loop of unknown length only at -O3.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  set_source_files_properties(correlation.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()
