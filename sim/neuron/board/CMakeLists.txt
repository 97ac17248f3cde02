pulsesim_library(board LINKS pulsesim_network)
