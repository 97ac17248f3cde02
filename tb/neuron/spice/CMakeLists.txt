pulsesim_test(spice LINKS pulsesim_spice)
