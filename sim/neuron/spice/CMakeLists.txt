pulsesim_library(spice LINKS pulsesim_network)
target_compile_options(pulsesim_spice PRIVATE -O0)
