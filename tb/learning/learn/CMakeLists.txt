pulsesim_test(learn LINKS pulsesim_learn)
