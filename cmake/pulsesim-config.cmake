# For find_package(pulsesim): defines pulsesim::chip.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(PkgConfig)
include(${CMAKE_CURRENT_LIST_DIR}/systemc.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/pulsesim-targets.cmake)
