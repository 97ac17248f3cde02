# The libraries and programs that the build needs. scripts/setup.sh names their Debian packages.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/systemc.cmake)
find_program(VERILATOR verilator REQUIRED)
if(NOT PULSESIM_PROGRAM)
  return()
endif()

find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_program(YOSYS yosys REQUIRED)
