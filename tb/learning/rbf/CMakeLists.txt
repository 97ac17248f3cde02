pulsesim_test(rbf LINKS pulsesim_recall)
