pulsesim_library(chip)
