pulsesim_test(train LINKS pulsesim_train)
