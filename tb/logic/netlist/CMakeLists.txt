pulsesim_test(front_end LINKS pulsesim_netlist)
