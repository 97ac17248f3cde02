pulsesim_test(curve LINKS pulsesim_curve)
