cmake_minimum_required(VERSION 4.4)
project(pulsesim VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Cycle-accurate simulator of stochastic circuits and pulse-rate neuron chips")

option(PULSESIM_PROGRAM "Build the pulsesim command, and not only the SystemC chip"
       ${PROJECT_IS_TOP_LEVEL})
option(PULSESIM_TESTS "Build the tests and benchmarks" ${PULSESIM_PROGRAM})
option(PULSESIM_WERROR "Treat compiler warnings as errors" OFF)
option(PULSESIM_UNITY "Compile each library as one file, which is much faster from clean" ON)
set(PULSESIM_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/targets.cmake)
include(cmake/dependencies.cmake)
include(cmake/verilate.cmake)

# The chips' names: one for each descriptor.
file(GLOB PULSESIM_CHIPS CONFIGURE_DEPENDS sim/neuron/chips/chip_*.cpp)
list(TRANSFORM PULSESIM_CHIPS REPLACE ".*/chip_(.*)\\.cpp$" "\\1")

# What pulsesim::chip needs, which is all that an embedding project builds.
set(embedded_directories sim/neuron/chip sim/neuron/model sim/neuron/verilated sim/neuron/chips
                         sim/systemc)
foreach(directory IN LISTS embedded_directories)
  add_subdirectory(${directory})
endforeach()
if(NOT PULSESIM_PROGRAM)
  return()
endif()

include(cmake/embed.cmake)
include(cmake/netlist.cmake)
pulsesim_add_directories(sim ${embedded_directories})
pulsesim_add_directories(tools)
include(cmake/install.cmake)

if(PULSESIM_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
  pulsesim_add_directories(tb)
  add_subdirectory(benchmarks)
endif()
