pulsesim_test(sweep LINKS pulsesim_sweep)
