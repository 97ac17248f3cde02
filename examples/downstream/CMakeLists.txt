# A project of your own that uses the SystemC chip. It takes an installed pulsesim if it finds one,
# and otherwise fetches it from -DPULSESIM_URL=<git URL>.
cmake_minimum_required(VERSION 4.4)
project(testbench CXX)

find_package(pulsesim QUIET)
if(NOT pulsesim_FOUND)
  include(FetchContent)
  FetchContent_Declare(pulsesim GIT_REPOSITORY ${PULSESIM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(pulsesim)
endif()

add_executable(testbench testbench.cpp)
target_link_libraries(testbench PRIVATE pulsesim::chip)
