pulsesim_library(parts LINKS pulsesim_wdl pulsesim_chips)
target_compile_options(pulsesim_parts PRIVATE -O1)
