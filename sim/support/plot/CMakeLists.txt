pulsesim_library(plot LINKS pulsesim_support)
