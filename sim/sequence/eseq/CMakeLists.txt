pulsesim_library(eseq LINKS pulsesim_support)
