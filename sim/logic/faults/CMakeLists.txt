find_package(ZLIB REQUIRED)
pulsesim_library(faults LINKS pulsesim_gate_netlists pulsesim_netlist pulsesim_support ZLIB::ZLIB)
