find_package(asmjit REQUIRED)
pulsesim_library(lanes LINKS pulsesim_netlist pulsesim_support)
target_link_libraries(pulsesim_lanes PRIVATE asmjit::asmjit)
