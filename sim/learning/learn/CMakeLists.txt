pulsesim_library(learn LINKS pulsesim_run)
