pulsesim_test(wide LINKS pulsesim_wide pulsesim_run)
