pulsesim_library(model LINKS pulsesim_chip)
