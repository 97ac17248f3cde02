pulsesim_test(network LINKS pulsesim_network)
