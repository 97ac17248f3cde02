pulsesim_library(taps LINKS pulsesim_support)
