pulsesim_test(lanes LINKS pulsesim_lanes)
