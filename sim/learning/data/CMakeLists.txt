pulsesim_library(data LINKS pulsesim_run)
