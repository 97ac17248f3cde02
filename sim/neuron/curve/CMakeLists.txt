pulsesim_library(curve LINKS pulsesim_chip_faults pulsesim_eseq pulsesim_modules pulsesim_run
                       pulsesim_sweep)
target_compile_options(pulsesim_curve PRIVATE -O1)
