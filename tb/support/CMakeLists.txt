pulsesim_test(support LINKS pulsesim_plot)
