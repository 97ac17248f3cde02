pulsesim_library(dut SOURCES dut.cpp LINKS pulsesim_trace pulsesim_verilated pulsesim_registry)
pulsesim_library(private_kernel SOURCES private_kernel.cpp LINKS PkgConfig::systemc)
target_link_options(pulsesim_private_kernel INTERFACE LINKER:--undefined=sc_main)
